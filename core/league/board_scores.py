"""The players' own table for one board of a team league."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from core.league.matches import outcomes_on
from core.league.state import League
from core.tournament import PENDING


class BoardScore(NamedTuple):
    rank: int
    entry: int
    points: Fraction
    games: int


def board_scores(league: League, board: int) -> list[BoardScore]:
    """Players rank by points, then by fewer games. Forfeits count, as they do for the team."""
    taken = defaultdict(list)
    for match in league.matches.values():
        if not match.boards:
            continue
        own = match.boards[board - 1]
        for entry, outcome in zip(own.sides, outcomes_on(league, own), strict=True):
            if entry and outcome not in PENDING:
                taken[entry].append(league.settings.points.of(outcome))
    rows: list[BoardScore] = []
    ordered = sorted((-sum(points, Fraction()), len(points), entry) for entry, points in taken.items())
    for _, level in groupby(ordered, lambda key: key[:2]):
        rows += [BoardScore(len(rows) + 1, entry, -points, games) for points, games, entry in level]
    return rows
