"""Moving the deadline of a round or a game, and pausing the league."""

from msgspec.structs import replace

from core.errors import Refusal
from core.league.change import Change, moderators_only, require_running
from core.league.events import GameExtended, Paused, RoundExtended, WindowOpened
from core.league.lookup import game_by_id, require_round
from core.league.model import Game
from core.league.rules.deadlines.windows import open_window
from core.league.rules.results.reports import require_undecided
from core.league.rules.rounds.advancing import retime_draft
from core.league.rules.rulings.calls import close_case
from core.league.settings import DAY, Settings, timings
from core.times import days_later

LONGEST = 90 * DAY


def later(change: Change, deadline: int | None, by: int) -> int:
    """Whole days keep the time of day when the clocks change."""
    if not 0 < by <= LONGEST:
        raise Refusal("Extend by anything up to 90 days, like 2d or 30m.")
    start = max(deadline or 0, change.now)
    return start + by if by % DAY else days_later(start, by // DAY, change.league.settings.timezone)


def _require_coming(change: Change, moment: int) -> None:
    require_running(change.league)
    if moment <= max(change.now, change.league.paused_until):
        why = "has passed" if moment <= change.now else "is during the pause"
        raise Refusal(f"That time {why}. Give a later one.")


@moderators_only
def extend_round(change: Change, by: int) -> int:
    require_round(change.league, change.league.round)
    return move_round(change, later(change, change.league.rounds[change.league.round].deadline, by))


@moderators_only
def move_round(change: Change, deadline: int) -> int:
    league = change.league
    require_round(league, league.round)
    _require_coming(change, deadline)
    if league.round_complete:
        raise Refusal(
            "This round has all its results. To hold the next one back, use /league pause; "
            "to extend a postponed game, name a player."
        )
    if deadline != league.rounds[league.round].deadline:
        change.record(RoundExtended(league.round, deadline, holds_next=True))
    return deadline


@moderators_only
def extend_game(change: Change, game_id: int, by: int, seen: int | None = None) -> int:
    """`seen` is the deadline that a button was made for, so that two clicks extend once."""
    game = game_by_id(change.league, game_id)
    require_undecided(change.league, game)
    if seen not in (None, change.league.deadline_of(game) or 0):
        raise Refusal("That game has just been given more time. /mod queue shows it.")
    return move_game(change, game.id, later(change, change.league.deadline_of(game), by))


@moderators_only
def move_game(change: Change, game_id: int, deadline: int) -> int:
    league = change.league
    game = game_by_id(league, game_id)
    require_undecided(league, game)
    _require_coming(change, deadline)
    if league.deadline_of(replace(game, deadline=deadline)) != deadline:
        raise Refusal("One game cannot end before its round does. Leave the player out to move the round.")
    change.record(GameExtended(game.id, deadline, change.now))
    close_case(change, game.id)
    return deadline


@moderators_only
def pause(change: Change, until: int) -> None:
    """No round comes out and nobody's time runs until then. The present moment ends a pause."""
    league = change.league
    require_running(league)
    if not league.round:
        instead = " To put it off, move its time with /league set starts." if league.settings.starts else ""
        raise Refusal(f"Round 1 is not out yet, so there is nothing to pause.{instead}")
    stopped, until = max(change.now, league.paused_until), max(change.now, until)
    if until == stopped:
        raise Refusal(
            "The league is already paused until then." if until > change.now else "The league is not paused."
        )
    change.record(Paused(until))
    _pause_round(change, stopped, until)
    for game in league.open_games():
        _pause_game(change, game, stopped, until)
    retime_draft(change)


def _pause_round(change: Change, stopped: int, until: int) -> None:
    """`stopped` is now, or the end of the pause that this one replaces."""
    league = change.league
    current, settings = league.rounds[league.round], league.timings_of(league.round)
    if not current.deadline or current.deadline <= change.now or league.round_complete:
        return
    if timings.follows_the_calendar(settings) and current.unpaused:
        moved = _after_a_pause(settings, current.unpaused, change.now, until)
    else:
        moved = _after_a_pause(settings, current.deadline, stopped, until)
    if moved != current.deadline:
        change.record(RoundExtended(current.number, moved, current.holds_next, for_a_pause=True))


def _pause_game(change: Change, game: Game, stopped: int, until: int) -> None:
    league = change.league
    if window := open_window(league, game):
        change.record(WindowOpened(game.id, replace(window, until=window.until + until - stopped)))
    if game.deadline and game.deadline > change.now and game.deadline == league.deadline_of(game):
        moved = _after_a_pause(league.timings(game), game.deadline, stopped, until)
        if moved != game.deadline:
            change.record(GameExtended(game.id, moved, change.now))


def _after_a_pause(settings: Settings, deadline: int, stopped: int, until: int) -> int:
    """With the time that was left. A weekly deadline moves by whole weeks, to leave up to two days of it."""
    left = max(deadline - stopped, timings.last_call(settings))
    if not timings.follows_the_calendar(settings):
        return until + left
    while deadline < until + min(left, timings.reminder_lead(settings)):
        deadline = days_later(deadline, 7, settings.timezone)
    return deadline
