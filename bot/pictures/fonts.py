"""The Noto fonts that come with the install, and which of them draws what."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

import uharfbuzz as hb  # type: ignore[import-untyped]
from wcwidth import iter_graphemes

_FIRST = ("NotoSans[wght].ttf", "NotoEmoji[wght].ttf")
_SANS, _EMOJI = 0, 1  # their places among the faces
_AS_EMOJI = "\ufe0f"
_INVISIBLE = re.compile("[\u200b-\u200f\ufe00-\ufe0f\U000e0000-\U000e01ef]")
_PILE_OF_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")


@cache
def _faces() -> list[hb.Face]:
    paths = [
        path
        for package in ("manimgx_fonts", "manimgx_fonts_cjk")
        for path in sorted(files(package).iterdir(), key=str)
        if path.name.endswith((".ttf", ".ttc")) and "Italic" not in path.name
    ]
    paths.sort(key=lambda path: _FIRST.index(path.name) if path.name in _FIRST else len(_FIRST))
    return [hb.Face(hb.Blob.from_file_path(str(path))) for path in paths]


@cache
def font(face: int, bold: bool) -> hb.Font:
    made = hb.Font(_faces()[face])
    made.set_variations({"wght": 650 if bold else 430})
    return made


def face_for(letter: str, previous: int = _SANS) -> int | None:
    """Scripts share some signs, so the previous letter's face is tried first."""
    likely = _SANS if letter.isascii() else previous
    if _AS_EMOJI in letter:
        likely = _EMOJI
    needed = [ord(character) for character in _INVISIBLE.sub("", letter)]
    faces = (likely, *range(len(_faces())))
    return next((face for face in faces if all(map(font(face, False).get_nominal_glyph, needed))), None)


@lru_cache(maxsize=512)
def drawable(text: str) -> tuple[str, bool]:
    """What the fonts can draw of it, and whether that is every letter."""
    letters = list(_plainest(_PILE_OF_ACCENTS.sub(r"\1", text)))
    kept = " ".join("".join(filter(None, letters)).split())
    return kept, None not in letters and bool(_INVISIBLE.sub("", kept))


def _plainest(text: str) -> Iterator[str | None]:
    """A decorated letter, like a mathematical script A, falls back to the plain one."""
    for letter in iter_graphemes(text):
        plain = unicodedata.normalize("NFKC", letter)
        yield next((form for form in (letter, plain, plain[0]) if face_for(form) is not None), None)
