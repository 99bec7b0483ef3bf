"""Rounds that need no pairer: a round robin's, and a knockout's."""

from core import limits
from core.errors import Refusal
from core.league.bracket import bracket
from core.league.crosstable import start_order
from core.league.model import Pair
from core.league.state import League
from core.pairing import berger_rounds


def are_fixed(league: League) -> bool:
    return league.cut is not None or league.settings.format.cycles > 0


def coming_rounds(league: League) -> list[tuple[Pair, ...]]:
    """The next round and, at the start of a round robin, all the others."""
    if league.cut:
        matches = bracket(league)[league.round - league.cut.after]
        return [tuple((it.first, it.second) for it in matches if it.first and it.second)]
    if league.round:
        return [tuple(game.sides for game in league.games_in(league.round + 1))]
    playing = league.available()
    field = [entry for entry in start_order(league) if entry in playing]
    if len(field) > limits.ROUND_ROBIN_PLAYERS:
        raise Refusal(f"A round robin holds {limits.ROUND_ROBIN_PLAYERS} players. Set the format to swiss.")
    tables = berger_rounds(len(field), league.settings.format.cycles)
    return [tuple((field[first - 1], field[second - 1]) for first, second in pairs) for pairs in tables]
