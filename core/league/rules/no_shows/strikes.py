"""Strikes, which count a player's no-shows."""

from collections import Counter

from core.league.model import Basis, Game
from core.league.state import League


def struck(game: Game) -> list[int]:
    """A forfeit is a strike, unless the player gave notice by conceding or leaving."""
    if game.decision is None or (game.void and not game.replaced):
        return []
    if game.decision.basis in (Basis.CONCESSION, Basis.DROP, Basis.IMPORTED):
        return []
    return game.forfeited_by(game.decision.result)


def strikes(league: League, *entries: int) -> Counter[int]:
    games = (game for game in league.games.values() if game.first in entries or game.second in entries)
    return Counter(side for game in games for side in struck(game))
