"""Text to rows of cells, as people type, paste and save tables."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct

from core import limits
from core.errors import Refusal

SPACES, GAPS = " ", "  "  # as separators: any run of spaces, and a run of two or more
_SEPARATORS = "\t;|,"
_FENCE = re.compile(r"^ *```(?:\w+$)?|``` *$", re.MULTILINE)
_RULER = re.compile(r"(?=.*(?:---|===))[\s|:+=-]*+")
_EXCEL_HINT = re.compile(r'"?sep=.[",;\t]*', re.IGNORECASE)
_GAP = re.compile(r"\s{2,}")
_LONGEST_LINE = 20_000


class Cells(Struct, frozen=True):
    rows: list[list[str]]  # none is wholly blank
    numbers: list[int]  # where each row is in the file, from 1
    separator: str = ""  # with SPACES or GAPS no cell is blank; with SPACES a name may take several

    @classmethod
    def of(cls, rows: Iterable[tuple[int, list[str]]], separator: str = "") -> "Cells":
        kept = [row for row in rows if any(row[1])]
        return cls([cells for _, cells in kept], [number for number, _ in kept], separator)

    def numbered(self, start: int = 0) -> Iterator[tuple[int, list[str]]]:
        return zip(self.numbers[start:], self.rows[start:], strict=True)


def padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def trimmed(row: list[str]) -> list[str]:
    """The row without the blank cells at its end."""
    return row[: max((place for place, cell in enumerate(row, 1) if cell), default=0)]


def cell_at(row: list[str], at: int) -> str:
    """Blank past the end of the row."""
    return row[at] if at < len(row) else ""


def count_filled(row: list[str]) -> int:
    return len(row) - row.count("")


def in_row(number: int, problem: str | Refusal) -> Refusal:
    return Refusal(f"Row {number}: {problem}")


def lines(text: str) -> list[str]:
    """The text's lines, without blank ones and rulers."""
    return [line for line in _all_lines(text) if line]


def readings(text: str) -> list[Cells]:
    """Each way to split the text, likeliest first.

    Only a format's reader can tell which is right: a comma may also be in a name, or a decimal point.
    """
    _check_size(text)
    found = _all_lines(text)
    if len(found) > limits.TABLE_ROWS:
        raise limits.too_large("rows", limits.TABLE_ROWS)
    for number, line in enumerate(found, 1):
        if len(line) > _LONGEST_LINE:
            raise in_row(number, "it is far too long for a table of players or results.")
    top = [line for line in found if line][:200]
    shares = {
        separator: sum(separator in line.strip(" ") for line in top) for separator in (*_SEPARATORS, GAPS)
    }
    common = [separator for separator, share in shares.items() if 2 * share > len(top)]
    # Titles and notes can outnumber the rows of a short table.
    rare = [separator for separator in _SEPARATORS if shares[separator] and separator not in common]
    return [Cells.of(_split(found, separator), separator) for separator in (*common, SPACES, *rare)]


def _check_size(text: str) -> None:
    if text.count("\n") > limits.TABLE_ROWS:
        raise limits.too_large("rows", limits.TABLE_ROWS)
    words = len(text.split(maxsplit=limits.TABLE_CELLS))
    if max(words, sum(map(text.count, _SEPARATORS))) > limits.TABLE_CELLS:
        raise limits.too_large("cells", limits.TABLE_CELLS)


def _all_lines(text: str) -> list[str]:
    """Blank lines and rulers are left empty. A slash option has one line, so `|` or else `;` ends a row."""
    text = _FENCE.sub("", text) if "```" in text else text
    found = text.rstrip("\n ").split("\n")
    if "\n" not in (line := text.strip("`\n ")):
        found = line.split("|" if "|" in line else ";")
    return [
        "" if line.isspace() or _RULER.fullmatch(line) or _EXCEL_HINT.fullmatch(line) else line
        for line in found
    ]


def _split(found: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == SPACES:
        return enumerate(
            ([word for piece in line.split() if (word := piece.strip(";|"))] for line in found), 1
        )
    if separator == GAPS:
        return enumerate((_GAP.split(line.strip()) for line in found), 1)
    if separator == "|":  # a Markdown table has a border
        found = [line[1:-1] if line[:1] == line[-1:] == "|" else line for line in map(str.strip, found)]
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader((line.rstrip(" ") + "\n" for line in found), strict=True))
    except csv.Error:
        # A quotation mark that is never closed must not swallow the rows below it.
        rows = [next(reader([line])) for line in found]
    return enumerate((list(map(str.strip, row)) for row in rows), 1)
