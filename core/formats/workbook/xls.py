"""An xls workbook. calamine is given one sheet at a time, once the places of its cells are checked.

The records are those of Microsoft's [MS-XLS].
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, dropwhile, takewhile
from struct import pack_into, unpack_from

from core.errors import Refusal
from core.formats.workbook import compound
from core.formats.workbook.sheet import (
    FORMULA_ERRORS,
    MOST_TAGS,
    NO_WORKBOOK,
    PASSWORD,
    Rows,
    Sheet,
    calamine,
    check_cells,
    check_extent,
    check_sheets,
    visible,
)

_EOF, _FILE_PASS, _BOUND_SHEET, _DIMENSIONS, _UNKNOWN = 0x0A, 0x2F, 0x85, 0x200, 0xFFFF
_TEXTS, _CONTINUE = 0xFC, 0x3C
_FORMULA, _MUL_RK, _BOOL_ERR = 0x06, 0xBD, 0x205
_RICH_TEXT, _SHARED_TEXT, _NUMBER, _LABEL, _RK = 0xD6, 0xFD, 0x203, 0x204, 0x27E
_CELLS = {_FORMULA, _MUL_RK, _BOOL_ERR, _RICH_TEXT, _SHARED_TEXT, _NUMBER, _LABEL, _RK}


def sheets(data: bytes) -> Iterator[Sheet]:
    book = _Book(data)
    for place, name in visible(calamine(book.with_only(None))).items():
        records = _records(book.stream, book.start_of(place))
        doubts = (FORMULA_ERRORS,) if any(_is_error(book.stream, kind, at) for kind, at, _ in records) else ()
        yield Sheet(name, len(records), partial(book.rows, place), doubts)


class _Book:
    def __init__(self, data: bytes) -> None:
        streams = compound.unpacked(data, ("Workbook", "Book", "EncryptedPackage"))
        if "EncryptedPackage" in streams:
            raise Refusal(PASSWORD)
        if not streams:
            raise Refusal(NO_WORKBOOK)
        self.stream = next(iter(streams.values()))
        shared = _records(self.stream, 0)
        if any(kind == _FILE_PASS for kind, _, _ in shared):
            raise Refusal(PASSWORD)
        self.pointers = [at for kind, at, _ in shared if kind == _BOUND_SHEET]
        check_sheets(len(self.pointers))
        self.lengths = dict(enumerate(_text_lengths(self.stream, shared)))
        self.end = shared[-1][1] - 4
        if shared[-1][0] != _EOF:
            raise ValueError

    def start_of(self, sheet: int) -> int:
        return int(unpack_from("<I", self.stream, self.pointers[sheet])[0])

    def rows(self, sheet: int) -> Rows:
        records = _records(self.stream, self.start_of(sheet))
        height = width = filled = letters = 0
        for kind, at, size in records:
            if kind in _CELLS:
                row, column = unpack_from("<HH", self.stream, at)
                count = (size - 6) // 6 if kind == _MUL_RK else 1
                height, width, filled = max(height, row + 1), max(width, column + count), filled + count
            if kind == _SHARED_TEXT:  # each cell gets a copy
                letters += self.lengths.get(unpack_from("<I", self.stream, at + 6)[0], 0)
        check_extent(height, width)
        check_cells(height * width, filled, len(records), letters)
        return calamine(self.with_only(sheet)).get_sheet_by_index(sheet).to_python(skip_empty_area=False)

    def with_only(self, sheet: int | None) -> bytes:
        """The file, with every other sheet emptied by pointing it at an end-of-file record."""
        stream = bytearray(self.stream)
        for place, pointer in enumerate(self.pointers):
            if place != sheet:
                pack_into("<I", stream, pointer, self.end)
                continue
            for kind, at, _ in _records(self.stream, self.start_of(place)):
                if kind == _DIMENSIONS:  # calamine would reserve what it declares
                    pack_into("<H", stream, at - 4, _UNKNOWN)
        return compound.packed(bytes(stream))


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


def _text_lengths(stream: bytes, records: list[tuple[int, int, int]]) -> Iterator[int]:
    """Of the texts that all sheets share. One that runs on into the next record says again how wide it is."""
    onward = dropwhile(lambda it: it[0] != _TEXTS, records)
    parts = [
        stream[at : at + size] for _, at, size in takewhile(lambda it: it[0] in (_TEXTS, _CONTINUE), onward)
    ]
    table, ends, at = b"".join(parts), list(accumulate(map(len, parts))), 8
    while at + 3 <= len(table):
        left, flags = unpack_from("<HB", table, at)
        yield left
        runs, phonetics = (2 if flags & 8 else 0), (4 if flags & 4 else 0)
        at += 3 + runs + phonetics
        extra = 4 * int.from_bytes(table[at - phonetics - runs : at - phonetics], "little")
        extra += int.from_bytes(table[at - phonetics : at], "little")
        width = 2 if flags & 1 else 1  # bytes a character
        end = ends[bisect_left(ends, at)]
        while left * width > end - at:
            left -= (end - at) // width
            width, at = 2 if table[end] & 1 else 1, end + 1
            end = ends[bisect_left(ends, at)]
        at += left * width + extra


def _is_error(stream: bytes, kind: int, at: int) -> bool:
    if kind == _FORMULA:
        return stream[at + 6] == 2 and stream[at + 12 : at + 14] == b"\xff\xff"
    return kind == _BOOL_ERR and stream[at + 7] == 1
