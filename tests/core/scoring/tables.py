"""Giving an event scores, and reading its table by start number."""

from fractions import Fraction

from msgspec.structs import replace

from core.scoring import standings
from core.tournament import Score


def scored(tournament, *scores):
    """A score like (2, 1) or (1, 1, 1) for each game, or None."""
    games = (
        replace(game, score=score and Score(*map(Fraction, score[:2]), *score[2:]))
        for game, score in zip(tournament.games, scores, strict=True)
    )
    return replace(tournament, games=tuple(games))


def ranks(tournament, *codes):
    return {row.number: row.rank for row in standings(tournament, codes)}


def values(tournament, code):
    return {row.number: row.values[code] for row in standings(tournament, [code])}
