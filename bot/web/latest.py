"""The last few rounds of each player, as the marks beside their points."""

from collections import defaultdict
from typing import NamedTuple

from core.tournament import PENDING, Outcome, Tournament

_SHOWN = 5


class Dot(NamedTuple):
    sign: str
    result: str  # won, drew, lost or plain
    meaning: str


_DOTS = {
    Outcome.WIN: Dot("W", "won", "Won"),
    Outcome.DRAW: Dot("D", "drew", "Drew"),
    Outcome.LOSS: Dot("L", "lost", "Lost"),
    Outcome.FORFEIT_WIN: Dot("W", "won", "Won by forfeit"),
    Outcome.FORFEIT_LOSS: Dot("L", "lost", "Forfeited"),
    Outcome.PAIRING_BYE: Dot("bye", "won", "The bye"),
    Outcome.FULL_BYE: Dot("bye", "won", "No game, worth a win"),
    Outcome.HALF_BYE: Dot("½", "drew", "No game, worth a draw"),
    Outcome.ZERO_BYE: Dot("–", "plain", "No game, for no points"),
}


def latest_of(tournament: Tournament) -> dict[int, list[Dot]]:
    """By start number, oldest first. They come from what is scored, so that they agree with the points."""
    rounds = [
        (bye.round, bye.player, bye.outcome) for bye in tournament.byes if bye.round <= tournament.rounds
    ]
    for game in tournament.games:
        rounds += [
            (game.round, game.first, game.first_outcome),
            (game.round, game.second, game.second_outcome),
        ]
    dots = defaultdict(list)
    for _, player, outcome in sorted(rounds, key=lambda own: own[0]):
        if outcome not in PENDING:
            dots[player].append(_dot(tournament, outcome))
    return {player: own[-_SHOWN:] for player, own in dots.items()}


def _dot(tournament: Tournament, outcome: Outcome) -> Dot:
    """A league can make its bye worth less than a win."""
    dot, worth = _DOTS[outcome], tournament.points.of(outcome)
    if outcome is Outcome.PAIRING_BYE and worth < tournament.points.win:
        return dot._replace(result="drew" if worth else "plain")
    return dot
