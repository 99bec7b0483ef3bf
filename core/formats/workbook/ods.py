"""An ods workbook. calamine is given one sheet at a time, once its repeats are counted."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers.expat import ParserCreate

from core import limits
from core.errors import Refusal
from core.formats.workbook.sheet import (
    FORMULA_ERRORS,
    MOST_TAGS,
    PASSWORD,
    Rows,
    Sheet,
    calamine,
    check_cells,
    check_extent,
    check_sheets,
    visible,
)
from core.formats.workbook.zips import packed

MIMETYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_START = re.compile(rb"""(<table:table\s(?:[^<>"'/]|"[^<"]*+"|'[^<']*+')*+)(/?)>""")
_END = b"</table:table>"
_ROW = "table:table-row"


def sheets(parts: dict[str, bytes]) -> Iterator[Sheet]:
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Refusal(PASSWORD)
    styles, *tables = _START.split(parts["content.xml"], maxsplit=limits.WORKBOOK_SHEETS + 1)
    starts, self_closed, bodies = tables[::3], tables[1::3], tables[2::3]
    check_sheets(len(starts))
    if styles.count(b"<") > MOST_TAGS or b"<table:table-row" in styles:
        raise ValueError
    # A sheet's style says whether it is hidden.
    outline = styles + b"".join(start + b">" + _END for start in starts)
    ending = b"</office:spreadsheet></office:body></office:document-content>"
    for at, name in visible(calamine(_workbook(outline + ending))).items():
        body = b"" if self_closed[at] else bodies[at].partition(_END)[0]
        doubts = (FORMULA_ERRORS,) if b'value-type="error"' in body else ()
        yield Sheet(name, body.count(b"<"), partial(_rows, body), doubts)


def _workbook(content: bytes) -> bytes:
    return packed({"mimetype": MIMETYPE, "META-INF/manifest.xml": b"<manifest/>", "content.xml": content})


def _rows(body: bytes) -> Rows:
    check_cells(tags=body.count(b"<") // 2)  # a cell takes twice the tags that it does in xlsx
    # Without namespaces, as calamine reads it. Inside an element, no entity can be declared.
    tree, parser = TreeBuilder(), ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = tree.data
    parser.Parse(b"<rows>" + body + b"</rows>", True)
    table = Element("table:table", {"table:name": "Sheet"})
    table.extend(_checked(tree.close()))
    return calamine(_workbook(tostring(table))).get_sheet_by_index(0).to_python(skip_empty_area=False)


def _checked(sheet: Element) -> list[Element]:
    """The rows, without the empty cells and rows that run on to the sheet's edge."""
    rows = list(sheet.iter(_ROW))
    for spaces in sheet.iter("text:s"):
        spaces.attrib.clear()  # a run of any length is one
    kept = down = width = filled = letters = 0
    for number, row in enumerate(rows, 1):
        if len(list(row.iter(_ROW))) > 1:
            raise ValueError
        while len(row) and not _is_filled(row[-1]):
            del row[-1]
        times = _repeats(row, "rows")
        down += times
        if len(row):
            kept, width = number, max(width, sum(_repeats(cell, "columns") for cell in row))
            for cell in filter(_is_filled, row):
                copies = times * _repeats(cell, "columns")
                filled += copies
                letters += copies * sum(map(len, (*cell.itertext(), *cell.attrib.values())))
            check_extent(down, width)
            check_cells(down * width, filled, letters=letters)
    return rows[:kept]


def _is_filled(cell: Element) -> bool:
    return len(cell) > 0 or any(it.startswith(("office:", "table:formula")) for it in cell.attrib)


def _repeats(element: Element, of: str) -> int:
    return max(1, int(element.get(f"table:number-{of}-repeated", 1)))
