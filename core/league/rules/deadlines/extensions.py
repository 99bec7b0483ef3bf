"""Moving the deadline of a round or a game, and pausing the league."""

from math import ceil

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import GameExtended, LastCall, Paused, RoundExtended, WindowOpened
from core.league.model import Game
from core.league.rules.deadlines.windows import open_window
from core.league.rules.results.reports import require_undecided
from core.league.rules.rounds.advancing import retime_draft
from core.league.rules.rulings.calls import close_case
from core.league.search import game_by_id, require_round
from core.league.settings import DAY, WEEK, Settings, timings
from core.league.state import League
from core.times import days_later, on_the_wall

LONGEST = 90 * DAY


def later(change: Change, deadline: int | None, by: int) -> int:
    """Whole days keep the time of day when the clocks change."""
    if not 0 < by <= LONGEST:
        raise Refusal(say("Extend by anything up to 90 days, like 2d or 30m."))
    start = max(deadline or 0, _resumption(change))
    return start + by if by % DAY else days_later(start, by // DAY, change.league.settings.timezone)


def _require_coming(change: Change, moment: int) -> None:
    require_running(change.league)
    if moment <= _resumption(change):
        raise Refusal(
            say("That time has passed. Give a later one.")
            if moment <= change.now
            else say("That time is during the pause. Give a later one.")
        )


@moderators_only
def extend_round(change: Change, by: int) -> int:
    require_round(change.league, change.league.round)
    if change.league.without_rounds and not change.league.settings.closes:
        raise Refusal(
            say(
                "Play has no end to put off. To give one game longer, name a player. "
                "To set an end, use /league set closes."
            )
        )
    return move_round(change, later(change, change.league.rounds[change.league.round].deadline, by))


@moderators_only
def move_round(change: Change, deadline: int) -> int:
    league = change.league
    require_round(league, league.round)
    _require_coming(change, deadline)
    if league.round_complete:
        raise Refusal(
            say(
                "This round has all its results. "
                "To hold the next one back, use /league pause; to extend a postponed game, name a player."
            )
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
        raise Refusal(say("That game has just been given more time. /mod queue shows it."))
    return move_game(change, game.id, later(change, change.league.deadline_of(game), by))


@moderators_only
def move_game(change: Change, game_id: int, deadline: int) -> int:
    league = change.league
    game = game_by_id(league, game_id)
    require_undecided(league, game)
    _require_coming(change, deadline)
    if not game.made and league.deadline_of(replace(game, deadline=deadline)) != deadline:
        raise Refusal(
            say("One game cannot end before its round does. Leave the player out to move the round.")
        )
    change.record(GameExtended(game.id, deadline, change.now))
    close_case(change, game.id)
    return deadline


@moderators_only
def pause(change: Change, until: int) -> None:
    """No round comes out and nobody's time runs until then. The present moment ends a pause."""
    league = change.league
    require_running(league)
    if not league.round:
        said = say("Round 1 is not out yet, so there is nothing to pause.")
        instead = (
            say("To put it off, move its time with /league set starts.") if league.settings.starts else ""
        )
        raise Refusal(f"{said} {instead}".strip())
    if max(change.now, until) == _resumption(change):
        raise Refusal(
            say("The league is already paused until then.")
            if until > change.now
            else say("The league is not paused.")
        )
    move_pause(change, until)


def _resumption(change: Change) -> int:
    """The moment from which the players' time runs."""
    return max(change.now, change.league.paused_until)


def move_pause(change: Change, until: int, former_deadline: int | None = None) -> None:
    """Set, move or end the pause. Everybody has as much time after it as they had when it began.

    `former_deadline` is the round's, for a pause that an undo brings back.
    """
    league, is_new = change.league, change.league.paused_until <= change.now
    stopped, until = _resumption(change), max(change.now, until)
    if until == stopped:
        return
    change.record(Paused(until))
    if league.round and not league.round_complete:
        _pause_round(change, stopped, is_new, former_deadline)
    for game in league.open_games():
        _pause_game(change, game, stopped)
    retime_draft(change)


def _pause_round(change: Change, stopped: int, is_new: bool, former_deadline: int | None) -> None:
    """`stopped` is now, or the end of the pause that this one replaces."""
    league = change.league
    current = league.rounds[league.round]
    if not current.deadline:
        return
    if is_new and current.unpaused != current.deadline > change.now:  # what an earlier pause gave is theirs
        change.record(RoundExtended(current.number, current.deadline, current.holds_next))
    if former_deadline and former_deadline > league.paused_until:
        moved = former_deadline
    elif current.deadline > change.now:
        moved = _round_after_the_pause(league, current.deadline, stopped)
    else:
        return
    if moved != current.deadline:
        change.record(RoundExtended(current.number, moved, current.holds_next, for_a_pause=True))


def _round_after_the_pause(league: League, deadline: int, stopped: int) -> int:
    """A weekly deadline moves by whole weeks. What that adds is not owed again when the pause is changed."""
    settings, unpaused = league.timings_of(league.round), league.rounds[league.round].unpaused or deadline
    since, until, zone = league.paused_since, league.paused_until, settings.timezone
    if until - since <= min(timings.SLIP, (unpaused - since) // 100):  # it was set by mistake
        return unpaused
    if not timings.follows_the_calendar(settings):
        return _with_time_left(settings, until, deadline - stopped)
    # By the clock on the wall, so that the hour which spring takes does not cost a week.
    left = min(
        on_the_wall(unpaused, zone) - on_the_wall(since, zone),
        on_the_wall(deadline, zone) - on_the_wall(stopped, zone),
    )
    missing = _with_time_left(settings, on_the_wall(until, zone), left) - on_the_wall(unpaused, zone)
    return days_later(unpaused, 7 * max(0, ceil(missing / WEEK)), zone)


def _pause_game(change: Change, game: Game, stopped: int) -> None:
    league, until = change.league, change.league.paused_until
    if window := open_window(league, game):
        change.record(WindowOpened(game.id, replace(window, until=window.until + until - stopped)))
    if game.rule_at > change.now >= (league.deadline_of(game) or 0):  # its last call came late
        change.record(LastCall(game.id, game.rule_at + until - stopped))
    own = change.before.deadline_of(game) if game.made else game.deadline
    if game.deadline and own and own > change.now:
        moved = _with_time_left(league.timings(game), until, own - stopped)
        change.record(GameExtended(game.id, moved, change.now))


def _with_time_left(settings: Settings, resumption: int, left: int) -> int:
    """At least enough time is left for a last call."""
    return resumption + max(left, timings.last_call(settings))
