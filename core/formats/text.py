"""A file's bytes: read as text however they were saved, or written with notes."""

import re
from itertools import islice

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.typed import quoted

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = (*(f"cp125{page}" for page in "20147356"), "cp932", "gb18030", "cp949", "big5hkscs")
_NOT_TEXT = {
    (b"%PDF-",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"{\\rtf",): "rich text",
    (b"SQLite format 3",): "a database",
    (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf"): "a packed archive",
}
_DAMAGED = (
    "The file is not text, or it is damaged. Save it again as plain text in UTF-8, with a header row on top."
)
_WORD = re.compile(r'[^\s,;"\d]+')


class Written(Struct, frozen=True):
    data: bytes
    notes: tuple[str, ...]  # what the format could not hold


def check_size(data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB.")


def decode(data: bytes) -> str:
    """The text, with every line end as a line feed."""
    return decode_with_doubts(data)[0]


def decode_with_doubts(data: bytes, is_western: bool = False) -> tuple[str, list[str]]:
    """The text comes with a warning if the encoding is not Unicode."""
    import chardet

    check_size(data)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"The file is not text, but {kind}. Save the table as CSV or xlsx.")
    encoding = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *_CODE_PAGES[: is_western or None]],
        max_bytes=limits.FILE_BYTES,
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Refusal(_DAMAGED) from None
    if not encoding or "\0" in text:
        raise Refusal(_DAMAGED)
    # DOS programs end a file with Ctrl-Z, and files that were joined keep their byte-order marks.
    text = text.removesuffix("\x1a").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return text, [] if encoding in _UNICODE else [_doubt(text, encoding)]


def _doubt(text: str, page: str) -> str:
    doubtful = (word[0] for word in _WORD.finditer(text) if not word[0].isascii())
    example = max(islice(doubtful, 5), key=len, default="")
    return (
        f"The file is not in UTF-8, so its encoding is a guess: {page}, which gives "
        f"{quoted(example)}. If that looks wrong, save it as UTF-8."
    )
