"""A wall chart or a grid. What does not fit beside a name goes under it, so the type never shrinks."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bot.pictures.canvas import (
    ACCENT,
    CENTRE,
    FAINT,
    FILLS,
    INK,
    INNER,
    MARGIN,
    RIGHT,
    RULE,
    STRIPE,
    WIDTH,
    Canvas,
    measure,
)
from bot.pictures.values import Chart, Line, Mark, Tone

_SIZE, _SMALL = 14, 12
_BAND, _HEAD_BAND, _PADDING = 20, 17, 4
_NAME_ROOM = 104  # the least that a long name is left
_WIDEST_CELL = 64
_RULE_ROOM = 10
_KEY_COLUMNS, _KEY_BAND, _KEY_MARK = 3, 24, 36


class Place(NamedTuple):
    x: float
    band: int


class Layout:
    def __init__(self, chart: Chart) -> None:
        self.name_x = MARGIN + max(measure(str(it.number), _SIZE) for it in chart.lines) + 8
        right = WIDTH - MARGIN
        widths = [
            10
            + max(measure(head, _SMALL, True), *(measure(it.figures[n], _SIZE, True) for it in chart.lines))
            for n, head in enumerate(chart.figure_heads)
        ]
        self.figures = _flow(widths, right - self.name_x - _NAME_ROOM)
        self.bands = self.figures[-1].band + 1
        names_end = self.figures[0].x - widths[0]

        count = max(1, len(chart.cell_heads))
        needed = max((_needs(cell) for it in chart.lines for cell in it.cells), default=0)
        self.cell_width = max(needed, 24)
        longest = max(measure(it.name.text, _SIZE) for it in chart.lines)
        beside = names_end - count * self.cell_width
        if beside - self.name_x >= min(max(longest, 40) + 6, _NAME_ROOM) or not chart.cell_heads:
            self.cells, names_end = Place(beside, 0), beside
        else:
            indent = self.name_x if count * self.cell_width <= right - self.name_x else MARGIN
            self.cell_width = min((right - indent) / count, max(needed, _WIDEST_CELL))
            self.cells = Place(indent, self.bands)
            self.bands += 1
        self.name_room = names_end - self.name_x - 2


def _flow(widths: Sequence[float], first_room: float) -> list[Place]:
    """The right edge of each column, in as many bands as it takes."""
    bands: list[list[float]] = [[]]
    for width in widths:
        if bands[-1] and sum(bands[-1]) + width > (INNER if len(bands) > 1 else first_room):
            bands.append([])
        bands[-1].append(width)
    return [
        Place(WIDTH - MARGIN - sum(band[place + 1 :]), number)
        for number, band in enumerate(bands)
        for place in range(len(band))
    ]


def _needs(cell: Sequence[Mark]) -> float:
    return len(cell) * (max(map(_width, cell), default=0) + 6)


def _width(mark: Mark) -> float:
    return measure(mark.result, _SIZE - 1, True) + measure(mark.against, _SIZE - 1)


def draw(chart: Chart) -> Canvas:
    layout = Layout(chart)
    top, height = layout.bands * _HEAD_BAND + _PADDING, layout.bands * _BAND + 2 * _PADDING
    top += _RULE_ROOM * bool(layout.cells.band)
    bottom = top + height * len(chart.lines)
    canvas = Canvas(bottom + ceil(len(chart.key) / _KEY_COLUMNS) * _KEY_BAND + _PADDING * bool(chart.key))
    _heads(canvas, layout, chart)
    _key(canvas, chart, bottom + _PADDING)
    for place, line in enumerate(chart.lines):
        if place % 2 == 0:
            canvas.box(0, top + place * height, WIDTH, height, STRIPE, 0)
        _line(canvas, layout, line, top + place * height + _PADDING + _BAND / 2)
    for rank, level in groupby(chart.lines, lambda it: it.shared_rank):
        depth = height * len(list(level))
        if rank:
            canvas.box(2.5, top + 5, 3, depth - 10, ACCENT, 1.5)
        top += depth
    return canvas


def _heads(canvas: Canvas, layout: Layout, chart: Chart) -> None:
    canvas.text(layout.name_x, _HEAD_BAND / 2, "Player", _SMALL, FAINT, True)
    for head, (x, band) in zip(chart.figure_heads, layout.figures, strict=True):
        canvas.text(x, (band + 0.5) * _HEAD_BAND, head, _SMALL, FAINT, True, RIGHT)
    below = layout.cells.band * _HEAD_BAND
    y = below + _HEAD_BAND / 2 + _RULE_ROOM * bool(below)
    if below:  # ruled off and boxed, or "Pts" over "7" reads as one heading
        canvas.line([(MARGIN, below + _PADDING), (WIDTH - MARGIN, below + _PADDING)], RULE)
    for column, head in enumerate(chart.cell_heads):
        x = layout.cells.x + column * layout.cell_width
        if below:
            canvas.box(x + 1, y - 8, layout.cell_width - 2.4, 16, FILLS[Tone.PLAIN], 2.5)
        canvas.text(x + layout.cell_width / 2, y, head, _SMALL, FAINT, True, CENTRE)


def _key(canvas: Canvas, chart: Chart, top: float) -> None:
    for place, (mark, meaning) in enumerate(chart.key):
        row, column = divmod(place, _KEY_COLUMNS)
        x, y = MARGIN + column * INNER / _KEY_COLUMNS, top + (row + 0.5) * _KEY_BAND
        _mark(canvas, mark, x, y, _KEY_MARK)
        canvas.text(x + _KEY_MARK + 4, y, meaning, _SMALL, FAINT)


def _line(canvas: Canvas, layout: Layout, line: Line, y: float) -> None:
    canvas.text(layout.name_x - 8, y, str(line.number), _SIZE, FAINT, align=RIGHT)
    canvas.name(layout.name_x, y, line.name, _SIZE, layout.name_room)
    for column, (figure, (x, band)) in enumerate(zip(line.figures, layout.figures, strict=True)):
        canvas.text(x, y + band * _BAND, figure, _SIZE, INK if column else ACCENT, not column, RIGHT)
    for column, cell in enumerate(line.cells):
        for place, mark in enumerate(cell):
            gap = 1 if len(cell) == 1 else 2.5  # so that a pair reads as one cell
            width = (layout.cell_width - 2 * gap) / len(cell)
            x = layout.cells.x + column * layout.cell_width + gap + place * width
            _mark(canvas, mark, x, y + layout.cells.band * _BAND, width)


def _mark(canvas: Canvas, mark: Mark, x: float, y: float, width: float) -> None:
    canvas.box(x, y - 9, width - 0.4, 18, FILLS[mark.tone], 2.5)
    size = (_SIZE - 1) * min(1, (width - 2) / max(_width(mark), 1))
    x += (width - measure(mark.result, size, True) - measure(mark.against, size)) / 2
    canvas.text(x, y, mark.result, size, bold=True)
    canvas.text(x + measure(mark.result, size, True), y, mark.against, size)
