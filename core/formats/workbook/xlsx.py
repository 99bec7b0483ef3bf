"""An xlsx workbook, through openpyxl, which reads row by row and keeps what an error cell shows."""

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from core.errors import Refusal
from core.formats.workbook.sheet import (
    MOST_TAGS,
    MOST_WORK,
    Rows,
    Sheet,
    check_cells,
    check_extent,
    check_sheets,
)
from core.formats.workbook.zips import packed

BOOK = "xl/workbook.xml"
_MOST_STYLE_TAGS = 30_000
_SHEET_DATA = re.compile(rb"<(?:\w{1,20}:)?sheetData\b")
_UNSAVED_FORMULA = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<]*+</f>(?:<v ?/>|<v></v>|</c>)')
_UNSAVED = "Some formulas have no saved value, and are read as empty. Open the workbook and save it again."


def sheets(parts: dict[str, bytes]) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    check_sheets(parts[BOOK].count(b"sheetId"))
    if parts.get("xl/styles.xml", b"").count(b"<") > _MOST_STYLE_TAGS:
        raise Refusal("The workbook has too many styles to read. Save it as CSV.")
    tags = {name: part.count(b"<") for name, part in parts.items()}
    # On opening, openpyxl goes through all of a sheet that declares no size, and the text that all share.
    large = {name for name, part in parts.items() if tags[name] > MOST_TAGS and _SHEET_DATA.search(part)}
    if sum(tags[name] for name in tags.keys() - large) > MOST_WORK:
        raise Refusal("The workbook holds too much to read. Save the sheet as CSV.")
    checked = BytesIO(packed(parts | dict.fromkeys(large, b"<worksheet/>")))
    for sheet in load_workbook(checked, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            path = sheet._worksheet_path  # type: ignore[attr-defined]
            part = parts[path]
            doubts = (_UNSAVED,) if b"</f>" in part and _UNSAVED_FORMULA.search(part) else ()
            yield Sheet(sheet.title, tags[path], partial(_rows, sheet, part), doubts)


def _rows(sheet: Any, part: bytes) -> Rows:
    check_cells(filled=part.count(b"<v>") + part.count(b"<is>"), tags=part.count(b"<"))
    check_extent(sheet.max_row or 0, sheet.max_column or 0)
    sheet.reset_dimensions()  # some programs declare too small a size
    rows: Rows = sheet.iter_rows(values_only=True)
    return rows
