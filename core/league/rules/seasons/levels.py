"""A season's levels. Divisions with the same number stand side by side."""

from collections.abc import Sequence
from itertools import groupby

from core.league.state import League

Level = list[int]  # indexes into the season


def levels(season: Sequence[League]) -> list[Level]:
    """From the top down. A division without a number is a level by itself."""
    numbered = groupby(range(len(season)), lambda at: season[at].home.division or -at - 1)
    return [list(level) for _, level in numbered]


def level_numbers(season: Sequence[League]) -> list[int]:
    """Each division's, from 0."""
    return [number for number, level in enumerate(levels(season)) for _ in level]


def _promoted(league: League, final: bool) -> int:
    """In the end, no more than have played enough for a place."""
    places = league.settings.promote or 0
    if not (final and league.settings.games_for_a_place):
        return places
    return min(places, sum(not league.lacks_games(entry.id) for entry in league.competitors()))


def relegation_places(season: Sequence[League], final: bool = False) -> list[int]:
    """Each division's. A level shares out as many as the one below promotes, any odd ones to its first."""
    found = levels(season)
    places = []
    for level, below in zip(found, [*found[1:], []], strict=False):
        each, odd = divmod(sum(_promoted(season[at], final) for at in below), len(level))
        places += [each + (place < odd) for place in range(len(level))]
    return places
