"""An xlsx, xls or ods workbook to rows of cells. Each sheet's size is checked before a library reads it."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from core.errors import Refusal
from core.formats.cells import Cells
from core.formats.workbook import compound, ods, xls, xlsx, zips
from core.formats.workbook.sheet import MOST_TAGS, MOST_WORK, NO_WORKBOOK, Sheet

SIGNATURES = (zips.SIGNATURE, compound.SIGNATURE)


def sheets_of(data: bytes) -> list[Sheet]:
    """The visible ones, in order."""
    with _library():
        if data.startswith(compound.SIGNATURE):
            return list(xls.sheets(data))
        parts = zips.unpacked(data)
        if xlsx.BOOK in parts:
            return list(xlsx.sheets(parts))
        if parts.get("mimetype", b"").startswith(ods.MIMETYPE):
            return list(ods.sheets(parts))
    raise Refusal(NO_WORKBOOK)


def read_sheets(sheets: Iterable[Sheet]) -> dict[str, Cells | Refusal]:
    """By name, the cells or why they are not read. The small ones go first, so none is crowded out."""
    found: dict[str, Cells | Refusal] = {}
    work = 0
    for sheet in sorted(sheets, key=lambda it: it.work):
        work += min(sheet.work, MOST_TAGS)
        try:
            if work > MOST_WORK:
                raise Refusal("The sheets are too large to read them all. Choose one.")
            with _library():
                found[sheet.name] = sheet.cells()
        except Refusal as refusal:
            found[sheet.name] = refusal
    return found


@contextmanager
def _library() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's are about styles and extensions
            yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # each library raises many kinds, and a panic in Rust is no Exception
        raise Refusal("The workbook is damaged. Save it again, as xlsx or CSV.") from None
