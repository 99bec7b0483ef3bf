"""Everything that can be wrong with a results grid. Rows and columns count players, from 1."""

from collections.abc import Iterator
from itertools import combinations

from core import limits
from core.formats.grid.layout import Row
from core.formats.grid.marks import DIAGONAL, OUTCOMES, mark
from core.numbers import counted
from core.tournament import Outcome, Points
from core.typed import folded, quoted

DOUBLE_FORFEIT = (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
_OPEN = (Outcome.OPEN, Outcome.OPEN)
_AGREEING = {
    (Outcome.WIN, Outcome.LOSS),
    (Outcome.LOSS, Outcome.WIN),
    (Outcome.DRAW, Outcome.DRAW),
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    DOUBLE_FORFEIT,
    _OPEN,
}

Results = dict[tuple[int, int], tuple[Outcome, Outcome]]


def results(rows: list[Row]) -> Results:
    """Both sides of each game that can be read, by its players' indexes."""
    whole = [index for index, row in enumerate(rows) if len(row.results) == len(rows)]
    found = {}
    for first, second in combinations(whole, 2):
        one, other = (OUTCOMES.get(mark(rows[a].results[b])) for a, b in ((first, second), (second, first)))
        if one and other:
            found[first, second] = one, other
    return found


def faults(rows: list[Row]) -> list[str]:
    games = results(rows)
    return [*_names(rows), *_shape(rows), *_cells(rows), *_pairs(rows, games), *_total(rows, games)]


def _names(rows: list[Row]) -> Iterator[str]:
    seen: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        if not 0 < len(row.name) <= limits.NAME_LENGTH:
            yield f"Row {number} must start with a name of 1 to {limits.NAME_LENGTH} characters."
        elif (earlier := seen.setdefault(folded(row.name), number)) != number:
            yield f"Rows {earlier} and {number} are both called {quoted(row.name)}. Tell them apart."


def _shape(rows: list[Row]) -> Iterator[str]:
    lengths = {len(row.results) for row in rows}
    if len(lengths) == 1 and len(rows) not in lengths:
        yield (
            f"The grid is not square: {len(rows)} rows, from {quoted(rows[0].name)} on, have "
            f"{counted(lengths.pop(), 'cell')} after the name. Give every player a row and a column, "
            "and leave out ranks and totals."
        )
        return
    for index, row in enumerate(rows):
        if len(row.results) != len(rows):
            colon = " If the first is part of the name, put a colon after it." * (
                len(row.results) > len(rows)
            )
            yield (
                f"{_row(rows, index)} has {counted(len(row.results), 'cell')} after the name, but needs "
                f"{len(rows)}: one for each player, with a dash for its own.{colon}"
            )


def _cells(rows: list[Row]) -> Iterator[str]:
    for index, row in enumerate(rows):
        # In a row of the wrong length there is no telling which column is which.
        for column, cell in enumerate(row.results if len(row.results) == len(rows) else ()):
            if column == index and mark(cell) not in DIAGONAL:
                problem = "is on the diagonal, where a player meets themselves. Put a dash there"
            elif column != index and mark(cell) not in OUTCOMES:
                problem = "is not a result. Write 1, 0.5 or 0 whatever the points, or + and - for a forfeit"
            else:
                continue
            yield f"{_row(rows, index)}, column {column + 1}: {quoted(cell)} {problem}."


def _pairs(rows: list[Row], games: Results) -> Iterator[str]:
    for (first, second), sides in games.items():
        if sides in _AGREEING:
            continue
        if Outcome.OPEN in sides:
            advice = "Fill in both, or neither if the game is still to be played."
        elif sides == (Outcome.LOSS, Outcome.LOSS):
            advice = "They must add up to 1; for a double forfeit, put - in both."
        elif all(side.played for side in sides):
            advice = "They must add up to 1."
        else:
            advice = "A forfeit is + against -."
        one, other = (
            quoted(cell) if cell else "nothing"
            for cell in (rows[first].results[second], rows[second].results[first])
        )
        yield (
            f"{_row(rows, first)}, column {second + 1} has {one}, but "
            f"{_row(rows, second, 'row')}, column {first + 1} has {other}. {advice}"
        )


def _total(rows: list[Row], games: Results) -> Iterator[str]:
    decided = [sides for sides in games.values() if sides not in (DOUBLE_FORFEIT, _OPEN)]
    total = sum(Points().of(side) for sides in decided for side in sides)
    if 2 * len(games) == len(rows) * (len(rows) - 1) and total != len(decided):
        yield f"In all, the grid gives {counted(total, 'point')} for {counted(len(decided), 'game')}."


def _row(rows: list[Row], index: int, word: str = "Row") -> str:
    return f"{word} {index + 1} ({rows[index].name[: limits.NAME_LENGTH] or 'no name'})"
