"""The columns beside a grid's results: names, ratings and totals."""

import re

from msgspec import Struct

from core.formats.grid.values import is_result
from core.formats.headers import label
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
    cells = [padded(row, column + 1)[column] for row in rows]
    if TOTAL.fullmatch(label(heading)) or not (blank or heading or any(cells)):
        return False
    if mark(heading) == str(len(rows) + 1):
        return True
    # 2, 3 and 1½ are likelier to be totals, unless the results have them too.
    inside = {mark(cell) for row in rows for cell in row[max(1, column - len(rows)) : column]}
    doubled = any(len(it) > 1 and not is_mark(it) and is_result(it) for it in inside)
    return all(is_mark(it) or (is_result(it) and (doubled or mark(it) in inside)) for it in cells)


def cut(rows: list[list[str]], left: int, header: list[str]) -> list[Row]:
    right = left + len(rows)
    width = max(right + 1, *map(len, rows))
    rows, labels = [padded(row, width) for row in rows], [label(it) for it in padded(header, width)[:width]]

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [it for it in range(width) if not left <= it < right and pattern.fullmatch(labels[it])]

    def letters(column: int) -> int:
        return sum(bool(row[column]) and not _FIGURE.fullmatch(row[column]) for row in rows)

    name = (
        headed(_NAME) or [max(range(left), key=lambda it: (letters(it), len({row[it] for row in rows})))]
    )[0]
    total = (headed(TOTAL) or [right] * (not labels[right]))[:1]
    rating = headed(_RATING)[:1]
    return [
        Row(
            tidy_name(row[name]),
            row[left:right],
            "".join(row[it] for it in total),
            next((int(row[it]) or None for it in rating if re.fullmatch("[0-9]{1,5}", row[it])), None),
        )
        for row in rows
    ]


def tidy_name(cell: str) -> str:
    return one_line(without_apostrophe(cell))


def padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))
