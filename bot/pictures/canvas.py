"""A sheet as wide as a phone. Distances are in that phone's points, each drawn as several pixels."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from bot.pictures.fonts import drawable
from bot.pictures.lettering import shaped, shortened
from bot.pictures.values import Name, Tone
from core.language import Saying

WIDTH, MARGIN = 400, 10
INNER = WIDTH - 2 * MARGIN
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
PAPER, STRIPE, RULE = "#1c1e22", "#272a30", "#555b66"
INK, FAINT, ACCENT, DOWN, GOLD = "#f4f5f7", "#b4bac4", "#5fd39c", "#f2878f", "#f0c35a"
FILLS = {
    Tone.WON: "#1f6b47",
    Tone.DREW: "#515866",
    Tone.LOST: "#74333a",
    Tone.PLAIN: "#33373f",
    Tone.SELF: "#0c0d0f",
}
_SCALE = 3
_HEADER = 54
_NOTE_SIZE, _NOTE_HEIGHT = 12, 16
_STAND_IN = Saying("#N is a start number, for a name that cannot be drawn in full.")


def measure(text: str, size: float, bold: bool = False) -> float:
    return shaped(drawable(text)[0], bold).width * size


class Canvas:
    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, round(height * _SCALE)), PAPER)
        self._pen = ImageDraw.Draw(self._image)
        self._stood_in = False

    def box(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 4) -> None:
        corners = [round(edge * _SCALE) for edge in (x, y, x + width, y + height)]
        self._pen.rounded_rectangle(corners, round(radius * _SCALE), fill)

    def line(self, points: Sequence[tuple[float, float]], fill: str, width: float = 1) -> None:
        self._pen.line([(x * _SCALE, y * _SCALE) for x, y in points], fill, round(width * _SCALE), "curve")

    def shape(self, points: Sequence[tuple[float, float]], fill: str) -> None:
        self._pen.polygon([(x * _SCALE, y * _SCALE) for x, y in points], fill)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        fill: str = INK,
        bold: bool = False,
        align: float = LEFT,
    ) -> None:
        """`y` is the middle of the line."""
        lettering = shaped(drawable(text)[0], bold)
        if lettering.glyphs:
            mask = lettering.mask(size * _SCALE)
            left = x - (1 + align * lettering.width) * size
            self._image.paste(fill, (round(left * _SCALE), round((y - size) * _SCALE)), mask)

    def name(
        self,
        x: float,
        y: float,
        name: Name | str,
        size: float,
        room: float,
        fill: str = INK,
        bold: bool = False,
        keep_end: bool = False,
    ) -> None:
        """Somebody's own words, cut to the room."""
        text, whole = drawable(name.text if isinstance(name, Name) else name)
        if isinstance(name, Name) and not whole:
            self._stood_in = True
            self.text(x, y, f"#{name.number}", size, ACCENT, bold)
            taken = measure(f"#{name.number}", size, bold) + size / 3
            x, room = x + taken, room - taken
        self.text(x, y, shortened(text, room / size, bold, keep_end), size, fill, bold)

    def finish(self, title: Name | str, subtitle: str, notes: Sequence[str]) -> bytes:
        """The PNG, with a heading above and notes below."""
        header = Canvas(_HEADER)
        header.name(MARGIN, 19, title, 17, INNER, bold=True)
        header.name(MARGIN, 40, subtitle, 13, INNER, ACCENT)
        if self._stood_in or header._stood_in:
            notes = [*notes, _STAND_IN()]
        lines = [line for note in notes for line in _wrapped(note)]
        footer = Canvas(len(lines) * _NOTE_HEIGHT + MARGIN + 4)
        for place, line in enumerate(lines):
            footer.text(MARGIN, 14 + place * _NOTE_HEIGHT, line, _NOTE_SIZE, FAINT)

        parts = [canvas._image for canvas in (header, self, footer)]
        whole = Image.new("RGB", (WIDTH * _SCALE, sum(image.height for image in parts)))
        top = 0
        for part in parts:
            whole.paste(part, (0, top))
            top += part.height
        png = io.BytesIO()
        # With a palette it takes half the time to encode, and half the bytes.
        whole.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
        return png.getvalue()


def _wrapped(note: str) -> Iterator[str]:
    line, *words = note.split(" ")
    for word in words:
        if measure(f"{line} {word}", _NOTE_SIZE) > INNER:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line
