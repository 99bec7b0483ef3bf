"""The moves that random walks seldom meet can be made from My match too. Ann plays Bob."""

from random import Random

import pytest

from bot.views.game import Task
from core.league.settings import DAY, HOUR
from tests.support.lichess import vouch
from tests.support.moves import Mover


async def claimed(_sim, club):
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")


async def overdue(_sim, club):
    await club.wait(8 * DAY)


async def corrected_after_silence(_sim, club):
    await club.do("Ann", "report", result="win")
    await club.wait(DAY)
    await club["Ann"].submit_modal(await club.from_match("Ann", "ask_amend"), {"verdict": "loss"})


async def nearly_on_the_site(sim, club):
    await club.set(site="lichess", site_game="45+45 rated")
    await vouch(club, sim.lichess, "Ann", "Bob")
    await club.wait(HOUR)
    sim.lichess.play("Ann", "Bob", "white", rated=False)
    await club.from_match("Ann", "look")


@pytest.mark.parametrize(
    ("story", "task"),
    [
        (claimed, Task.ANSWER_CLAIM),
        (overdue, Task.REPORT_LATE),
        (corrected_after_silence, Task.ANSWER_CORRECTION),
        (nearly_on_the_site, Task.CHOOSE_GAME),
    ],
)
async def test_the_card_has_a_control_that_makes_the_move(sim, club, story, task):
    await club.start(2, rounds=3)
    await story(sim, club)
    mover = Mover(Random(0), ["Bob"])
    await mover.make_a_move(club)
    assert mover.made == {task: 1}
