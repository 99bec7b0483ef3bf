"""The league as it would be with made-up results."""

from collections.abc import Mapping

from core.league.events import Decided
from core.league.model import Basis, Decision
from core.league.results import Verdict
from core.league.state import League


def supposing(league: League, guesses: Mapping[int, Verdict]) -> League:
    """Each guess is for an open game, from its first player's side."""
    imagined = league.copy()
    for game, verdict in guesses.items():
        Decided(game, Decision(verdict.result(), Basis.AGREED)).apply(imagined)
    return imagined
