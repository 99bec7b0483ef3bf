"""Sign-ups that wait for a moderator."""

from collections.abc import Sequence

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import StatusChanged
from core.league.model import Status
from core.league.notices import Admitted, StatusNews
from core.league.rules.registration.entries import require_rounds_left
from core.league.rules.registration.seats import is_full
from core.league.state import League


def waiting(league: League) -> list[int]:
    if league.ended or league.closed:
        return []
    return [entry.id for entry in league.entries.values() if entry.status is Status.PENDING]


def _still_waiting(league: League, entries: Sequence[int]) -> list[int]:
    if found := sorted({*waiting(league)} & {*entries}):
        return found
    raise Refusal(say("That sign-up has already been answered or withdrawn."))


@moderators_only
def approve(change: Change, entries: Sequence[int]) -> list[int]:
    league = change.league
    require_rounds_left(league)
    approved = _still_waiting(league, entries)
    for entry in approved:
        full = is_full(league) or len(league.active_entries()) >= league.table_stage.most_players
        change.record(StatusChanged(entry, Status.WAITING if full else Status.ACTIVE))
    change.notify(Admitted(tuple(approved), change.number))
    return approved


@moderators_only
def decline(change: Change, entry: int) -> None:
    _still_waiting(change.league, [entry])
    change.record(StatusChanged(entry, Status.DECLINED))
    change.notify(StatusNews(entry, change.number, None))
