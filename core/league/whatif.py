"""The league as it would be with made-up results."""

from collections.abc import Mapping

from core.league.events import Decided
from core.league.model import Basis, Decision
from core.league.results import Result
from core.league.state import League


def supposing(league: League, guesses: Mapping[int, Result]) -> League:
    """Each guess is for an open game, from its first player's side."""
    imagined = league.copy()
    for game, result in guesses.items():
        Decided(game, Decision(result, Basis.AGREED)).apply(imagined)
    return imagined
