"""Heavy commands reach the worker under their member's and server's name, and repeats share one job."""

import subprocess
import sys
from functools import partial

import pytest

from bot.demo.controls import find
from bot.turns import Asker, asker
from bot.worker import Worker
from tests.support.reading import reply

SCRIPT = """
import asyncio
from bot.worker import Worker
print(asyncio.run(Worker().run(pow, 2, 10)))
"""


@pytest.fixture
def jobs(monkeypatch):
    """(function, for whom) of each job that a worker process has been given."""
    seen, supervise = [], Worker._supervise

    def watched(worker, job):
        seen.append((job[1].__name__, asker.get()))
        return supervise(worker, job)

    monkeypatch.setattr(Worker, "_supervise", watched)
    return seen


def asked_by(club, member):
    return Asker(club.guild.id, member.id)


@pytest.mark.parametrize(("format", "pairings"), [("swiss", 1), ("round-robin", 0)])
async def test_eight_round_pairs_make_one_draft_and_all_get_it(sim, club, jobs, format, pairings):
    await club.open(format=format)
    answers = await sim.together(*[partial(club.mod, "round pair")] * 8)
    assert len({find(reply(it), "publish").custom_id for it in answers}) == 1
    assert jobs == [("pair", asked_by(club, club.moderator))] * pairings
    await club.press("Morgan", "publish", answers[0])
    assert club.announced(1)


async def test_a_calculation_is_its_members_whether_from_a_command_or_a_form(club, jobs):
    await club.do("Ann", "calc grid", grid="Ann - 1; Bob 0 -")
    await club["Bob"].submit_modal(await club.do("Bob", "calc sb"), {"text": "6.5 W, 5 D"})
    await club.do("Cat", "calc direct", players="Ann 1 0 0; Bob 0 0 1")
    assert jobs == [("calculate", asked_by(club, club[name])) for name in ("Ann", "Bob", "Cat")]


async def test_a_posted_picture_is_its_servers_and_no_members(club, jobs):
    await club.play_round(await club.start(2, rounds=1))
    assert {whose for job, whose in jobs if job == "draw"} == {Asker(club.guild.id)}
    assert reply(await club.do("Ann", "crosstable")).attachments
    assert jobs[-1] == ("draw", asked_by(club, club["Ann"]))


def test_a_host_script_is_not_run_again_in_the_worker(tmp_path):
    (tmp_path / "host.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, "host.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("1024\n", "")
