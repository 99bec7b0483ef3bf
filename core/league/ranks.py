"""What follows from a league's results: its winners, its classes, its boards' tables, and who moves."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from core.league.events import Decided
from core.league.matches import as_board, result_on
from core.league.model import Basis, Decision
from core.league.results import Result
from core.league.state import League
from core.league.table import LeagueRow, reranked
from core.tournament import PENDING
from core.worth import worth_by


class RankChange(NamedTuple):
    before: LeagueRow
    after: LeagueRow


class BoardScore(NamedTuple):
    rank: int
    entry: int
    points: Fraction
    games: int


def winners(league: League) -> list[int]:
    """Without a knockout, each group has its own."""
    if not league.stage.has_winner:
        return []
    return [entry for part in league.stage.table().parts for entry in _best(league, part.rows)]


def _best(league: League, rows: Iterable[LeagueRow]) -> list[int]:
    """The disqualified keep their row, but win nothing. Nor does anybody with too few games."""
    eligible = [
        row for row in rows if not (league.entries[row.entry].disqualified or league.lacks_games(row.entry))
    ]
    return [row.entry for row in eligible if row.rank == eligible[0].rank]


def in_class(league: League, rows: Iterable[LeagueRow], under: int) -> list[LeagueRow]:
    """A rating class holds the rated players below its limit, in their order in the whole field."""
    own = (row for row in rows if 0 < (league.entries[row.entry].rating or 0) < under)
    return reranked(own, lambda row: row.rank)


def class_winners(league: League) -> dict[int, list[int]]:
    """The best of each rating class that has anybody, by its limit."""
    return {
        under: best
        for under in league.settings.categories
        if (best := _best(league, in_class(league, league.stage.table().rows, under)))
    }


def changes_between(before: League, after: League) -> list[RankChange]:
    """Whose rank or points differ between two states of a league, by new rank."""
    earlier = {row.entry: row for row in before.stage.table().rows_by_group}
    return [
        RankChange(old, new)
        for new in after.stage.table().rows_by_group
        if (old := earlier.get(new.entry)) and (old.rank, old.points) != (new.rank, new.points)
    ]


def supposing(league: League, guesses: Mapping[int, Result]) -> League:
    """The league with made-up results for open games, each from its first player's side."""
    imagined = league.copy()
    for game, result in guesses.items():
        Decided(game, Decision(result, Basis.AGREED)).apply(imagined)
    return imagined


def board_scores(league: League, board: int) -> list[BoardScore]:
    """Players rank by points, then by fewer games. Forfeits count, as they do for the team."""
    taken, worth = defaultdict(list), worth_by(league.settings.scoring)
    for match in league.matches.values():
        if not match.boards:
            continue
        own = match.boards[board - 1]
        result = result_on(league, own)
        points = worth.of_game(as_board(league.settings, *own.sides, result))
        for entry, own_points in zip(own.sides, points, strict=True):
            if entry and result.first not in PENDING:
                taken[entry].append(Fraction(own_points))
    rows: list[BoardScore] = []
    ordered = sorted((-sum(points, Fraction()), len(points), entry) for entry, points in taken.items())
    for _, level in groupby(ordered, lambda key: key[:2]):
        rows += [BoardScore(len(rows) + 1, entry, -points, games) for points, games, entry in level]
    return rows
