"""What keeps players from hearing of their games or answering, as Discord reports it."""

from collections.abc import Iterable, Mapping, Sequence

from core.league.change import Change
from core.league.events import BarriersChanged, Checked, RollCalled
from core.league.model import Barrier, Barriers, Halt
from core.league.notices import Problem, RollCall
from core.league.settings import DAY
from core.league.state import League

Found = Mapping[int, Barriers]  # by account

_OF_THREADS = (Barrier.THREADS_HIDDEN, Barrier.THREADS_SHUT)
_OF_PERMISSIONS = (Barrier.CHANNEL_HIDDEN, Barrier.CHANNEL_SHUT, *_OF_THREADS)


def that_matter(barriers: Barriers, in_a_thread: bool) -> Barriers:
    """The gravest first. Players need to write only where their game is run."""
    harmless = (Barrier.CHANNEL_SHUT,) if in_a_thread else _OF_THREADS
    return {barrier: barriers[barrier] for barrier in Barrier if barrier in barriers.keys() - harmless}


def lasting(barriers: Barriers, now: int) -> list[Barrier]:
    return [barrier for barrier, until in barriers.items() if until is None or until > now]


def barred(league: League, now: int) -> dict[int, Barrier]:
    """Each player who is hindered now, with their gravest barrier."""
    standing = {
        entry: lasting(that_matter(barriers, league.settings.threads), now)
        for entry, barriers in league.barriers.items()
        if league.entries[entry].active and league.accounts_of(entry)
    }
    return {entry: barriers[0] for entry, barriers in standing.items() if barriers}


def changes(league: League, entries: Iterable[int], found: Found, now: int) -> dict[int, Barriers]:
    """A barrier that is no longer found counts as having stood until now."""
    changed = {}
    for entry in entries:
        accounts, known = league.accounts_of(entry), league.barriers.get(entry, {})
        # Any one member can act for a team.
        least = min((found.get(account, {}) for account in accounts), key=len, default={})
        updated = known | dict.fromkeys(lasting(known, now), now) | least
        if updated != known:
            changed[entry] = updated
    return changed


def sides(league: League) -> list[int]:
    """The entries that play games: teams where each plays as one side, and otherwise players."""
    playing = league.competitors() if league.settings.boards == 1 else league.active_entries()
    return [entry.id for entry in playing]


def next_roll_call(league: League) -> int | None:
    """Daily while the clock may forfeit somebody, as Discord does not say when a member's roles change."""
    if not (league.settings.auto_rule and league.round and league.undecided) or league.ended:
        return None
    current = league.rounds[league.round]
    at = max(league.roll_called_at, current.published, league.paused_until) + DAY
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
