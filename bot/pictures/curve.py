"""One player's rating over the seasons, in a band of its deviation."""

from itertools import groupby
from math import ceil

from bot.pictures.canvas import ACCENT, CENTRE, FAINT, MARGIN, RIGHT, RULE, STRIPE, WIDTH, Canvas, measure
from bot.pictures.values import Curve

_TOP, _BOTTOM, _HEIGHT = 12, 176, 204
_BAND = "#24453a"
_MOST_DOTS = 30


def draw(curve: Curve) -> Canvas:
    canvas, readings = Canvas(_HEIGHT), curve.readings
    low = min(reading.rating - reading.deviation for reading in readings)
    high = max(reading.rating + reading.deviation for reading in readings)
    step = 100 * (1 + (high - low) // 600)
    last = readings[-1]
    axis = MARGIN + max(measure(str(rating), 13) for rating in (low, high)) + 6
    edge = WIDTH - MARGIN - measure(str(last.rating), 14, True) - 6
    slot = (edge - axis) / len(readings)
    across = [axis + slot * (place + 0.5) for place in range(len(readings))]

    def y_of(rating: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - low) / max(1, high - low)

    # The band runs from edge to edge, so that a single reading has one too.
    spread = list(zip([axis, *across, edge], [readings[0], *readings, last], strict=True))
    upper = [(x, y_of(reading.rating + reading.deviation)) for x, reading in spread]
    canvas.shape(
        upper + [(x, y_of(reading.rating - reading.deviation)) for x, reading in reversed(spread)], _BAND
    )
    for rating in range(ceil(low / step) * step, high + 1, step):
        canvas.line([(axis, y_of(rating)), (edge, y_of(rating))], STRIPE, 1.4)
        canvas.text(axis - 6, y_of(rating), str(rating), 13, FAINT, align=RIGHT)
    left, labelled = axis, 0.0
    for season, own in groupby(readings, lambda reading: reading.season):
        right = left + slot * len(list(own))
        half = measure(str(season), 12) / 2 + 3
        canvas.line([(left, _TOP), (left, _BOTTOM + 6)], RULE, 0.6)
        if (middle := (left + right) / 2) - half > labelled:
            canvas.text(middle, _HEIGHT - 14, str(season), 12, FAINT, align=CENTRE)
            labelled = middle + half
        left = right
    points = [(x, y_of(reading.rating)) for x, reading in zip(across, readings, strict=True)]
    canvas.line(points, ACCENT, 2)
    dotted = points if len(points) <= _MOST_DOTS else points[-1:]
    for x, y in dotted:
        canvas.box(x - 3.5, y - 3.5, 7, 7, ACCENT, 3.5)
    canvas.text(edge + 6, y_of(last.rating), str(last.rating), 14, bold=True)
    return canvas
