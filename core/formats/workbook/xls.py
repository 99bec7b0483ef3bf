"""An xls workbook. calamine is given one sheet at a time, once the places of its cells are checked.

The records are those of Microsoft's [MS-XLS].
"""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from struct import pack_into, unpack_from

from core.errors import Refusal
from core.formats.workbook.sheet import (
    FORMULA_ERRORS,
    MOST_TAGS,
    Rows,
    Sheet,
    calamine,
    check_cells,
    check_extent,
    check_sheets,
    visible,
)

SIGNATURE = b"\xd0\xcf\x11\xe0"
_EOF, _FILE_PASS, _BOUND_SHEET, _DIMENSIONS, _UNKNOWN = 0x0A, 0x2F, 0x85, 0x200, 0xFFFF
_FORMULA, _MUL_RK, _BOOL_ERR = 0x06, 0xBD, 0x205
_CELLS = {
    _FORMULA,
    _MUL_RK,
    _BOOL_ERR,
    0xD6,
    0xFD,
    0x203,
    0x204,
    0x27E,
}  # RString, LabelSst, Number, Label, RK
_PASSWORD = "The workbook has a password. Save it without one."


def sheets(data: bytes) -> Iterator[Sheet]:
    book = _Book(data)
    for at, name in visible(calamine(book.with_only(None))).items():
        records = _records(book.stream, book.start_of(at))
        doubts = (FORMULA_ERRORS,) * any(_is_error(book.stream, *it) for it in records)
        yield Sheet(name, len(records), partial(book.rows, at), doubts)


class _Book:
    def __init__(self, data: bytes) -> None:
        from olefile import OleFileIO

        self.data = data
        # olefile believes the sizes that a file states: of its sectors, its tables and its streams.
        shift, tables, small_tables = unpack_from("<H12xI16xI", data, 30)
        if shift not in (9, 12) or max(tables, small_tables) << shift > len(data) // 8 + 4096:
            raise ValueError
        file = OleFileIO(BytesIO(data))
        if file.exists("EncryptedPackage"):
            raise Refusal(_PASSWORD)
        self.name = next(filter(file.exists, ("Workbook", "Book")), "")
        if not self.name:
            raise Refusal("The file is not text or a workbook. Save the table as xlsx or CSV.")
        if max(file.root.size, file.get_size(self.name)) > len(data):
            raise ValueError
        self.stream: bytes = file.openstream(self.name).read()
        shared = _records(self.stream, 0)
        if any(kind == _FILE_PASS for kind, _, _ in shared):
            raise Refusal(_PASSWORD)
        self.pointers = [at for kind, at, _ in shared if kind == _BOUND_SHEET]
        check_sheets(len(self.pointers))
        self.end = shared[-1][1] - 4
        if shared[-1][0] != _EOF:
            raise ValueError

    def start_of(self, sheet: int) -> int:
        return int(unpack_from("<I", self.stream, self.pointers[sheet])[0])

    def rows(self, sheet: int) -> Rows:
        records = _records(self.stream, self.start_of(sheet))
        height = width = filled = 0
        for kind, at, size in records:
            if kind in _CELLS:
                row, column = unpack_from("<HH", self.stream, at)
                count = (size - 6) // 6 if kind == _MUL_RK else 1
                height, width, filled = max(height, row + 1), max(width, column + count), filled + count
        check_extent(height, width)
        check_cells(height * width, filled, len(records))
        return calamine(self.with_only(sheet)).get_sheet_by_index(sheet).to_python(skip_empty_area=False)

    def with_only(self, sheet: int | None) -> bytes:
        """The file, with every other sheet starting at an end."""
        from olefile import OleFileIO

        stream, data = bytearray(self.stream), BytesIO(self.data)
        for place, pointer in enumerate(self.pointers):
            if place != sheet:
                pack_into("<I", stream, pointer, self.end)
                continue
            for kind, at, _ in _records(self.stream, self.start_of(place)):
                if kind == _DIMENSIONS:  # calamine would reserve what it declares
                    pack_into("<H", stream, at - 4, _UNKNOWN)
        OleFileIO(data, write_mode=True).write_stream(self.name, bytes(stream))
        return data.getvalue()


def _records(stream: bytes, at: int) -> list[tuple[int, int, int]]:
    """The kind, place and size of each, to the next end or until they are too many."""
    found = []
    for _ in range(MOST_TAGS + 1):
        kind, size = unpack_from("<HH", stream, at)
        found.append((kind, at + 4, size))
        if kind == _EOF:
            break
        at += 4 + size
    return found


def _is_error(stream: bytes, kind: int, at: int, _size: int) -> bool:
    if kind == _FORMULA:
        return stream[at + 6] == 2 and stream[at + 12 : at + 14] == b"\xff\xff"
    return kind == _BOOL_ERR and stream[at + 7] == 1
