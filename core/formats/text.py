"""Bytes to text, however the file was saved."""

import codecs
import re

from core import limits
from core.errors import Refusal
from core.typed import quoted

# UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
# Likeliest first.
_CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp949": "Korean",
    "cp950": "Traditional Chinese",
}
_SAMPLE_BYTES = 20_000
_USUAL_SIGNS = "½×’‘´“”„«»–—…·•°€\xa0\u3000・"
_MIXED_SCRIPTS = re.compile(
    r"[a-zA-Z][\u0370-\u1fff\u3040-\uffef]|[\u0370-\u1fff\u3040-\uffef][a-zA-Z]|[À-ÿ]{4}"
)


def check_size(data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB.")


def decode(data: bytes) -> str:
    """The text, with every line end as a line feed."""
    return decode_with_doubts(data)[0]


def decode_with_doubts(data: bytes) -> tuple[str, list[str]]:
    """Also a warning, if the encoding had to be guessed."""
    check_size(data)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"The file is not text, but {kind}. Save the table as CSV or xlsx.")
    declared = _declared_encoding(data)
    doubts: list[str] = []
    text = _decoded(data, declared or "utf-8")
    if text is None and not declared and b"\0" not in data:
        text, doubts = _guessed(data)
    if text is None or "\0" in text:
        raise Refusal("The file is not text, or it is damaged. Save it again as plain text in UTF-8.")
    # DOS programs end a file with Ctrl-Z, and files that were joined keep their marks.
    return text.removesuffix("\x1a").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"), doubts


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of each ASCII character.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if abs(even - odd) > 1:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guessed(data: bytes) -> tuple[str, list[str]]:
    from charset_normalizer import from_bytes

    # Only the words in doubt, or digits and separators would drown them.
    start = max(0, data.decode("ascii", "replace").find("\ufffd") - limits.NAME_LENGTH)
    words = re.split(rb'[\s,;"\d]+', data[start : start + _SAMPLE_BYTES])
    doubtful = [word for word in dict.fromkeys(words) if not word.isascii()][:200]
    matches = from_bytes(b" ".join(doubtful), cp_isolation=list(_CODE_PAGES), threshold=1)
    mess = {page: match.chaos for match in matches for page in match.could_be_from_charset}

    def untidiness(page: str) -> tuple[int, float]:
        return _oddities(b" ".join(doubtful).decode(page, "replace")), round(mess.get(page, 1), 1)

    # A few names are too little to tell a language by, so among equally tidy readings the likeliest wins.
    for page in sorted(_CODE_PAGES, key=untidiness)[:3]:
        if (text := _decoded(data, page)) is not None:
            break
    else:
        page, text = "cp1252", data.decode("latin-1")
    example = max((word.decode(page, "replace") for word in doubtful[:5]), key=len)
    return text, [
        f"The file is not in UTF-8, so its encoding is a guess: {_CODE_PAGES[page]} ({page}), which gives "
        f"{quoted(example)}. If names look wrong, save it as UTF-8."
    ]


def _oddities(text: str) -> int:
    """Signs that no name has, and letters of another script right beside Latin ones."""
    signs = sum(not (it.isascii() or it.isalpha() or it in _USUAL_SIGNS) for it in text)
    return signs + len(_MIXED_SCRIPTS.findall(text))
