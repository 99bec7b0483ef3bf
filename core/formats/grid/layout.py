"""Which rows of a table are players, and which of their cells are the name."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from core.formats.cells import Cells
from core.formats.grid.marks import DIAGONAL, OUTCOMES, is_mark, mark
from core.typed import one_line


class Row(Struct, frozen=True):
    name: str
    results: list[str]


def player_rows(cells: Cells) -> list[Row]:
    """Without a title or a header. A row keeps too many or too few results, for the checks to name."""
    starts = (at for at, row in enumerate(cells.rows) if not _is_heading(row) or _opens_grid(cells.rows, at))
    rows = cells.rows[next(starts, len(cells.rows)) :]
    if cells.by_spaces:
        return _without_stray_results(_from_words(rows))
    # Editors drop blank cells from the end of a line, and spreadsheets add them.
    size = len(rows)
    width = min(size, max(map(len, rows), default=0) - 1)
    return [Row(one_line(name), _fitted(results, width)) for name, *results in rows]


def _is_heading(row: list[str]) -> bool:
    """A player's row has a name and, somewhere after it, two results side by side."""
    return not row[0] or not any(
        (is_mark(left) and is_mark(right) and (left or right))
        or (left and mark(left) in DIAGONAL and right.isdigit() and len(right) == 1)
        for left, right in pairwise(row[1:])
    )


def _opens_grid(rows: list[list[str]], at: int) -> bool:
    """The diagonal starts here and goes on in the next row, whatever is wrong with the results."""
    size = len(rows) - at
    if size < 2 or min(len(rows[at]), len(rows[at + 1])) <= size:
        return False
    corner, (below, onward, *_) = rows[at][-size], rows[at + 1][-size:]
    dashes = all(cell and mark(cell) in DIAGONAL for cell in (corner, onward))
    return dashes and (is_mark(below) or below[0].isdigit())


def _fitted(results: list[str], width: int) -> list[str]:
    filled = max((place for place, cell in enumerate(results, 1) if cell), default=0)
    return results[:filled] + [""] * (width - filled)


def _from_words(rows: list[list[str]]) -> list[Row]:
    size = len(rows)
    # If every row has a result to spare, a row is missing: they are not all called “Ann 1” and “Bob 0”.
    surplus = all(len(row) > size + 1 and is_mark(row[-size - 1]) for row in rows)
    found = []
    for words in rows:
        start = max(1, len(words) - size)
        while start > 1 and is_mark(word := words[start - 1]) and (surplus or not word.isalnum()):
            start -= 1
        while start < len(words) and words[start][0].isalpha() and not is_mark(words[start]):
            start += 1
        found.append(Row(one_line(" ".join(words[:start])), words[start:]))
    return found


def _without_stray_results(rows: list[Row]) -> list[Row]:
    """“Bob 1” has a result too many, unless a colon ends the name or there is a “Bob 2”."""
    stems = Counter(row.name.rpartition(" ")[0] for row in rows)
    lettered = any(mark(cell) in ("w", "d", "l") for row in rows for cell in row.results)
    found = []
    for row in rows:
        stem, _, last = row.name.rpartition(" ")
        stray = stem and stems[stem] == 1 and mark(last) in OUTCOMES and (lettered or not last.isalpha())
        found.append(Row(stem, [last, *row.results]) if stray else Row(row.name.rstrip(",:"), row.results))
    return found
