"""Times to propose for a game, from when its players are usually free."""

from collections.abc import Iterable
from typing import NamedTuple

from core.league.model import Game
from core.league.settings import HOUR, WEEK, timings
from core.league.state import League
from core.times import Span, overlap
from core.times.usual import Usual, free_between

FURTHEST = 3 * WEEK


class Habits(NamedTuple):
    usual: Usual
    zone: str
    busy: list[Span]  # with their other games


class Proposed(NamedTuple):
    times: list[int]  # that suit both
    nearest: int | None = None  # failing any, one that suits the opponent


def busy_in(leagues: Iterable[League], account: int) -> list[Span]:
    """When an hour's being free is not enough for a game, as it would run into another."""
    return [
        (agreed.time - max(length - HOUR, 0), agreed.time + length)
        for league in leagues
        if (side := league.side_of(account))
        for game in league.open_games_of(side.id)
        if (agreed := game.time_to_keep)
        for length in [timings.time_to_play(league.timings(game))]
    ]


def propose(league: League, game: Game, own: Habits, theirs: Habits, now: int) -> Proposed:
    """Each leaves the opponent fair notice, and room to play before the deadline."""
    settings = league.timings(game)
    since = -(-max(now + timings.fair_notice(settings), league.paused_until) // HOUR) * HOUR
    until = since + FURTHEST
    if (deadline := league.deadline_of(game)) and not game.carried:
        until = min(until, deadline - timings.time_to_play(settings) + HOUR)
    one, other = (
        overlap.without(free_between(player.usual, player.zone, since, until), [*own.busy, *theirs.busy])
        for player in (own, theirs)
    )
    times = overlap.suitable(one, other)
    return Proposed(times, None if times else overlap.nearest(one, other))
