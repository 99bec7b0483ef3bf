"""A table of players. What does not fit beside a name goes under it, so the type never shrinks."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from bot.pictures.canvas import (
    ACCENT,
    CENTRE,
    DOWN,
    FAINT,
    FILLS,
    GOLD,
    INK,
    INNER,
    LEFT,
    MARGIN,
    RIGHT,
    RULE,
    STRIPE,
    WIDTH,
    Canvas,
    measure,
)
from bot.pictures.fonts import drawable
from bot.pictures.lettering import shortened
from bot.pictures.values import Chart, Line, Mark, Tone
from core.language import say
from core.numbers import QUARTERS

_RIGHT_EDGE = WIDTH - MARGIN
_SIZE, _SMALL = 14, 12
_BAND, _HEAD_BAND, _PADDING = 20, 17, 4
_NAME_ROOM = 100  # the least that a long name is left
_WIDEST_CELL, _WIDEST_GAP = 64, 18
_RULE_ROOM, _DIVIDER = 10, 18
_ARROW = 8
_KEY_COLUMNS, _KEY_BAND, _KEY_MARK = 3, 24, 36


class Place(NamedTuple):
    x: float
    band: int


class Layout:
    """Where the parts of a line go. A band is one row of type, and a line may take several."""

    def __init__(self, chart: Chart) -> None:
        self.number_x = MARGIN + max(measure(str(line.number), _SIZE) for line in chart.lines)
        moves = [_ARROW + 7 + measure(str(abs(line.move)), _SMALL) for line in chart.lines if line.move]
        self.name_x = self.number_x + max(moves, default=0) + 8
        longest = max(measure(line.name.text, _SIZE) for line in chart.lines)
        names_end = self._place_figures(chart, longest)
        names_end = self._place_cells(chart, longest, names_end)
        self.name_room = names_end - self.name_x - 2
        ems = self.name_room / _SIZE
        cut = {line.name: shortened(drawable(line.name.text)[0], ems, False) for line in chart.lines}
        uses = Counter(cut.values())
        self.alike = {name for name, text in cut.items() if uses[text] > 1}

    def _place_figures(self, chart: Chart, longest_name: float) -> float:
        """Returns the left edge of those that stand beside the names."""
        columns = list(zip(*(map(_parts, line.figures) for line in chart.lines), strict=True))
        # The room to the right of each column's units, for a half or a quarter.
        self.tails = [max(measure(tail, _SIZE, True) for _, tail in column) for column in columns]
        # Where the first stands next to the names, its head can reach over them.
        heads = chart.figure_heads if chart.cell_heads else ["", *chart.figure_heads[1:]]
        bare = [
            max(measure(head, _SMALL, True), tail + max(measure(units, _SIZE, True) for units, _ in column))
            for head, tail, column in zip(heads, self.tails, columns, strict=True)
        ]
        room = _RIGHT_EDGE - self.name_x - _NAME_ROOM
        spare = (
            0 if chart.cell_heads else (_RIGHT_EDGE - self.name_x - longest_name - 2 - sum(bare)) / len(bare)
        )
        tight = (gap for gap in (10, 8, 6) if sum(bare) + gap * len(bare) <= room)
        gap = max(next(tight, 10), min(spare, (room - sum(bare)) / len(bare) - 0.1, _WIDEST_GAP))
        widths = [width + gap for width in bare]
        self.figures = _flow(widths, room)
        self.bands = self.figures[-1].band + 1
        return self.figures[0].x - widths[0]

    def _place_cells(self, chart: Chart, longest_name: float, names_end: float) -> float:
        """The cells go beside the names if that leaves them room, or else under them.

        Returns where the names now end.
        """
        count = len(chart.cell_heads)
        needed = max((_needs(cell) for line in chart.lines for cell in line.cells), default=0)
        self.cell_width = max(needed, 24)
        beside = names_end - count * self.cell_width
        if not count or beside - self.name_x >= min(max(longest_name, 40) + 6, _NAME_ROOM):
            self.cells = Place(beside, 0)
            return beside
        indent = self.name_x if count * self.cell_width <= _RIGHT_EDGE - self.name_x else MARGIN
        self.cell_width = min((_RIGHT_EDGE - indent) / count, max(needed, _WIDEST_CELL))
        self.cells = Place(indent, self.bands)
        self.bands += 1
        return names_end


def _parts(figure: str) -> tuple[str, str]:
    units = figure.rstrip(QUARTERS)
    return units, figure[len(units) :]


def _flow(widths: Sequence[float], first_room: float) -> list[Place]:
    """The right edge of each column, in as many bands as it takes."""
    bands: list[list[float]] = [[]]
    for width in widths:
        if bands[-1] and sum(bands[-1]) + width > (INNER if len(bands) > 1 else first_room):
            bands.append([])
        bands[-1].append(width)
    return [
        Place(_RIGHT_EDGE - sum(band[place + 1 :]), number)
        for number, band in enumerate(bands)
        for place in range(len(band))
    ]


def _needs(cell: Sequence[Mark]) -> float:
    return len(cell) * (max(map(_width, cell), default=0) + 6)


def _width(mark: Mark) -> float:
    return measure(mark.result, _SIZE - 1, True) + measure(mark.against, _SIZE - 1)


def draw(chart: Chart) -> Canvas:
    layout = Layout(chart)
    padding = _PADDING if chart.cell_heads else _PADDING / 2
    top = layout.bands * _HEAD_BAND + _PADDING + (_RULE_ROOM if layout.cells.band else 0)
    height = layout.bands * _BAND + 2 * padding
    steps = (height + (_DIVIDER if above in chart.rules else 0) for above in range(1, len(chart.lines) + 1))
    *tops, bottom = accumulate(steps, initial=top)
    key_height = ceil(len(chart.key) / _key_columns(chart)) * _KEY_BAND + _PADDING if chart.key else 0
    canvas = Canvas(bottom + key_height)
    _heads(canvas, layout, chart)
    _key(canvas, chart, bottom + _PADDING)
    for place, (line, y) in enumerate(zip(chart.lines, tops, strict=True)):
        if place % 2 == 0:
            canvas.box(0, y, WIDTH, height, STRIPE, 0)
        _line(canvas, layout, line, y + padding + _BAND / 2, chart.points_at)
    for above, label in chart.rules.items():
        _divider(canvas, label, tops[above - 1] + height + _DIVIDER / 2)
    for rank, level in groupby(zip(chart.lines, tops, strict=True), lambda pair: pair[0].shared_rank):
        if rank:
            edges = [y for _, y in level]
            canvas.box(2.5, edges[0] + 5, 3, edges[-1] - edges[0] + height - 10, ACCENT, 1.5)
    return canvas


def _heads(canvas: Canvas, layout: Layout, chart: Chart) -> None:
    canvas.text(layout.name_x, _HEAD_BAND / 2, say("Name"), _SMALL, FAINT, True)
    for head, (x, band) in zip(chart.figure_heads, layout.figures, strict=True):
        canvas.text(x, (band + 0.5) * _HEAD_BAND, head, _SMALL, FAINT, True, RIGHT)
    below = layout.cells.band * _HEAD_BAND
    y = below + _HEAD_BAND / 2 + (_RULE_ROOM if below else 0)
    if below:  # ruled off and boxed, or "Pts" over "7" reads as one heading
        canvas.line([(MARGIN, below + _PADDING), (_RIGHT_EDGE, below + _PADDING)], RULE)
    for column, head in enumerate(chart.cell_heads):
        x = layout.cells.x + column * layout.cell_width
        if below:
            canvas.box(x + 1, y - 8, layout.cell_width - 2.4, 16, FILLS[Tone.PLAIN], 2.5)
        canvas.text(x + layout.cell_width / 2, y, head, _SMALL, FAINT, True, CENTRE)


def _key_columns(chart: Chart) -> int:
    widest = max((measure(meaning, _SMALL) for _, meaning in chart.key), default=0)
    return max(1, min(_KEY_COLUMNS, int(INNER / (_KEY_MARK + 4 + widest))))


def _key(canvas: Canvas, chart: Chart, top: float) -> None:
    columns = _key_columns(chart)
    for place, (mark, meaning) in enumerate(chart.key):
        row, column = divmod(place, columns)
        x, y = MARGIN + column * INNER / columns, top + (row + 0.5) * _KEY_BAND
        _mark(canvas, mark, x, y, _KEY_MARK)
        canvas.text(x + _KEY_MARK + 4, y, meaning, _SMALL, FAINT)


def _line(canvas: Canvas, layout: Layout, line: Line, y: float, points_at: int) -> None:
    canvas.text(layout.number_x, y, str(line.number), _SIZE, FAINT, align=RIGHT)
    if line.move:
        _arrow(canvas, layout.number_x + 6, y, line.move)
    canvas.name(layout.name_x, y, line.name, _SIZE, layout.name_room, keep_end=line.name in layout.alike)
    for column, (figure, (x, band)) in enumerate(zip(line.figures, layout.figures, strict=True)):
        ink = _ink(column, points_at)
        for part, align in zip(_parts(figure), (RIGHT, LEFT), strict=True):
            canvas.text(x - layout.tails[column], y + band * _BAND, part, _SIZE, ink, ink == ACCENT, align)
    for column, cell in enumerate(line.cells):
        for place, mark in enumerate(cell):
            gap = 1 if len(cell) == 1 else 2.5  # so that a pair reads as one cell
            width = (layout.cell_width - 2 * gap) / len(cell)
            x = layout.cells.x + column * layout.cell_width + gap + place * width
            _mark(canvas, mark, x, y + layout.cells.band * _BAND, width)


def _ink(column: int, points_at: int) -> str:
    if column == points_at:
        return ACCENT
    return FAINT if column < points_at else INK


def _arrow(canvas: Canvas, x: float, y: float, move: int) -> None:
    ink, tip = (ACCENT, -3.5) if move > 0 else (DOWN, 3.5)
    canvas.shape([(x, y - tip), (x + _ARROW, y - tip), (x + _ARROW / 2, y + tip)], ink)
    canvas.text(x + _ARROW + 2, y, str(abs(move)), _SMALL, ink)


def _divider(canvas: Canvas, label: str, y: float) -> None:
    half = measure(label, _SMALL, True) / 2 + 6
    canvas.line([(MARGIN, y), (WIDTH / 2 - half, y)], GOLD)
    canvas.line([(WIDTH / 2 + half, y), (_RIGHT_EDGE, y)], GOLD)
    canvas.text(WIDTH / 2, y - 1, label, _SMALL, GOLD, True, CENTRE)


def _mark(canvas: Canvas, mark: Mark, x: float, y: float, width: float) -> None:
    canvas.box(x, y - 9, width - 0.4, 18, FILLS[mark.tone], 2.5)
    size = (_SIZE - 1) * min(1, (width - 2) / max(_width(mark), 1))
    x += (width - measure(mark.result, size, True) - measure(mark.against, size)) / 2
    canvas.text(x, y, mark.result, size, bold=True)
    canvas.text(x + measure(mark.result, size, True), y, mark.against, size)
