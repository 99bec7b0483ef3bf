"""Why somebody was dropped or disqualified, which only they and the moderators may read."""

from collections.abc import Sequence

from core.errors import Refusal
from core.language import say
from core.league.change import Member
from core.league.events import LogEntry, StatusChanged, Undone
from core.league.state import League
from core.league.text.log import undone_in


def require_concerned(league: League, member: Member, entry: int) -> None:
    """What befalls a team concerns all its members."""
    own = league.entry_of(member.account)
    if not (member.moderates(league) or (own and entry in (own.id, league.team_of.get(own.id)))):
        raise Refusal(say("Only the moderators and whoever it is about can read the reason."))


def of_status(league: League, log: Sequence[LogEntry], entry: int) -> list[str]:
    """All that were given since they last had another status, oldest first."""
    given: list[str] = []
    status, undone = None, undone_in(log)
    for step in (step for step in log if step.number not in undone):
        of_an_undo = step.events[0].note if isinstance(step.events[0], Undone) else None
        for event in step.events:
            if isinstance(event, StatusChanged) and event.entry == entry:
                if event.status is not status:
                    status, given = event.status, []
                given.append(league.note(event.note or of_an_undo))
    return [reason for reason in dict.fromkeys(given) if reason]
