"""What the formats of workbook share: a sheet that is not read yet, and its limits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.formats.cells import Cells, too_large

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MOST_TAGS = 8 * limits.WORKBOOK_CELLS
MOST_WORK = 4 * MOST_TAGS  # for all sheets together
FORMULA_ERRORS = "Some cells show an error, like #N/A, and are read as empty. Mend their formulas."
NO_WORKBOOK = "The file is not text or a workbook. Save the table as xlsx or CSV."
PASSWORD = "The workbook has a password. Save it without one."
_SPREADSHEET_DIGITS = 15

Rows = Iterable[Sequence[object]]


class Sheet(Struct, frozen=True):
    name: str
    work: int  # the tags or records that reading it goes through
    rows: Callable[[], Rows]  # from A1; refuses a sheet that is too large
    doubts: tuple[str, ...] = ()

    def cells(self) -> Cells:
        return Cells.of(_texts(self.rows()))


def check_extent(rows: int, columns: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise too_large("rows", limits.TABLE_ROWS)
    if columns > limits.TABLE_COLUMNS:
        raise too_large("columns", limits.TABLE_COLUMNS)


def check_cells(cells: int = 0, filled: int = 0, tags: int = 0, letters: int = 0) -> None:
    if filled > limits.WORKBOOK_CELLS:
        raise Refusal(
            f"The sheet has more filled cells than the limit of {limits.WORKBOOK_CELLS:,}. Save it as CSV."
        )
    if cells > limits.TABLE_CELLS:
        raise too_large("cells", limits.TABLE_CELLS)
    if letters > limits.FILE_BYTES:
        raise too_large("characters", limits.FILE_BYTES)
    if tags > MOST_TAGS:
        raise Refusal("The sheet has too many formatted cells to read. Save it as CSV.")


def check_sheets(count: int) -> None:
    if count > limits.WORKBOOK_SHEETS:
        raise too_large("sheets", limits.WORKBOOK_SHEETS)


def calamine(data: bytes) -> "CalamineWorkbook":
    """It lays out every sheet in full at once, and ends the process if memory runs out. Check them first."""
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_filelike(BytesIO(data))


def visible(book: "CalamineWorkbook") -> dict[int, str]:
    """The names of the sheets that show cells, by their place."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return {
        at: it.name
        for at, it in enumerate(book.sheets_metadata)
        if (it.typ, it.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    }


def _texts(rows: Rows) -> Iterator[tuple[int, list[str]]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        check_extent(number, len(row))
        cells += len(row)
        check_cells(cells)
        yield number, list(map(_text, row))


def _text(value: object) -> str:
    """A date stays a date, and a number too long to have kept its digits is shown as 1.23E+17."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.{_SPREADSHEET_DIGITS}G}"
    return "" if value is None else str(value).strip()[: 2 * limits.NOTE_LENGTH].removesuffix(" 00:00:00")
