"""Bytes to text, however the file was saved."""

import codecs

from core import limits
from core.errors import Refusal

# UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """The text, with every line end as a line feed."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # DOS programs end a file with Ctrl-Z.
            return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("The file is not text, or it is damaged. Save it again as plain text in UTF-8.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows in the zero byte of each ASCII character.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if even != odd:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252", "latin-1")
