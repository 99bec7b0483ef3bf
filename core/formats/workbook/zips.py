"""The zip archive around an xlsx or ods workbook."""

import zipfile
from collections.abc import Mapping
from io import BytesIO

from core import limits
from core.errors import Refusal
from core.formats.cells import too_large

SIGNATURE = b"PK\x03\x04"
_MOST_PARTS = 1000


def unpacked(data: bytes) -> dict[str, bytes]:
    """Its XML, by name."""
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise too_large("parts", _MOST_PARTS)
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal(
                f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB."
            )
        parts = {}
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # no spreadsheet writes the others, which unpack without a bound
            if entry.filename.endswith((".xml", ".rels", "mimetype")):
                with archive.open(entry) as stream:
                    parts[entry.filename] = stream.read(entry.file_size)  # never more than was declared
    return parts


def packed(parts: Mapping[str, bytes]) -> bytes:
    """Packed afresh, so that a library can read only what was checked."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()
