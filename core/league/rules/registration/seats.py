"""Who has a seat: check-in, the waitlist, and no-shows who are left out until they are back."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, require_running
from core.league.events import CheckedIn, Decided, GameRestored, StatusChanged
from core.league.model import Status
from core.league.notices import SeatNews
from core.league.rules.no_shows.strikes import strikes, struck
from core.league.rules.registration.eligibility import unanswered
from core.league.state import League


def is_full(league: League) -> bool:
    return _free_seats(league) == 0


def _free_seats(league: League) -> int | None:
    """Returns None without a cap."""
    cap = league.settings.player_cap
    return None if cap is None else max(0, cap - len(league.active_entries()) - len(unanswered(league)))


def waitlist(league: League) -> list[int]:
    return [entry.id for entry in league.entries.values() if entry.status is Status.WAITING]


def check_in(change: Change) -> None:
    league, entry = change.league, change.own_entry
    require_running(league)
    if league.round or not league.settings.check_in:
        raise Refusal(say("Check-in is closed. If you were left out, /register brings you back."))
    if entry.left:
        raise Refusal(say("You are not in the league at present. /register first."))
    if not entry.checked_in:
        change.record(CheckedIn(entry.id))


def bench_absentees(change: Change) -> None:
    """Bench those who did not check in for round 1."""
    for entry in change.league.active_entries():
        if not change.league.takes_a_seat(entry):
            _seat(change, entry.id, Status.BENCHED)


def drop_empty_teams(change: Change) -> tuple[int, ...]:
    league = change.league
    empty = tuple(team for team in league.teams if league.entries[team].active and not league.members(team))
    change.record(*(StatusChanged(team, Status.DROPPED, automatic=True) for team in empty))
    return empty


def review_strikes(change: Change) -> None:
    """A new strike at the limit benches a player; a lifted one that takes them under it ends that."""
    league, limit = change.league, change.league.settings.strike_limit
    closed = league.closed if league.settings.has_boards else league.field_closed
    if limit is None or league.ended or closed:
        return
    for game in {event.game for event in change.events if isinstance(event, Decided | GameRestored)}:
        was = set(struck(change.before.games[game])) if game in change.before.games else set()
        for entry in sorted(was ^ set(struck(league.games[game]))):
            status, at_limit = league.entries[entry].status, strikes(league, entry)[entry] >= limit
            if entry not in was and at_limit and status is Status.ACTIVE:
                _seat(change, entry, Status.BENCHED)
            elif entry in was and not at_limit and status is Status.BENCHED:
                _seat(change, entry, Status.ACTIVE)


def fill_seats(change: Change) -> None:
    league = change.league
    uncapped = league.settings.player_cap is None and change.before.settings.player_cap is None
    if league.closed or league.ended or uncapped:
        return
    for entry in waitlist(league)[: _free_seats(league)]:
        _seat(change, entry, Status.ACTIVE)


def give_back_seat(change: Change, keeper: int) -> None:
    """A drop is taken back. If a newcomer has had the seat since, and has yet to play, they wait."""
    league, cap = change.league, change.league.settings.player_cap
    active = league.active_entries()
    newcomers = [entry.id for entry in active if entry.id != keeper and entry.first_round > league.round]
    if cap and newcomers and len(active) > max(cap, len(change.before.active_entries())):
        _seat(change, newcomers[-1], Status.WAITING)


def _seat(change: Change, entry: int, status: Status) -> None:
    change.record(StatusChanged(entry, status, automatic=True))
    change.notify(SeatNews(entry, change.number))
