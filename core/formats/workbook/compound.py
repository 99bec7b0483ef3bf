"""The compound file around an xls workbook, as in Microsoft's [MS-CFB]."""

from io import BytesIO
from struct import pack, unpack_from

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SECTOR = 4096
_TABLE, _END, _FREE = -3, -2, -1


def unpacked(data: bytes, names: tuple[str, ...]) -> dict[str, bytes]:
    """Those of these streams that it has."""
    from olefile import OleFileIO

    # olefile believes the sizes that a file states: of its sectors, its tables and its streams.
    shift, tables, small_tables = unpack_from("<H12xI16xI", data, 30)
    if shift not in (9, 12) or max(tables, small_tables) << shift > len(data) // 8 + _SECTOR:
        raise ValueError
    file = OleFileIO(BytesIO(data))
    found = list(filter(file.exists, names))
    if max([file.root.size, *map(file.get_size, found)]) > len(data):
        raise ValueError
    return {name: file.openstream(name).read() for name in found}


def packed(workbook: bytes) -> bytes:
    """Packed afresh, so that calamine can read only what was checked. olefile cannot make a file."""
    sectors = len(workbook) // _SECTOR + 1
    tables = sectors // 1000 + 1
    # Sector 0 is the directory; then come the stream and the table that chains its sectors.
    chain = [_END, *range(2, sectors + 1), _END, *[_TABLE] * tables]
    places = range(sectors + 1, sectors + 1 + tables)
    header = SIGNATURE + pack(
        "<16x5H6x9i", 0x3E, 4, 0xFFFE, 12, 6, 1, tables, 0, 0, _SECTOR, _END, 0, _END, 0
    )
    directory = _entry("Root Entry", 5, 1, _END, 0) + _entry("Workbook", 2, _FREE, 1, sectors * _SECTOR)
    return (
        (header + _numbers([*places], 109)).ljust(_SECTOR, b"\0")
        + directory.ljust(_SECTOR, b"\0")
        + workbook.ljust(sectors * _SECTOR, b"\0")
        + _numbers(chain, tables * _SECTOR // 4)
    )


def _entry(name: str, kind: int, child: int, start: int, size: int) -> bytes:
    title = name.encode("utf-16-le")
    return pack("<64sHBB3i36xiQ", title, len(title) + 2, kind, 1, _FREE, _FREE, child, start, size)


def _numbers(numbers: list[int], room: int) -> bytes:
    return pack(f"<{room}i", *numbers, *[_FREE] * (room - len(numbers)))
