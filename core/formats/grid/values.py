"""What the cells of a grid say: one result or two, as marks, scores or points."""

import re
from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct

from core.formats.marks import OPPOSITE, OUTCOMES, mark, outcome_of, read_score
from core.numbers import exact
from core.tournament import Outcome, Points, Score

SYSTEMS = tuple(map(Points.parse, ("1/0.5/0", "3/1/0", "2/1/0")))
CHESS = SYSTEMS[0]
_TWO = re.compile(r"(\S+?) ?[ ;&/] ?(\S+)|([^.\s])([^.\s])")


class Cell(Struct, frozen=True):
    outcomes: tuple[Outcome, ...]  # two in a double round robin
    score: Score | None = None


def read_cell(cell: str, points: Points) -> Cell | None:
    if outcome := _outcome(cell, points):
        return Cell((outcome,))
    if score := read_score(cell):
        return Cell((outcome_of(score),), score)
    if not (two := _TWO.fullmatch(mark(cell).replace(". ", " "))):
        return None
    first, second = (_outcome(part, points) for part in two.groups() if part)
    return Cell((first, second)) if first and second else None


def is_result(cell: str) -> bool:
    """Whether it is a result under any system."""
    return any(read_cell(cell, points) for points in SYSTEMS)


def likeliest_points(rows: list[list[str]]) -> Points:
    """The system under which most games agree. Another than 1/½/0 must show a win."""
    whole = [index for index, row in enumerate(rows) if len(row) == len(rows)]
    pairs = [(rows[one][other], rows[other][one]) for one, other in combinations(whole, 2)]
    digits = {digit for pair in pairs for cell in pair if not read_score(cell) for digit in mark(cell)}
    shown = [points for points in SYSTEMS if points is CHESS or exact(points.win) in digits]
    return max(shown, key=lambda points: _agreeing(pairs, points))


def _agreeing(pairs: Iterable[tuple[str, str]], points: Points) -> int:
    cells = ((read_cell(one, points), read_cell(other, points)) for one, other in pairs)
    return sum(
        tuple(map(OPPOSITE.get, one.outcomes)) == other.outcomes for one, other in cells if one and other
    )


def _outcome(cell: str, points: Points) -> Outcome | None:
    text = mark(cell)
    if points is not CHESS and text.replace(".", "").isnumeric():
        return {exact(points.win): Outcome.WIN, "1": Outcome.DRAW, "0": Outcome.LOSS}.get(text)
    return OUTCOMES.get(text)
