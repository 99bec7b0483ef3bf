"""A league whose timers raise is reported, and holds up no other."""

import pytest

from bot import scheduler
from core.league.rules.deadlines import timers
from core.league.settings import DAY, HOUR
from storage.errors import StorageError
from tests.support.league import Club

pytestmark = pytest.mark.slow
STOPPED = "has stopped its reminders"


@pytest.fixture
def broken(monkeypatch):
    """By server, the fault that its leagues' timers raise. Each try is noted under "tries"."""
    faults, due_now = {"tries": []}, timers.due_now

    def raising(league, now):
        if fault := faults.get(league.home.server):
            faults["tries"].append(league.id)
            raise fault
        return due_now(league, now)

    monkeypatch.setattr(timers, "due_now", raising)
    return faults


async def test_twenty_failing_leagues_stop_no_other(sim, club, broken, logged_errors):
    others = [Club(sim.env, f"Club {number}") for number in range(scheduler.AT_ONCE)]
    for other in others:
        await other.start(2, threads="off")
        broken[other.guild.id] = KeyError("broken")
    await club.wait(4 * DAY + 1)
    await club.start(threads="off")
    await club.do("Ann", "report", result="win")
    await club.wait(DAY)  # their reminders fell due a second ago
    assert (await club.points())["Ann"] == 1
    assert len(logged_errors) == len(others) and all(len(it.said(STOPPED)) == 1 for it in others)
    logged_errors.clear()


async def test_a_failing_league_backs_off_is_reported_once_and_recovers(club, broken, logged_errors):
    await club.start(threads="off")
    await club.do("Ann", "report", result="win")
    broken[club.guild.id] = KeyError("broken")
    await club.wait(DAY + 3 * HOUR)
    assert len(broken["tries"]) == 8  # at 0, 1, 3, 7, 15, 31, 63 and 123 minutes
    assert "KeyError" in logged_errors.pop() and len(club.said(STOPPED)) == 1
    del broken[club.guild.id]
    await club.wait(HOUR)
    assert (await club.points())["Ann"] == 1


async def test_a_fault_that_follows_one_of_the_database_is_reported_too(club, broken, logged_errors):
    await club.start(threads="off")
    await club.do("Ann", "report", result="win")
    broken[club.guild.id] = StorageError("The database is locked.")
    await club.wait(DAY)
    assert not club.said(STOPPED)
    broken[club.guild.id] = KeyError("broken")
    await club.wait(60)
    assert club.said(STOPPED) and "KeyError" in logged_errors[-1]
    logged_errors.clear()


async def test_commands_work_while_the_next_timer_cannot_be_worked_out(club, monkeypatch, logged_errors):
    await club.start(threads="off")
    monkeypatch.setattr(timers, "game_timers", lambda *_: 1 / 0)
    await club.play("Ann", "Cat")
    assert (await club.points())["Ann"] == 1 and len(club.said(STOPPED)) == 1
    assert "ZeroDivisionError" in logged_errors.pop()
