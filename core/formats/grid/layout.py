"""Which rows of a table are players, and which of their cells are the name, the results and the rest."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from core.formats.cells import SPACES, Cells
from core.formats.grid.values import is_result
from core.formats.headers import label, trimmed
from core.formats.marks import DIAGONAL, OUTCOMES, is_mark, mark, read_score
from core.formats.spreadsheet import without_apostrophe
from core.typed import one_line

_TOTAL = re.compile(r"(?:total)?(?:pts?|points?|score|punkte|puntos)?(?<=.)|sum|tot|σ")
_NAME = re.compile(r"(?:player|team)?name|player|team")
_RATING = re.compile(r"rating|elo|rtg")
_PLACE = re.compile(r"[=#]?\d{1,2}(?:[-–]\d{1,2})?(?:[.)=]|st|nd|rd|th)?")
_FIGURE = re.compile(r"[=#]?[\d.,½%]+(?:[-–/]\d+)?(?:[)=]|st|nd|rd|th)?")
_MOST_BESIDE = 12  # columns on either side of the results


class Row(Struct, frozen=True):
    name: str
    results: list[str]
    total: str = ""
    rating: int | None = None


def player_rows(cells: Cells) -> list[Row]:
    """Without a title or a header. A row keeps too many or too few results, for the checks to name."""
    rows = _without_margin(cells.rows)
    by_words = cells.separator == SPACES
    if not by_words and (anchored := under_header(rows)):
        return anchored
    start = next((at for at in range(len(rows)) if _starts(rows, at)), len(rows))
    header, rows = rows[start - 1] if start else [], _without_notes(rows[start:])
    if by_words:
        return _from_words(rows, header)
    if (left := _diagonal_start(rows)) and _has_extras(rows, left, header):
        return _cut(rows, left, header)
    # Editors drop blank cells from the end of a line, and spreadsheets add them.
    width = min(len(rows), max(map(len, rows), default=0) - 1)
    return [Row(_name(name), _padded(trimmed(results), width)) for name, *results in rows]


def under_header(rows: list[list[str]]) -> list[Row] | None:
    """A header that counts the opponents from 1, or names them, says just where the results are."""
    for at, header in enumerate(rows[:-2]):
        for left in range(1, min(len(header) - 1, _MOST_BESIDE)):
            size = 0
            for heading, row in zip(header[left:], rows[at + 1 :], strict=False):
                if not (mark(heading) == str(size + 1) or (not is_mark(heading) and heading in row[:left])):
                    break
                size += 1
            body, below = rows[at + 1 : at + 1 + size], rows[at + 1 + size :]
            after = header[left + size : left + size + 1]
            if (
                size > 1
                and not any(mark(it) in DIAGONAL for it in header[left - 1 : left] if it and left > 1)
                and all(_is_heading(row) or _TOTAL.fullmatch(label(row[0])) for row in below)
                and all(_is_heading(row) for row in rows[:at])
                and all(len(trimmed(row)) <= len(trimmed(header)) for row in body)
                and not _is_players_column(body, left + size, "".join(after))
                and (left == 1 or not _is_players_column(body, left - 1, header[left - 1]))
            ):
                return _cut(body, left, header)
    return None


def has_diagonal(rows: list[list[str]]) -> bool:
    """Marks that step down and to the right for three rows, with something else between them."""
    return any(
        all(
            (bool(cell) and mark(cell) in DIAGONAL) == (row == column)
            for row in range(3)
            for column, cell in enumerate(_padded(rows[top + row][left : left + 3], 3))
        )
        for top in range(len(rows) - 2)
        for left in range(1, _MOST_BESIDE)
    )


def _without_margin(rows: list[list[str]]) -> list[list[str]]:
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[margin:] for row in rows]


def _starts(rows: list[list[str]], at: int) -> bool:
    return not _is_heading(rows[at]) or _opens_grid(rows, at)


def _is_heading(row: list[str]) -> bool:
    """A player's row has a name and, somewhere after it, two results side by side."""
    return not row[0] or not any(
        (is_mark(left) and is_mark(right) and (left or right))
        or (left and mark(left) in DIAGONAL and is_result(right))
        or (right and mark(right) in DIAGONAL and is_result(left))
        or (not left and right and not right.isdigit() and is_result(right))
        for left, right in pairwise(row[1:])
    )


def _opens_grid(rows: list[list[str]], at: int) -> bool:
    """The diagonal starts here and goes on in the next row, whatever is wrong with the results."""
    size = len(rows) - at
    if size < 2 or min(len(rows[at]), len(rows[at + 1]) + 1) <= size:
        return False
    corner, (below, onward, *_) = rows[at][-size], _padded(rows[at + 1], len(rows[at]))[-size:]
    dashes = all(mark(cell) in DIAGONAL for cell in (corner, onward)) and bool(corner) == bool(onward)
    return dashes and bool(below or corner) and (is_mark(below) or below[0].isdigit())


def _without_notes(rows: list[list[str]]) -> list[list[str]]:
    """Where the diagonal is marked, every player's row shows it, so rows below without it are notes."""
    size = len(rows)
    while (
        size > 2 and _is_heading(rows[size - 1]) and not any(map(is_result, filter(None, rows[size - 1][1:])))
    ):
        size -= 1
    marked = all(any(cell and mark(cell) in DIAGONAL for cell in row[1:]) for row in rows[:size])
    return rows[:size] if marked else rows


def _diagonal_start(rows: list[list[str]]) -> int | None:
    """The column from which the diagonal runs, marked if possible."""

    def diagonal(left: int) -> list[str]:
        return [_padded(row, left + index + 1)[left + index] for index, row in enumerate(rows)]

    starts = [left for left in range(1, _MOST_BESIDE) if all(mark(it) in DIAGONAL for it in diagonal(left))]
    starts = [left for left in starts if any(any(row[left:]) for row in rows)]
    return min(starts, key=lambda left: not all(diagonal(left)), default=None)


def _has_extras(rows: list[list[str]], left: int, header: list[str]) -> bool:
    """Columns beside the results, none of which could belong to a player whose row is missing."""
    right = left + len(rows)
    after = [any(row[right:]) for row in rows]
    beside = [left - 1] * (left > 1) + [right] * any(after)
    header = _padded(header, right + 1)
    return (
        bool(beside)
        and len(set(after)) == 1
        and not any(
            _is_players_column(rows, column, header[column], blank=column < left) for column in beside
        )
    )


def _is_players_column(rows: list[list[str]], column: int, heading: str, blank: bool = False) -> bool:
    cells = [_padded(row, column + 1)[column] for row in rows]
    if _TOTAL.fullmatch(label(heading)) or not (blank or heading or any(cells)):
        return False
    if mark(heading) == str(len(rows) + 1):
        return True
    # 2, 3 and 1½ are likelier to be totals, unless the results have them too.
    inside = {mark(cell) for row in rows for cell in row[max(1, column - len(rows)) : column]}
    doubled = any(len(it) > 1 and not is_mark(it) and is_result(it) for it in inside)
    return all(is_mark(it) or (is_result(it) and (doubled or mark(it) in inside)) for it in cells)


def _cut(rows: list[list[str]], left: int, header: list[str]) -> list[Row]:
    right = left + len(rows)
    width = max(right + 1, *map(len, rows))
    rows, labels = [_padded(row, width) for row in rows], [label(it) for it in _padded(header, width)[:width]]

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [it for it in range(width) if not left <= it < right and pattern.fullmatch(labels[it])]

    def letters(column: int) -> int:
        return sum(bool(row[column]) and not _FIGURE.fullmatch(row[column]) for row in rows)

    name = (
        headed(_NAME) or [max(range(left), key=lambda it: (letters(it), len({row[it] for row in rows})))]
    )[0]
    total = (headed(_TOTAL) or [right] * (not labels[right]))[:1]
    rating = headed(_RATING)[:1]
    return [
        Row(
            _name(row[name]),
            row[left:right],
            "".join(row[it] for it in total),
            next((int(row[it]) or None for it in rating if re.fullmatch("[0-9]{1,5}", row[it])), None),
        )
        for row in rows
    ]


def _name(cell: str) -> str:
    return one_line(without_apostrophe(cell))


def _padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def _from_words(rows: list[list[str]], header: list[str]) -> list[Row]:
    size = len(rows)
    if all(len(row) > size + 1 and _PLACE.fullmatch(row[0]) and not is_mark(row[1]) for row in rows):
        rows = [row[1:] for row in rows]
    extra = _words_after_results(rows, header)
    totals = [row[-extra] if extra else "" for row in rows]
    rows = [row[: len(row) - extra] for row in rows]
    # If every row has a result to spare, a row is missing: they are not all called “Ann 1” and “Bob 0”.
    surplus = all(len(row) > size + 1 and _is_word_result(row[-size - 1]) for row in rows)
    found = []
    for words in rows:
        start = max(1, len(words) - size)
        while start > 1 and _is_word_result(word := words[start - 1]) and (surplus or not word.isalnum()):
            start -= 1
        while start < len(words) and words[start][0].isalpha() and not _is_word_result(words[start]):
            start += 1
        found.append(Row(one_line(" ".join(words[:start])), words[start:]))
    return [replace(row, total=it) for row, it in zip(_without_stray_results(found), totals, strict=True)]


def _is_word_result(word: str) -> bool:
    return is_mark(word) or bool(read_score(word)) or (len(word) == 2 and is_result(word))


def _words_after_results(rows: list[list[str]], header: list[str]) -> int:
    size = len(rows)
    for extra in range(min(_MOST_BESIDE, min(map(len, rows), default=0) - size)):
        ends = [row[-size - extra :] for row in rows]
        if all(mark(row[index]) in DIAGONAL for index, row in enumerate(ends)):
            heading = header[-extra] if 0 < extra <= len(header) else ""
            return 0 if _is_players_column([["", *row] for row in ends], size + 1, heading) else extra
    return 0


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
