"""Text to rows of cells, as people type, paste and save tables."""

import csv
import re
from collections.abc import Iterator

from msgspec import Struct

from core.errors import Refusal

_SEPARATORS = "\t;|,"
_FENCE = re.compile(r"```(?:\w+$)?", re.MULTILINE)
_RULER = re.compile(r"[\s|:+=-]*(?:---|===)[\s|:+=-]*")


class Cells(Struct, frozen=True):
    rows: list[list[str]]  # none is wholly blank
    by_spaces: bool = False  # so no cell is blank, and a name may be spread over several


def lines(text: str) -> list[str]:
    """Those that say something. A slash option has only one, so there `|` or else `;` ends a line."""
    found = _FENCE.sub("", text).strip("`\n ").splitlines()
    if len(found) == 1:
        found = found[0].split("|" if "|" in found[0] else ";")
    return [line for line in found if line.strip() and not _RULER.fullmatch(line)]


def readings(text: str) -> Iterator[Cells]:
    """Each way to split the text, likeliest first.

    Only a format's reader can tell which is right: a comma may also be in a name, or a decimal point.
    """
    found = lines(text)
    for separator in _SEPARATORS:
        if 2 * sum(separator in line for line in found) > len(found):
            rows = (_split(line, separator) for line in found)
            yield Cells([row for row in rows if any(row)])
    words = ([word for it in line.split() if (word := it.strip(";|"))] for line in found)
    yield Cells([row for row in words if row], by_spaces=True)


def _split(line: str, separator: str) -> list[str]:
    if separator == "|":  # a Markdown table has a border
        line = re.sub(r"^\|(.*)\|$", r"\1", line.strip())
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        raise Refusal("A cell is far too long for a table of results.") from None
