"""The columns beside a grid's results: names, ratings and totals."""

import re

from msgspec import Struct

from core.formats.cells import cell_at, padded
from core.formats.columns import label
from core.formats.grid.values import is_result
from core.formats.marks import is_mark, mark
from core.formats.spreadsheet import without_apostrophe
from core.typed import one_line

TOTAL = re.compile(r"(?:totals?)?(?:pts?|points?|score|punkte|puntos)?(?<=.)|sum|tot|σ")
_NAME = re.compile(r"(?:player|team)?name|player|team")
_RATING = re.compile(r"rating|elo|rtg")
_FIGURE = re.compile(r"[=#]?[\d.,½%]+(?:[-–/]\d+)?(?:[)=]|st|nd|rd|th)?")
MOST_BESIDE = 12  # columns on either side of the results


class Row(Struct, frozen=True):
    name: str
    results: list[str]
    total: str = ""
    rating: int | None = None


def is_players_column(rows: list[list[str]], column: int, heading: str, blank: bool = False) -> bool:
    """Whether a column beside the results could be one more player's. With `blank`, an empty one could."""
    cells = [cell_at(row, column) for row in rows]
    if TOTAL.fullmatch(label(heading)) or not (blank or heading or any(cells)):
        return False
    if mark(heading) == str(len(rows) + 1):
        return True
    # 2, 3 and 1½ are likelier to be totals, unless the results have them too.
    inside = {mark(cell) for row in rows for cell in row[max(1, column - len(rows)) : column]}
    doubled = any(len(cell) > 1 and not is_mark(cell) and is_result(cell) for cell in inside)
    return all(is_mark(cell) or (is_result(cell) and (doubled or mark(cell) in inside)) for cell in cells)


def cut(rows: list[list[str]], left: int, header: list[str]) -> list[Row]:
    """The players' rows, given that their results start in column `left`."""
    right = left + len(rows)
    width = max(right + 1, *map(len, rows))
    rows = [padded(row, width) for row in rows]
    labels = [label(heading) for heading in padded(header, width)]
    beside = [*range(left), *range(right, width)]

    def headed(pattern: re.Pattern[str]) -> int | None:
        return next((column for column in beside if pattern.fullmatch(labels[column])), None)

    def like_names(column: int) -> tuple[int, int]:
        cells = [row[column] for row in rows]
        return sum(bool(cell) and not _FIGURE.fullmatch(cell) for cell in cells), len(set(cells))

    name, total, rating = headed(_NAME), headed(TOTAL), headed(_RATING)
    if name is None:
        name = max(range(left), key=like_names)
    if total is None and not labels[right]:
        total = right
    return [
        Row(
            tidy_name(row[name]),
            row[left:right],
            "" if total is None else row[total],
            None if rating is None else _rating(row[rating]),
        )
        for row in rows
    ]


def _rating(cell: str) -> int | None:
    return (int(cell) or None) if re.fullmatch("[0-9]{1,5}", cell) else None


def tidy_name(cell: str) -> str:
    return one_line(without_apostrophe(cell))
