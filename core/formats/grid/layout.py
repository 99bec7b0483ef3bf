"""Which rows of a table are players, and where their results are."""

from itertools import pairwise

from core.formats.cells import SPACES, Cells, cell_at, padded, trimmed
from core.formats.columns import label
from core.formats.grid.columns import MOST_BESIDE, TOTAL, Row, cut, is_players_column, tidy_name
from core.formats.grid.values import is_result
from core.formats.grid.words import from_words
from core.formats.marks import DIAGONAL, is_mark, mark
from core.formats.spreadsheet import is_date


def resembles_grid(rows: list[Row]) -> bool:
    """Enough for a grid's faults to be of help: mostly results, in a square or with a dash in most rows."""
    cells = [cell for row in rows for cell in row.results if cell]
    results = sum(is_mark(cell) or is_result(cell) or is_date(cell) for cell in cells)
    shaped = sum(
        len(row.results) == len(rows) or any(mark(cell) in DIAGONAL for cell in row.results) for row in rows
    )
    return 3 * results >= 2 * len(cells) > 0 and 2 * shaped >= len(rows)


def player_rows(cells: Cells) -> list[Row]:
    """The rows without a title or a header.

    A row keeps too many or too few results, for the checks to name.
    """
    rows = _without_margin(cells.rows)
    first, *rest = [cell for row in rows[-1:] for cell in row if cell] or [""]
    if TOTAL.fullmatch(label(first)) and not any(map(_is_dash, rest)):  # or it is a player's, with a diagonal
        del rows[-1]
    by_words = cells.separator == SPACES
    if not by_words and (anchored := under_header(rows)):
        return anchored
    starts = (at for at, row in enumerate(rows) if not _is_heading(row) or _opens_grid(rows, at))
    start = next(starts, len(rows))
    header = rows[start - 1] if start else []
    rows = _without_notes(rows[start:])
    if by_words:
        return from_words(rows, header)
    if (left := _diagonal_start(rows)) and _has_extras(rows, left, header):
        return cut(rows, left, header)
    # Editors drop blank cells from the end of a line, and spreadsheets add them.
    width = min(len(rows), max(map(len, rows), default=0) - 1)
    for row in rows:  # a short name may have more tabs after it
        while cells.separator == "\t" and len(trimmed(row)) > width + 1 and not row[1]:
            del row[1]
    return [Row(tidy_name(name), padded(trimmed(results), width)) for name, *results in rows]


def under_header(rows: list[list[str]]) -> list[Row] | None:
    """A header that counts the opponents from 1, or names them, says just where the results are."""
    for at, header in enumerate(rows[:-2]):
        for left in range(1, min(len(header) - 1, MOST_BESIDE)):
            size = _opponents_headed(header, left, rows[at + 1 :])
            body, below = rows[at + 1 : at + 1 + size], rows[at + 1 + size :]
            if (
                size > 1
                and all(map(_is_heading, rows[:at]))
                and all(_is_heading(row) or TOTAL.fullmatch(label(row[0])) for row in below)
                and all(len(trimmed(row)) <= len(trimmed(header)) for row in body)
                and not _results_run_on(body, left, header)
            ):
                return cut(body, left, header)
    return None


def _opponents_headed(header: list[str], left: int, rows: list[list[str]]) -> int:
    """How many headings in a row, from `left` on, are the number or the name of the next player."""
    size = 0
    for heading, row in zip(header[left:], rows, strict=False):
        numbered = mark(heading) == str(size + 1)
        if not numbered and (is_mark(heading) or heading not in row[:left]):
            break
        size += 1
    return size


def _results_run_on(rows: list[list[str]], left: int, header: list[str]) -> bool:
    """Whether the column on either side of the results could be one of them."""
    right, before = left + len(rows), header[left - 1]
    if left > 1 and (_is_dash(before) or is_players_column(rows, left - 1, before)):
        return True
    return is_players_column(rows, right, cell_at(header, right))


def _is_dash(cell: str) -> bool:
    """Any mark for the diagonal counts, but for a blank."""
    return bool(cell) and mark(cell) in DIAGONAL


def has_diagonal(rows: list[list[str]]) -> bool:
    """Marks that step down and to the right for three rows, with something else between them."""
    return any(
        all(
            _is_dash(cell) == (row == column)
            for row in range(3)
            for column, cell in enumerate(padded(rows[top + row][left : left + 3], 3))
        )
        for top in range(len(rows) - 2)
        for left in range(1, MOST_BESIDE)
    )


def _without_margin(rows: list[list[str]]) -> list[list[str]]:
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[margin:] for row in rows]


def _is_heading(row: list[str]) -> bool:
    """A player's row has a name and, somewhere after it, two results side by side."""
    return not row[0] or not any(
        (is_mark(left) and is_mark(right) and (left or right))
        or (_is_dash(left) and is_result(right))
        or (_is_dash(right) and is_result(left))
        or (not left and right and not right.isdigit() and is_result(right))
        for left, right in pairwise(row[1:])
    )


def _opens_grid(rows: list[list[str]], at: int) -> bool:
    """The diagonal starts here and goes on in the next row, whatever is wrong with the results."""
    size = len(rows) - at
    if size < 2 or min(len(rows[at]), len(rows[at + 1]) + 1) <= size:
        return False
    corner = rows[at][-size]
    below, onward, *_ = padded(rows[at + 1], len(rows[at]))[-size:]
    dashes = all(mark(cell) in DIAGONAL for cell in (corner, onward)) and bool(corner) == bool(onward)
    return dashes and bool(below or corner) and (is_mark(below) or below[0].isdigit())


def _without_notes(rows: list[list[str]]) -> list[list[str]]:
    """Where the diagonal is marked, every player's row shows it, so rows below without it are notes."""
    size = len(rows)
    while (
        size > 2 and _is_heading(rows[size - 1]) and not any(map(is_result, filter(None, rows[size - 1][1:])))
    ):
        size -= 1
    marked = all(any(map(_is_dash, row[1:])) for row in rows[:size])
    return rows[:size] if marked else rows


def _diagonal_start(rows: list[list[str]]) -> int | None:
    """The column from which the diagonal runs, marked if possible."""

    def diagonal(left: int) -> list[str]:
        return [cell_at(row, left + index) for index, row in enumerate(rows)]

    starts = [
        left for left in range(1, MOST_BESIDE) if all(mark(cell) in DIAGONAL for cell in diagonal(left))
    ]
    starts = [left for left in starts if any(any(row[left:]) for row in rows)]
    return min(starts, key=lambda left: not all(diagonal(left)), default=None)


def _has_extras(rows: list[list[str]], left: int, header: list[str]) -> bool:
    """Columns beside the results, none of which could belong to a player whose row is missing."""
    right = left + len(rows)
    after = {any(row[right:]) for row in rows}
    if len(after) != 1:
        return False
    beside = [left - 1] if left > 1 else []
    if any(after):
        beside.append(right)
    return bool(beside) and not any(
        is_players_column(rows, column, cell_at(header, column), blank=column < left) for column in beside
    )
