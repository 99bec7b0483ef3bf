"""A knockout. From the third round on, a match sits in the gap between its two feeders, to save width."""

from collections.abc import Sequence
from math import ceil

from bot.pictures.canvas import ACCENT, FAINT, FILLS, INK, INNER, MARGIN, RIGHT, RULE, Canvas, measure
from bot.pictures.values import Bracket, Name, Side, Stage, Tone

_SIDE, _PITCH, _CAPTION = 22, 64, 16
_GAP, _SHIFT = 16, 24
_LISTED_PITCH = 50
_SIZE = 13


def draw(bracket: Bracket) -> Canvas:
    matches = [match for stage in (*bracket.stages, *bracket.listed) for match in stage.matches]
    seeds = max(measure(side.seed, 11) for match in matches for side in match)
    top = len(bracket.stages[0].matches) * _PITCH if bracket.stages else 0
    heights = [_CAPTION + 4 + ceil(len(stage.matches) / 2) * _LISTED_PITCH for stage in bracket.listed]
    canvas = Canvas(top + sum(heights))
    if bracket.stages:
        _tree(canvas, bracket.stages, seeds)
    width = (INNER - _GAP) / 2
    for stage, height in zip(bracket.listed, heights, strict=True):
        canvas.text(MARGIN + 2, top + _CAPTION - 5, stage.name, 12, FAINT, bold=True)
        for place, match in enumerate(stage.matches):
            row, column = divmod(place, 2)
            y = top + _CAPTION + 4 + _SIDE + row * _LISTED_PITCH
            _match(canvas, match, MARGIN + column * (width + _GAP), y, width, seeds)
        top += height
    return canvas


def _tree(canvas: Canvas, stages: Sequence[Stage], seeds: float) -> None:
    width = (INNER - _GAP - _SHIFT * (len(stages) - 2)) / 2 if len(stages) > 1 else INNER
    lefts = [MARGIN, *(MARGIN + width + _GAP + _SHIFT * depth for depth in range(len(stages)))]

    def middle(depth: int, place: int) -> float:
        return ((place + 0.5) * 2.0**depth - 0.5) * _PITCH + _CAPTION + _SIDE

    for depth, stage in enumerate(stages[:-1]):
        for place, match in enumerate(stage.matches):
            start, y, onward = lefts[depth] + width, middle(depth, place), middle(depth + 1, place // 2)
            away = 1 if place % 2 else -1
            colour = ACCENT if any(side.tone is Tone.WON for side in match) else RULE
            if depth:  # the next match overlaps this column, so an arrow stops short of its top or bottom
                bend, tip = start + _SHIFT / 2, onward + away * (_SIDE + 3)
                canvas.line([(start, y), (bend, y), (bend, tip)], colour, 1.4)
                barbs = tip + away * 5
                canvas.line([(bend - 4, barbs), (bend, tip), (bend + 4, barbs)], colour, 1.4)
            else:
                bend, side_y = start + _GAP / 2, onward + away * _SIDE / 2
                canvas.line([(start, y), (bend, y), (bend, side_y), (start + _GAP, side_y)], colour, 1.4)
    for depth, stage in enumerate(stages):
        for place, match in enumerate(stage.matches):
            x, y = lefts[depth], middle(depth, place)
            if depth or not place:
                room = MARGIN + INNER - x if depth else width + _GAP
                canvas.name(x + 2, y - _SIDE - 9, stage.name, 12, room, FAINT, bold=True)
            _match(canvas, match, x, y, width, seeds)


def _match(canvas: Canvas, match: tuple[Side, Side], x: float, y: float, width: float, seeds: float) -> None:
    for side, top in zip(match, (y - _SIDE, y + 0.7), strict=True):
        canvas.box(x, top, width, _SIDE - 1, FILLS[Tone.WON if side.tone is Tone.WON else Tone.PLAIN], 3)
        _side(canvas, side, x, top + _SIDE / 2 - 0.5, width, seeds)


def _side(canvas: Canvas, side: Side, x: float, y: float, width: float, seeds: float) -> None:
    won = side.tone is Tone.WON
    ink = INK if isinstance(side.name, Name) and side.tone is not Tone.LOST else FAINT
    canvas.text(x + 5 + seeds, y, side.seed, 11, INK if won else FAINT, align=RIGHT)
    canvas.text(x + width - 5, y, side.score, _SIZE, ink, True, RIGHT)
    room = width - seeds - measure(side.score, _SIZE, True) - 19
    canvas.name(x + seeds + 10, y, side.name, _SIZE, room, ink, won)
