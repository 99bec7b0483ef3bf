"""Everything that can be wrong with a results grid. Rows and columns count players, from 1."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import combinations, zip_longest
from typing import TypeVar

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats.grid import home_away
from core.formats.grid.columns import Row
from core.formats.grid.values import CHESS, SYSTEMS, Cell, read_cell
from core.formats.marks import AGREEING, DIAGONAL, DOUBLE_FORFEIT, OPEN, mark
from core.formats.spreadsheet import date_problem
from core.numbers import counted, exact, parse_number
from core.tournament import Outcome, Points, Tournament
from core.typed import folded, listed, quoted

Results = dict[tuple[int, int], tuple[Cell, Cell]]

Read = TypeVar("Read", bound=Tournament)


def results(rows: list[Row], points: Points) -> Results:
    """Both cells of each pair that can be read, by its players' indexes."""
    whole = [index for index, row in enumerate(rows) if len(row.results) == len(rows)]
    found = {}
    for first, second in combinations(whole, 2):
        one = read_cell(rows[first].results[second], points)
        other = read_cell(rows[second].results[first], points)
        if one and other:
            found[first, second] = one, other
    return found


def legs(cells: tuple[Cell, Cell]) -> list[tuple[Outcome, Outcome]]:
    """Both sides of each game that a pair has."""
    return list(zip_longest(cells[0].outcomes, cells[1].outcomes, fillvalue=Outcome.OPEN))


def faults(rows: list[Row], points: Points) -> list[str]:
    games = results(rows, points)
    total = _total(rows, games) if points is CHESS else ()
    advice = f"Write {listed(str(points).split('/'), 'or')}, or + and - for a forfeit"
    cells = _cells(rows, lambda row, column: read_cell(rows[row].results[column], points), advice)
    return [*_names(rows), *_shape(rows), *cells, *_pairs(rows, games, points), *total]


def home_and_away_faults(rows: list[Row]) -> list[str]:
    advice = "Write a score like 2-1, +/- for a forfeit, or nothing for a game still to be played"
    return [*_names(rows), *_cells(rows, partial(home_away.game, rows), advice)]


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
            "and put a header like Total above any other column."
        )
        return
    for index, row in enumerate(rows):
        if len(row.results) != len(rows):
            too_long = len(row.results) > len(rows)
            colon = " If the first is part of the name, put a colon after it." if too_long else ""
            yield (
                f"{_row(rows, index)} has {counted(len(row.results), 'cell')} after the name, but needs "
                f"{len(rows)}: one for each player, with a dash for its own.{colon}"
            )


def _cells(rows: list[Row], read: Callable[[int, int], object], advice: str) -> Iterator[str]:
    for index, row in enumerate(rows):
        if len(row.results) != len(rows):  # there is no telling which column is which
            continue
        for column, cell in enumerate(row.results):
            if column == index and mark(cell) not in DIAGONAL:
                problem = "is on the diagonal, where a player meets themselves. Put a dash there"
            elif column != index and not read(index, column):
                problem = date_problem(cell) or f"is not a result. {advice}"
            else:
                continue
            yield f"{_row(rows, index)}, column {column + 1}: {quoted(cell)} {problem}."


def _pairs(rows: list[Row], games: Results, points: Points) -> Iterator[str]:
    for (first, second), cells in games.items():
        if not (advice := _advice(cells, points)):
            continue
        one, other = (
            quoted(cell) if cell else "nothing"
            for cell in (rows[first].results[second], rows[second].results[first])
        )
        yield (
            f"{_row(rows, first)}, column {second + 1} has {one}, but "
            f"{_row(rows, second, 'row')}, column {first + 1} has {other}. {advice}"
        )


def _advice(cells: tuple[Cell, Cell], points: Points) -> str | None:
    scores = [cell.score for cell in cells if cell.score]
    sides = next((sides for sides in legs(cells) if sides not in AGREEING), None)
    if len(scores) == 2 and scores[0] != scores[1].flipped():
        return (
            "Give each score from its row's side, like 2-1 and 1-2. If they are two games, "
            "head the names Home/Away."
        )
    if not sides:
        return None
    if Outcome.OPEN in sides:
        return "Fill in both, or neither if the game is still to be played."
    if not all(side.played for side in sides):
        return "A forfeit is + against -."
    rule = "They must add up to 1" if points is CHESS else f"At {points}, they are not one game's result"
    if sides == (Outcome.LOSS, Outcome.LOSS):
        rule += "; for a double forfeit, put - in both"
    return f"{rule}."


def _total(rows: list[Row], games: Results) -> Iterator[str]:
    decided = [
        sides for cells in games.values() for sides in legs(cells) if sides not in (DOUBLE_FORFEIT, OPEN)
    ]
    total = sum(CHESS.of(side) for sides in decided for side in sides)
    if 2 * len(games) == len(rows) * (len(rows) - 1) and total != len(decided):
        yield f"In all, the grid gives {counted(total, 'point')} for {counted(len(decided), 'game')}."


def _row(rows: list[Row], index: int, word: str = "Row") -> str:
    return f"{word} {index + 1} ({rows[index].name[: limits.NAME_LENGTH] or 'no name'})"


def with_totals(read: Read, totals: Mapping[int, str], what: str) -> Read:
    """Give the event the points that its totals show, and a warning if none fit.

    `totals` are by start number.
    """
    # W, D and L leave the points to the totals.
    systems = SYSTEMS if read.points == CHESS else (read.points,)
    wrong = {points: _wrong(read, totals, points) for points in systems}
    points = next((system for system in systems if not wrong[system]), read.points)
    warnings = list(read.warnings)
    if points != CHESS:
        warnings.append(f"The {what} is read as giving {points} for a win, a draw and a loss.")
    if names := listed(wrong[points], most=4):
        warnings.append(f"The totals do not fit the results, which are what counts: {names}.")
    return replace(read, points=points, warnings=tuple(warnings))


def _wrong(read: Tournament, totals: Mapping[int, str], points: Points) -> list[str]:
    if not any(totals.values()):
        return []
    earned: defaultdict[int, Fraction] = defaultdict(Fraction)
    for game in read.games:
        earned[game.first] += points.of(game.first_outcome)
        earned[game.second] += points.of(game.second_outcome)
    for bye in read.byes:
        if bye.round <= read.rounds:
            earned[bye.player] += points.of(bye.outcome)
    return [
        f"{player.name} has {exact(earned[player.number])}, not {quoted(total)}"
        for player in read.players
        if (total := totals[player.number]) and not _says(total, earned[player.number])
    ]


def _says(total: str, points: Fraction) -> bool:
    try:
        return parse_number(mark(total).partition("/")[0]) == points  # 2.5/3
    except Refusal:
        return False
