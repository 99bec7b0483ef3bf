"""One player's rank by round, with first place at the top."""

from math import ceil

from bot.pictures.canvas import ACCENT, CENTRE, FAINT, MARGIN, PAPER, RIGHT, STRIPE, WIDTH, Canvas, measure
from bot.pictures.values import SHORT_ROUND, Plot

_TOP, _BOTTOM, _HEIGHT = 26, 166, 204
_STEPS = [digit * 10**power for power in range(4) for digit in (1, 2, 5)]


def draw(plot: Plot) -> Canvas:
    canvas, points = Canvas(_HEIGHT), plot.points
    worst = max(point.rank for point in points)
    step = next(step for step in _STEPS if worst <= 5 * step)
    floor = max(2, min(plot.players, max(4, ceil(worst / step) * step)))
    axis = MARGIN + measure(str(floor), 13) + 6
    left, right = axis + 20, WIDTH - MARGIN - 20
    first, span = points[0].round, points[-1].round - points[0].round

    def x_of(number: int) -> float:
        return left + (right - left) * ((number - first) / span if span else 0.5)

    def y_of(rank: int) -> float:
        return _TOP + (_BOTTOM - _TOP) * (rank - 1) / (floor - 1)

    for rank in {1, *range(step, floor + 1, step)}:
        canvas.line([(axis, y_of(rank)), (WIDTH - MARGIN, y_of(rank))], STRIPE, 1.4)
        canvas.text(axis - 6, y_of(rank), str(rank), 13, FAINT, align=RIGHT)
    canvas.line([(x_of(point.round), y_of(point.rank)) for point in points], ACCENT, 2.4)
    widest = 8 + max(measure(f"={worst}", 14, True), measure(SHORT_ROUND(number=points[-1].round), 12))
    every = ceil(len(points) * widest / (right - left + widest))
    for place, point in enumerate(points):
        x, y = x_of(point.round), y_of(point.rank)
        canvas.box(x - 5, y - 5, 10, 10, ACCENT, 5)
        if point.shared:  # on the dot, since not every point has room for a label
            canvas.box(x - 3, y - 3, 6, 6, PAPER, 3)
        if (len(points) - 1 - place) % every == 0:
            # In a dip the line leaves upwards, so the label goes below.
            near = points[max(0, place - 1) : place + 2]
            dip = point.rank * len(near) > sum(neighbour.rank for neighbour in near)
            label = f"={point.rank}" if point.shared else str(point.rank)
            canvas.text(x, y + (14 if dip else -14), label, 14, bold=True, align=CENTRE)
            canvas.text(x, _HEIGHT - 7, SHORT_ROUND(number=point.round), 12, FAINT, align=CENTRE)
    return canvas
