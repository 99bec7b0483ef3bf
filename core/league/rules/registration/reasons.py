"""Why somebody was disqualified, which only they and the moderators may read."""

from collections.abc import Sequence

from core.errors import Refusal
from core.language import say
from core.league.change import Member
from core.league.events import LogEntry, StatusChanged
from core.league.model import Status
from core.league.rules.steps import entries_in_force
from core.league.state import League


def require_concerned(league: League, member: Member, entry: int) -> None:
    """A team's disqualification concerns all its members."""
    own = league.entry_of(member.account)
    if not (member.moderates(league) or (own and entry in (own.id, league.team_of.get(own.id)))):
        raise Refusal(say("Only the moderators and whoever was disqualified can read the reason."))


def of_disqualification(league: League, log: Sequence[LogEntry], entry: int) -> list[str]:
    """All that were given since they last had another status, oldest first."""
    given: list[str] = []
    for event in (event for step in entries_in_force(log) for event in step.events):
        if isinstance(event, StatusChanged) and event.entry == entry:
            given = [*given, league.note(event.note)] if event.status is Status.DISQUALIFIED else []
    return [reason for reason in dict.fromkeys(given) if reason]
