"""An xlsx workbook to rows of cells. Its size is checked before openpyxl, which is slow, sees it."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO

from core import limits
from core.errors import Refusal
from core.formats.cells import Cells, too_large

_MOST_PARTS = 1000
_MOST_TAGS = 8 * limits.WORKBOOK_CELLS
_MOST_STYLE_TAGS = 30_000
_UNSAVED_FORMULA = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<]*+</f>(?:<v ?/>|<v></v>|</c>)')
_SPREADSHEET_DIGITS = 15


def read_sheets(data: bytes) -> tuple[dict[str, Cells], list[str]]:
    """The visible sheets that hold something, by name, and warnings."""
    try:
        parts = _unpacked(data)
        with warnings.catch_warnings(action="ignore"):  # openpyxl's are about styles and extensions
            sheets = dict(_sheets(parts))
    except Refusal:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each raise many kinds
        raise Refusal("The workbook is damaged. Save it again, as xlsx or CSV.") from None
    unsaved = any(_UNSAVED_FORMULA.search(part) for part in parts.values() if b"</f>" in part)
    doubt = "Some formulas have no saved value, and are read as empty. Open the workbook and save it again."
    return sheets, [doubt] * unsaved


def _unpacked(data: bytes) -> dict[str, bytes]:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise too_large("parts", _MOST_PARTS)
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("The file is not text or an xlsx workbook. Save the table as xlsx or CSV.")
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal(
                f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB."
            )
        parts = {}
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # no spreadsheet writes the others, which unpack without a bound
            if entry.filename.endswith((".xml", ".rels")):
                with archive.open(entry) as stream:
                    parts[entry.filename] = stream.read(entry.file_size)  # never more than was declared
    _check_content(parts)
    return parts


def _check_content(parts: dict[str, bytes]) -> None:
    def count(*starts: bytes) -> int:
        return sum(part.count(start) for part in parts.values() for start in starts)

    if count(b"<v>", b"<is>") > limits.WORKBOOK_CELLS:
        raise Refusal(
            f"The workbook has more filled cells than the limit of {limits.WORKBOOK_CELLS:,}. Save it as CSV."
        )
    if count(b"<") > _MOST_TAGS:
        raise Refusal("The workbook has too many formatted cells to read. Save it as CSV.")
    if parts.get("xl/styles.xml", b"").count(b"<") > _MOST_STYLE_TAGS:
        raise Refusal("The workbook has too many styles to read. Save it as CSV.")
    if parts["xl/workbook.xml"].count(b"sheetId") > limits.WORKBOOK_SHEETS:
        raise too_large("sheets", limits.WORKBOOK_SHEETS)


def _sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, Cells]]:
    from openpyxl import load_workbook

    # Packed afresh, so that openpyxl can read only what was checked.
    checked = BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    for sheet in load_workbook(checked, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            _check_extent(sheet.max_row or 0, sheet.max_column or 0)
            sheet.reset_dimensions()  # some programs declare too small a size
            if (cells := Cells.of(_rows(sheet.iter_rows(values_only=True)))).rows:
                yield sheet.title, cells


def _rows(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        _check_extent(number, len(row))
        if (cells := cells + len(row)) > limits.TABLE_CELLS:
            raise too_large("cells", limits.TABLE_CELLS)
        yield number, list(map(_text, row))


def _check_extent(rows: int, columns: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise too_large("rows", limits.TABLE_ROWS)
    if columns > limits.TABLE_COLUMNS:
        raise too_large("columns", limits.TABLE_COLUMNS)


def _text(value: object) -> str:
    """A date stays a date, and a number too long to have kept its digits is shown as 1.23E+17."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.{_SPREADSHEET_DIGITS}G}"
    return "" if value is None else str(value).strip()[: 2 * limits.NOTE_LENGTH].removesuffix(" 00:00:00")
