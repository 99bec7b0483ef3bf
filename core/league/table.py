"""A stage's table: who is ranked where, by which figures. All that shows or uses a rank reads one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from core.language import say
from core.scoring import Explanation, Row, Tiebreak
from core.tournament import RankBy

POINTS = "points"


class Figure(NamedTuple):
    """A column of a table."""

    key: str  # POINTS, or a key of each row's `values`
    head: str
    tiebreak: Tiebreak | None = None
    meaning: str = ""  # for the legend, if it is no tie-break
    percent: bool = False  # the same


def leading_figure(rank_by: RankBy) -> Figure | None:
    """The column that ranks ahead of points, if any does."""
    if rank_by is RankBy.AVERAGE:
        return Figure(rank_by.value, say("Avg", "column head: average"), meaning=say("points a game"))
    if rank_by is RankBy.RATING:
        return Figure(rank_by.value, say("Rtg", "column head: rating"), meaning=say("rating in this league"))
    return None


class Summary(NamedTuple):
    """A column that ranks nobody, and tells each entry's season in a word: “3-1-0”, “Semi”."""

    head: str
    meaning: str
    of: Callable[[int], str]


class LeagueRow(Row, frozen=True, gc=False, kw_only=True):
    entry: int
    needs: int = 0  # more games, to stand above the line

    def value_of(self, figure: Figure) -> Fraction | None:
        return self.points if figure.key == POINTS else self.values[figure.key]


@dataclass(frozen=True, eq=False)
class LeagueTable:
    """With groups, each has a table of its own, and the whole is ranked by place in the group."""

    rows: Sequence[LeagueRow]  # best first
    figures: Sequence[Figure]  # the one that ranks first, then the others
    explain: Callable[[int, int | None], Explanation]  # a start number's rank, perhaps against another's
    rounds: int  # that it counts
    groups: Sequence["LeagueTable"] = ()
    group: int = 0
    undecided: int = 0  # games, or team matches
    warnings: Sequence[str] = ()
    summary: Summary | None = None

    @property
    def parts(self) -> Sequence["LeagueTable"]:
        """The tables that can be won: each group's, or else this one."""
        return self.groups or [self]

    @property
    def rows_by_group(self) -> list[LeagueRow]:
        return [row for part in self.parts for row in part.rows]

    @cached_property
    def by_entry(self) -> dict[int, LeagueRow]:
        return {row.entry: row for row in self.rows}

    def of(self, entry: int) -> "LeagueTable":
        """The table in which an entry plays."""
        return next((part for part in self.parts if entry in part.by_entry), self)

    @property
    def tiebreaks(self) -> list[Tiebreak]:
        return [figure.tiebreak for figure in self.figures if figure.tiebreak]


def reranked(rows: Iterable[LeagueRow], level: Callable[[LeagueRow], object]) -> list[LeagueRow]:
    """The rows are ranked from 1 in the order given. Neighbours with the same `level` share a rank."""
    ranked: list[LeagueRow] = []
    for _, group in groupby(rows, level):
        tie, rank = list(group), len(ranked) + 1
        ranked += [replace(row, rank=rank, shared=len(tie) > 1) for row in tie]
    return ranked
