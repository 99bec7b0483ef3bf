"""Which rows of a table are players, and which of their cells are the name."""

from itertools import dropwhile, pairwise

from msgspec import Struct

from core.formats.cells import Cells
from core.formats.grid.marks import DIAGONAL, is_mark, mark
from core.typed import one_line, quoted


class Row(Struct, frozen=True):
    name: str
    results: list[str]


def player_rows(cells: Cells) -> list[Row]:
    """Without a title or a header. A row keeps too many or too few results, for the checks to name."""
    rows = list(dropwhile(_is_heading, cells.rows))
    if cells.by_spaces:
        return _from_words(rows)
    # Editors drop blank cells from the end of a line, and spreadsheets add them.
    size = len(rows)
    width = min(size, max(map(len, rows), default=0) - 1)
    return [Row(one_line(name), _fitted(results, width)) for name, *results in rows]


def doubts(cells: Cells, rows: list[Row]) -> list[str]:
    """With only spaces to go by, a lone “Area 1” could be a result too many. A series of teams is not."""
    numbered = [(number, row) for number, row in enumerate(rows, 1) if row.name.split()[-1].isdigit()]
    if not cells.by_spaces or not all(is_mark(row.name.split()[-1]) for _, row in numbered):
        return []
    return [
        f"Row {number}: {quoted(row.name)} is read as a name, with its number."
        for number, row in numbered
        if " " in row.name
    ]


def _is_heading(row: list[str]) -> bool:
    """A player's row has a name and, somewhere after it, two results side by side."""
    return not row[0] or not any(
        (is_mark(left) and is_mark(right) and (left or right))
        or (left and mark(left) in DIAGONAL and right.isdigit() and len(right) == 1)
        for left, right in pairwise(row[1:])
    )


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
        found.append(Row(one_line(" ".join(words[:start]).rstrip(",:")), words[start:]))
    return found
