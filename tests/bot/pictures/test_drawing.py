"""Laying a picture out, away from the bot's own process."""

import subprocess
import sys

import pytest

from bot import pictures
from bot.pictures.canvas import MARGIN, WIDTH
from bot.pictures.chart import Layout
from bot.pictures.values import Chart, Line, Mark, Name, Picture, Plot, Point, Tone


def test_a_shared_rank_shows_on_a_point_with_no_room_for_a_label():
    def png(shared):
        points = [Point(number, 10, shared and number == 23) for number in range(1, 25)]
        return pictures.draw(Picture("a.png", "Ann", "", Plot(points, 20), [], ""))

    assert png(True) != png(False)


def test_many_tie_breaks_wrap_inside_the_picture():
    line = Line(1, Name("Ann", 1), [[Mark("W", Tone.WON, "999w")]] * 9, ["1234.25"] * 14)
    layout = Layout(Chart(["R1"] * 9, ["BH/C1"] * 14, [line]))
    assert len(set(layout.figures)) == 14
    assert all(MARGIN + 50 <= place.x <= WIDTH - MARGIN for place in layout.figures)
    assert layout.name_room >= 100


@pytest.mark.slow
def test_the_bot_itself_never_loads_the_drawing_libraries():
    script = "import sys, bot.app; print({'PIL', 'uharfbuzz'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
