"""Finding a table's header, and what its columns are for."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from core import limits
from core.formats.cells import Cells, in_row, padded, trimmed
from core.typed import quoted

_ROWS_ABOVE = 30


class Header(Struct, frozen=True):
    at: int  # its index among the rows
    labels: list[str]
    roles: list[str]  # for each column; empty where it is of no use

    @property
    def known_roles(self) -> set[str]:
        return set(self.roles) - {""}

    def body(self, cells: Cells) -> Iterator[tuple[int, list[str]]]:
        """The rows below, as wide as the header, which may be repeated among them."""
        width, labels = len(self.roles), trimmed(self.labels)
        for number, row in cells.numbered(self.at + 1):
            if any(row[width:]):
                raise in_row(
                    number,
                    f"it has more cells than the table has columns, up to {quoted(trimmed(row)[-1])}. "
                    "Give that column a heading, or put quotation marks around a cell with a comma in it.",
                )
            if not labels or row[: len(labels)] != labels:
                yield number, padded(row, width)


def label(cell: str) -> str:
    """Keep only the letters and digits, without a remark in brackets."""
    return re.sub(r"\(\D{2,}\)|[\W_]", "", cell[: limits.NAME_LENGTH].casefold())


def headers(cells: Cells, patterns: Mapping[str, str]) -> list[Header]:
    """The top rows as headers, the one with the most known headings first."""
    known = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in patterns.items()))
    found = []
    for at, row in enumerate(cells.rows[:_ROWS_ABOVE]):
        matches = (known.fullmatch(label(cell)) for cell in row[: limits.TABLE_COLUMNS])
        found.append(Header(at, row, [(match and match.lastgroup) or "" for match in matches]))
    return sorted(found, key=lambda header: -len(header.known_roles))
