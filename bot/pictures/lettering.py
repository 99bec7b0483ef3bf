"""A line of text as pixels.

HarfBuzz shapes and draws it. Pillow has no font fallback, and garbles Arabic or Hindi on a host without
the FriBiDi library.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import Image
from wcwidth import iter_graphemes

from bot.pictures import fonts

# A letter's kind: Left to right, Right to left, Digit, Separator of digits, Bracket, or else Neutral.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "S", "ES": "S"}
_RIGHT_TO_LEFT = re.compile(r"^[^LR]*R.*|R(?:[^LB]*[RD])?")
_ISLAND = re.compile(r"L(?:[^RB]*[LD])?|D(?:S?D)*")


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float
    y: float


class Lettering(NamedTuple):
    """Distances are in ems."""

    glyphs: list[Glyph]
    width: float

    def mask(self, size: float) -> Image.Image:
        """Two ems high, with the middle of a capital at half height and an em to spare at each end."""
        width, height = round((self.width + 2) * size), round(2 * size)
        raster = hb.RasterDraw()
        raster.extents = hb.RasterExtents(0, 0, width, height, 0)
        baseline = round(1.36 * size)
        for font, glyph, x, y in self.glyphs:
            scale = size / font.face.upem
            raster.transform = (scale, 0, 0, -scale, (x + 1) * size, baseline - y * size)
            raster.draw_glyph(font, glyph)
        image = raster.render()
        return Image.frombytes("L", (width, height), image.buffer, "raw", "L", image.extents.stride)


@lru_cache(maxsize=512)
def shaped(text: str, bold: bool) -> Lettering:
    """The text must be `fonts.drawable`."""
    glyphs, x = [], 0.0
    for face, run, backwards in runs(text):
        font, buffer = fonts.font(face, bold), hb.Buffer()
        buffer.add_str(run)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if backwards else "ltr"
        hb.shape(font, buffer)
        em = font.face.upem
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(font, info.codepoint, x + place.x_offset / em, place.y_offset / em))
            x += place.x_advance / em
    return Lettering(glyphs, x)


def shortened(text: str, ems: float, bold: bool, keep_end: bool = False) -> str:
    letters = list(iter_graphemes(text))
    letters, end = (letters[:-4], "".join(letters[-4:])) if keep_end else (letters, "")
    while letters and shaped(text, bold).width > ems:
        letters.pop()
        text = f"{''.join(letters).rstrip()}…{end}"
    return text


def runs(text: str) -> Iterator[tuple[int, str, bool]]:
    """From left to right, each stretch of one face and one direction, and whether it reads backwards."""
    letters = list(iter_graphemes(text))
    faces = list(accumulate(letters, lambda face, letter: fonts.face_for(letter, face) or 0, initial=0))[1:]
    for (face, backwards), run in groupby(_in_view_order(letters), lambda pair: (faces[pair[0]], pair[1])):
        yield face, "".join(letters[place] for place, _ in sorted(run)), backwards


def _in_view_order(letters: list[str]) -> list[tuple[int, bool]]:
    """As much of Unicode's bidirectional algorithm as a name needs, which has no direction marks."""
    kinds = "".join(
        "B" if unicodedata.mirrored(letter[0]) else _KINDS.get(unicodedata.bidirectional(letter[0]), "N")
        for letter in letters
    )
    order = [(place, False) for place in range(len(letters))]
    for stretch in _RIGHT_TO_LEFT.finditer(kinds):
        start, end = stretch.span()
        order[start:end] = [(place, True) for place in range(start, end)]
        for island in _ISLAND.finditer(kinds, start, end):
            order[slice(*island.span())] = [(place, False) for place in reversed(range(*island.span()))]
        order[start:end] = reversed(order[start:end])
    return order
