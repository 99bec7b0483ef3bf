"""Without rounds, each week brings the table if it has changed, and a word to whoever is behind."""

from collections import Counter
from zlib import crc32

from core.language import ENGLISH, speaking
from core.league import events, notices
from core.league.change import Change
from core.league.model import Game, Halt
from core.league.rules.results.reports import open_game
from core.league.settings import HOUR, WEEK
from core.league.settings.catalogue import SETTINGS
from core.league.state import League
from core.times.slots import days_later


def next_end(league: League) -> int | None:
    """Weeks count from the start. The last one ends with the final table instead."""
    if not (league.without_rounds and league.round) or league.ended or league.played_out:
        return None
    own = league.rounds[1]
    past = (max(own.week_ended, own.published, league.paused_until) - own.published + WEEK // 2) // WEEK
    end = days_later(own.published, 7 * (past + 1), league.settings.timezone)
    return end if end < (own.deadline or end + 1) else None


def end_week(change: Change) -> None:
    league = change.league
    table = _checksum(league)
    if table != league.rounds[1].table_posted:
        change.notify(notices.WeeklyStandings(change.number))
    if slow := tuple(entry for entry in behind(league, change.now) if league.accounts_of(entry)):
        change.notify(notices.BehindThePace(slow, change.number))
    change.record(events.WeekEnded(table))


@speaking(ENGLISH)
def _checksum(league: League) -> int:
    """Of what the table is made from, as making it would be slow. It is 0 before the first result."""
    results = [(game.id, game.decided_in) for game in league.games_in(1) if game.decision]
    results += [(pod.id, pod.decided_in + len(pod.absent)) for pod in league.pods_in(1) if pod.order]
    adjusted = [made.note for entry in league.entries.values() for made in entry.adjustments]
    scoring = [setting.shown(league) for setting in SETTINGS.values() if setting.scoring]
    return crc32(repr((results, adjusted, scoring)).encode()) if results or adjusted else 0


def behind(league: League, now: int) -> dict[int, int]:
    """In a round robin in any order: by entry, how many games short of an even pace they are."""
    own = league.rounds.get(1)
    if not (league.settings.any_order and league.without_rounds and own and own.deadline):
        return {}
    games = league.games_in(1)
    due = Counter(side for game in games for side in game.sides)
    done = Counter(side for game in games if game.decision or game.reports for side in game.sides)
    paused = sum(stop.until - stop.since for stop in league.stoppages.values() if stop.cause is Halt.PAUSE)
    length = max(own.deadline - own.published - paused, 1)
    # With an hour's allowance, so that a clock change cannot hide a week.
    gone = min(max(now, league.paused_until) - own.published - paused + HOUR, length)
    short = {entry: count * gone // length - done[entry] for entry, count in due.items()}
    return {entry: games for entry, games in short.items() if games > 0 and league.entries[entry].active}


def can_be_started(league: League, game: Game) -> bool:
    """It is a fixture that neither player has touched, and so has no thread."""
    touched = (
        game.made or game.started or game.offers or game.set_time or game.reports or game.id in league.threads
    )
    return league.is_in_no_round(game) and game.id in league.undecided and not touched


def start(change: Change, game_id: int) -> Game:
    game, _ = open_game(change, game_id)
    if can_be_started(change.league, game):
        change.record(events.Started(game.id))
        change.notify(notices.GameOn(game.id, change.number))
    return game
