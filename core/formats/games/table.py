"""A table that may be a list of games: its headings, and the cells below each."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from core import limits
from core.formats.cells import Cells, count_filled, padded, trimmed
from core.formats.columns import Column, label
from core.formats.games.results import find_result, is_bye, is_number
from core.formats.games.rounds import is_day, round_number, section
from core.formats.marks import is_mark, mark, read_score
from core.formats.spreadsheet import is_date

SAMPLE = 60


class Table:
    def __init__(
        self, cells: Cells, start: int, header: list[str], guess: list[str], doubt: str = ""
    ) -> None:
        self.cells = cells
        self.start = start  # the index of the first row below the header
        self.header = header[: limits.TABLE_COLUMNS]  # empty if there is none
        self.doubt = doubt  # about `guess`
        longer = (len(trimmed(row)) for row in cells.rows[start:] if len(row) > len(header))
        width = min(max(len(header), max(longer, default=0)), limits.TABLE_COLUMNS)
        self.headings = padded(header, width)[:width]
        self.labels = list(map(label, self.headings))
        self.guess = padded(guess, width)[:width]  # the role that each heading, or the shape, suggests

    def rows(self) -> Iterator[list[str]]:
        """The rows that may be games."""
        return filter(self._may_be_a_game, self.cells.rows[self.start :])

    def has(self, at: int, matches: Callable[[str], object]) -> bool:
        """Whether any game's cell in that column does. The cheaper test comes first."""
        rows = self.cells.rows[self.start :]
        return any(at < len(row) and matches(row[at]) and self._may_be_a_game(row) for row in rows)

    def _may_be_a_game(self, row: list[str]) -> bool:
        note = count_filled(row) == 1 and len(self.headings) > 1
        return not (note or self.is_header(row) or is_total(row) or section(row))

    @cached_property
    def _samples(self) -> list[list[str]]:
        columns: list[list[str]] = [[] for _ in self.headings]
        for row in self.rows():
            for column, cell in zip(columns, row, strict=False):
                if cell and len(column) < SAMPLE:
                    column.append(cell)
            if len(columns[-1]) == SAMPLE == min(map(len, columns)):
                break
        return columns

    def is_header(self, row: list[str]) -> bool:
        return row[:1] == self.header[:1] and trimmed(row) == trimmed(self.header)

    def sample(self, at: int) -> list[str]:
        """The column's first filled cells."""
        return self._samples[at]

    def holds_numbers(self, at: int) -> bool:
        """Whether at least half of its cells are single numbers, or it is still empty."""
        cells = [cell for cell in self.sample(at) if mark(cell) != "-"]
        return 2 * sum(map(is_number, cells)) >= len(cells)

    def described(self, roles: list[str]) -> tuple[Column, ...]:
        return tuple(
            Column(heading, cells[0] if cells else "", role)
            for heading, cells, role in zip(self.headings, self._samples, roles, strict=True)
        )


def is_total(row: list[str]) -> bool:
    filled = filter(None, row)
    first = next(filled)[:20].casefold().rstrip(":")
    return first in ("total", "totals", "grand total", "sum") and all(
        is_number(cell) or read_score(cell) for cell in filled
    )


def kind_of_cells(column: list[str]) -> str:
    """Most of the cells decide: r for results or dates, n for numbers, b for only 0 and 1, or t for text."""

    def kind(cell: str) -> str:
        if mark(cell) in ("0", "1"):
            return "b"
        if round_number(cell) is not None and not is_date(cell):
            return "n"
        return "r" if find_result(cell) or is_date(cell) or is_day(cell) or is_mark(cell) else "t"

    counts = Counter(kind(cell) for cell in column if not is_bye(cell))
    if 2 * counts["t"] > counts.total() or not counts:
        return "t"
    return max("rn", key=counts.__getitem__) if counts["r"] or counts["n"] else "b"
