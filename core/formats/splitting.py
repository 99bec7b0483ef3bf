"""Text to rows of cells, as people type, paste and save tables."""

import csv
import re
from collections.abc import Iterator
from functools import partial

from core import limits
from core.errors import Refusal
from core.formats.cells import GAPS, SPACES, Cells, in_row

_SEPARATORS = "\t;|,"
_FENCE = re.compile(r"^ *```(?:\w+$)?|``` *$", re.MULTILINE)
_RULER = re.compile(r"(?=.*(?:---|===))[\s|:+=-]*+")
_EXCEL_HINT = re.compile(r'^"?sep=(.)[",;\t]*$', re.IGNORECASE | re.MULTILINE)
_GAP = re.compile(r"\s{2,}")
_FIGURE = re.compile(r"(?:[-+=*?/:½–—x]|\d+(?:[.,]\d+)?)++(?: (?:[-–:]|to) [\d½]++)?")  # a number or a result
_RESULT = re.compile(r"[-+=*–x]|\d\d?[-–:]\d|\d+[wb][01+=-]|\S*½\S*|0[.,]5")
_APART = {"|": r"\|", ",": r"(?<!\d),|,(?!5\b)"}
_LONGEST_LINE, _SAMPLE = 20_000, 200


def lines(text: str) -> list[str]:
    """The text's lines, without blank ones and rulers."""
    return [line for line in _all_lines(text) if line]


def split(text: str, columns: int = 0) -> Cells:
    """The whole text decides on one separator: the one that frees the most figures and splits the most lines.

    A comma may also be in a name, or a decimal point. The table is known to have that many `columns`.
    """
    _check_size(text)
    found = _all_lines(text)
    if len(found) > limits.TABLE_ROWS:
        raise limits.too_large("rows", limits.TABLE_ROWS)
    for number, line in enumerate(found, 1):
        if len(line) > _LONGEST_LINE:
            raise in_row(number, "it is far too long for a table of players or results.")
    top, said = [line for line in found if line][:_SAMPLE], _EXCEL_HINT.search(text)
    separator = said[1] if said and said[1] in _SEPARATORS else _separator(top, columns)
    return Cells.of(_split(found, separator), separator)


def _separator(top: list[str], columns: int) -> str:
    def merit(separator: str) -> tuple[bool, int]:
        rows = [row for _, row in _split(top, separator) if len(row) > 1]
        figures = sum(bool(_FIGURE.fullmatch(cell)) for row in rows for cell in row[:_SAMPLE])
        return any(len(row) >= columns for row in rows), figures + len(rows)

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best, second, *_ = sorted(merits, key=merits.__getitem__, reverse=True)
    if not merits[best][1] or _is_typed([re.split(_APART.get(best, best), line) for line in top]):
        return GAPS if 2 * sum(GAPS in line.strip() for line in top) > len(top) else SPACES
    if merits[best] == merits[second] and not any(f"{second} " in line for line in top):
        raise Refusal(
            f"Are the cells split by “{best}” or by “{second}”? "
            f"Say which in a first line, like sep={second}".replace("“\t”", "tabs")
        )
    return best


def _is_typed(rows: list[list[str]]) -> bool:
    """Whether spaces part the cells after all, as most rows are not split, or keep results beside names."""
    header = max(rows, key=len)
    alike = sum(len(row) == len(header) for row in rows) / len(rows)
    # A title with one comma in it is no header.
    if len(header) > 1 and alike > (0.4 if header[2:] else 0.99) and not any(map(_holds_results, header)):
        return False
    free = sum(len(row) > 1 and any(_FIGURE.fullmatch(cell.strip()) for cell in row) for row in rows)
    is_whole = not free and 2 * sum(len(row) > 1 for row in rows) <= len(rows)
    return is_whole or sum(any(map(_holds_results, row)) for row in rows) > free


def _holds_results(cell: str) -> bool:
    words = cell.split()
    results = any(map(_RESULT.fullmatch, words)) or sum(map({*"01WDL"}.__contains__, words)) > 1
    return results and len(words) > 1 and any(word[:2].isalpha() for word in words)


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
