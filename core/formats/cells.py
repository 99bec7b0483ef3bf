"""A table as rows of cells."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from core.errors import Refusal

SPACES, GAPS = " ", "  "  # as separators: any run of spaces, and a run of two or more


class Cells(Struct, frozen=True):
    rows: list[list[str]]  # none is wholly blank
    numbers: list[int]  # where each row is in the file, from 1
    separator: str = ""  # with SPACES or GAPS no cell is blank; with SPACES a name may take several

    @classmethod
    def of(cls, rows: Iterable[tuple[int, list[str]]], separator: str = "") -> "Cells":
        kept = [row for row in rows if any(row[1])]
        return cls([cells for _, cells in kept], [number for number, _ in kept], separator)

    def as_words(self) -> "Cells":
        return Cells([" ".join(row).split() for row in self.rows], self.numbers, SPACES)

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
