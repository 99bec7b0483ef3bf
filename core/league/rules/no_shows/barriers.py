"""What keeps players from hearing of their games or answering, as Discord reports it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from core.league.change import Change
from core.league.events import BarriersChanged, Checked, RollCalled
from core.league.model import Barred, Barrier, Barriers, Halt
from core.league.notices import Problem, RollCall
from core.league.settings import DAY, HOUR, timings
from core.league.state import League

Found = Mapping[int, Barriers]  # by account

_OF_THREADS = (Barrier.THREADS_HIDDEN, Barrier.THREADS_SHUT)
_OF_PERMISSIONS = (Barrier.CHANNEL_HIDDEN, Barrier.CHANNEL_SHUT, *_OF_THREADS)


def matters(barrier: Barrier, in_a_thread: bool) -> bool:
    """Players need to write only where their game is run."""
    return barrier is not Barrier.CHANNEL_SHUT if in_a_thread else barrier not in _OF_THREADS


def gravest(barriers: Iterable[Barrier], in_a_thread: bool) -> Barrier | None:
    found = set(barriers)
    return next((barrier for barrier in Barrier if barrier in found and matters(barrier, in_a_thread)), None)


def barred(league: League, now: int) -> dict[int, Barrier]:
    """Each player who is hindered now, with their gravest barrier."""
    standing = {
        entry: gravest((span.barrier for span in spans if span.lasts(now)), league.settings.threads)
        for entry, spans in league.barriers.items()
        if league.entries[entry].active and league.accounts_of(entry)
    }
    return {entry: barrier for entry, barrier in standing.items() if barrier}


def changes(league: League, entries: Iterable[int], found: Found, now: int) -> dict[int, tuple[Barred, ...]]:
    """A barrier counts from the last look that did not find it until the first that no longer does."""
    changed, checked_at = {}, {side: game.checked_at for game in league.open_games() for side in game.sides}
    before_last, last = league.roll_calls
    roll_called = last if now > last + HOUR else before_last  # this may be the answer to the last
    for entry in entries:
        accounts, known = league.accounts_of(entry), league.barriers.get(entry, ())
        # Any one member can act for a team.
        own = min((found.get(account, {}) for account in accounts), key=len, default={})
        spans = [
            replace(span, until=own.get(span.barrier, now)) if span.lasts(now) else span for span in known
        ]
        new = own.items() - {(span.barrier, span.until) for span in spans}
        since = max(roll_called, checked_at.get(entry, 0))
        spans += (Barred(barrier, since, until) for barrier, until in own.items() if (barrier, until) in new)
        if tuple(spans) != known:
            changed[entry] = tuple(spans)
    return changed


def sides(league: League) -> list[int]:
    """The entries that play games: teams where each plays as one side, and otherwise players."""
    playing = league.competitors() if league.settings.boards == 1 else league.active_entries()
    return [entry.id for entry in playing]


def next_roll_call(league: League) -> int | None:
    """Discord does not say when a member's roles change. A mute between two calls fits the leeway."""
    rules = league.settings.rules_at_the_deadline
    if not (rules and league.round and league.undecided) or league.ended or league.in_open_play:
        return None
    current = league.rounds[league.round]
    interval = min(DAY, league.timings_of(league.round).nominal_length // timings.LEEWAY)
    at = max(league.roll_calls[1], current.published, league.paused_until) + interval
    return at if at < (current.deadline or 0) else None


def call_the_roll(change: Change) -> None:
    change.record(RollCalled(change.league.gone))
    change.notify(RollCall())


def note(change: Change, entries: Iterable[int], found: Found) -> None:
    """A moderator who asked sees it in the answer. Otherwise they are told of what they can mend."""
    league, before = change.league, barred(change.league, change.now)
    if changed := changes(league, entries, found, change.now):
        change.record(BarriersChanged(changed))
    new = {barrier for entry, barrier in barred(league, change.now).items() if entry not in before}
    if change.actor is None and new.intersection(_OF_PERMISSIONS):
        change.alert(Problem.PLAYERS_BARRED)


def note_check(
    change: Change, games: Sequence[int], found: Found, outages: Iterable[tuple[int, int]]
) -> None:
    """What was looked up before these games could be forfeited."""
    league = change.league
    if not (checked := [league.games[game] for game in games if game in league.games]):
        return
    note(change, {side for game in checked for side in game.sides}, found)
    start = min(league.rounds[game.round].published for game in checked)
    noted = {(stop.since, stop.until) for stop in league.stoppages.values() if stop.cause is Halt.OUTAGE}
    unnoted = sorted(outage for outage in outages if outage[1] > start and outage not in noted)
    change.record(Checked(tuple(game.id for game in checked), tuple(unnoted)))


def hindered_since(league: League, entry: int, moment: int) -> bool:
    spans = league.barriers.get(entry, ())
    return any(span.lasts(moment) and matters(span.barrier, league.settings.threads) for span in spans)
