"""Giving a round or a game more time."""

from core.errors import Refusal
from core.league.change import Change, moderators_only, require_running
from core.league.events import GameExtended, RoundExtended
from core.league.lookup import game_by_id, require_round
from core.league.rules.results import require_undecided
from core.league.rules.rulings.calls import close_case
from core.league.settings import DAY


def _later(change: Change, deadline: int | None, by: int) -> int:
    require_running(change.league)
    if not 0 < by <= 90 * DAY:
        raise Refusal("Extend by anything up to 90 days, like 2d or 30m.")
    return max(deadline or 0, change.now) + by


@moderators_only
def extend_round(change: Change, by: int) -> int:
    league = change.league
    require_round(league, league.round)
    if league.round_complete:
        raise Refusal(f"Round {league.round} has all its results. To extend a postponed game, name a player.")
    deadline = _later(change, league.rounds[league.round].deadline, by)
    change.record(RoundExtended(league.round, deadline))
    return deadline


@moderators_only
def extend_game(change: Change, game_id: int, by: int, seen: int | None = None) -> int:
    """`seen` is the deadline that a button was made for, so that two clicks extend once."""
    game = game_by_id(change.league, game_id)
    require_undecided(change.league, game)
    if seen not in (None, change.league.deadline_of(game) or 0):
        raise Refusal("That game has just been given more time. /mod queue shows it.")
    deadline = _later(change, change.league.deadline_of(game), by)
    change.record(GameExtended(game.id, deadline, change.now))
    close_case(change, game.id)
    return deadline
