"""Time in which a player could not answer is given back, however the outage ends. Cat has a day to answer."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from core.league.settings import DAY, HOUR
from storage.errors import StorageError
from tests.support.reading import text

pytestmark = pytest.mark.slow
down_or_removed = pytest.mark.parametrize("unavailable", [True, False], ids=["down", "removed"])
report_or_claim = pytest.mark.parametrize("command", ["report", "noshow"])


@pytest.fixture(autouse=True)
def short_wait_for_locks(monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, timeout=0.05, **options))


@contextmanager
def locked(sim, logged_errors):
    with closing(sqlite3.connect(sim.config.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
    assert logged_errors
    logged_errors.clear()


async def ask_cat(club, command="report"):
    await club.start()
    if command == "noshow":
        await club.wait(4 * DAY)
    await club.do("Ann", command, **({"result": "win"} if command == "report" else {}))


async def stands_after(club, seconds):
    await club.wait(seconds - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1


@report_or_claim
@down_or_removed
async def test_a_window_that_ends_while_its_server_is_away_runs_on(club, command, unavailable):
    await ask_cat(club, command)
    await club.wait(10 * HOUR)
    async with club.out_of_reach(unavailable):
        await club.wait(2 * DAY)
    await stands_after(club, 14 * HOUR)


@down_or_removed
async def test_an_outage_that_is_over_by_the_end_of_the_window_counts_across_a_restart(
    sim, club, unavailable
):
    await ask_cat(club)
    async with club.out_of_reach(unavailable):
        await club.wait(2 * HOUR)
        await sim.restart()
        await club.wait(3 * HOUR)
    await sim.restart()
    await stands_after(club, DAY)


async def test_one_servers_outage_moves_nothing_in_another(sim, club):
    other = await sim.server("Other")
    await ask_cat(club)
    async with other.out_of_reach(unavailable=True):
        await stands_after(club, DAY)


async def test_a_removal_that_the_bot_never_saw_counts_too(sim, club, tmp_path_factory):
    await ask_cat(club)
    sim.config = sim.snapshot(tmp_path_factory.mktemp("crash"))
    async with club.out_of_reach(unavailable=False):
        await sim.restart()
        await club.wait(5 * HOUR)
    await stands_after(club, DAY)


@report_or_claim
async def test_a_crash_gives_back_the_time_since_the_last_write(sim, club, tmp_path_factory, command):
    await ask_cat(club, command)
    await club.wait(10 * HOUR)
    await club.do("Bob", "report", result="win")
    sim.config = sim.snapshot(tmp_path_factory.mktemp("crash"))
    await sim.restart(after=2 * DAY)
    await stands_after(club, 14 * HOUR)


async def test_a_quick_restart_moves_nothing(sim, club):
    await ask_cat(club)
    await sim.restart(after=10)
    await stands_after(club, DAY - 10)


async def test_a_lost_gateway_is_an_outage(sim, club):
    await ask_cat(club)
    await club.wait(10 * HOUR)
    await sim.dispatch("disconnect")
    await club.wait(2 * DAY)
    await sim.dispatch("resumed")
    await stands_after(club, 14 * HOUR)


async def test_a_server_that_is_still_down_when_the_gateway_returns_goes_on_counting(sim, club):
    await ask_cat(club)
    async with club.out_of_reach(unavailable=True):
        await sim.dispatch("disconnect")
        await sim.dispatch("resumed")
        await club.wait(2 * DAY)
    await stands_after(club, DAY)


@pytest.mark.parametrize("restart", [False, True])
async def test_an_objection_that_the_database_refused_can_be_made_again(sim, club, logged_errors, restart):
    await ask_cat(club, "noshow")
    await club.wait(23 * HOUR)
    form = await club.press("Cat", "ask_object")
    with locked(sim, logged_errors):
        assert "Nothing was saved" in text(await club["Cat"].submit_modal(form, {"reason": "Power cut"}))
        if restart:
            await sim.stop()
    if restart:
        await sim.restart()
    await club.wait(5 * HOUR)
    await club["Cat"].submit_modal(await club.press("Cat", "ask_object"), {"reason": "Power cut"})
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0 and club.offering("queue")


async def test_a_window_that_ends_while_the_database_is_locked_runs_on(sim, club, logged_errors):
    await ask_cat(club)
    await club.wait(23 * HOUR)
    with locked(sim, logged_errors):
        await club.dispute("Cat")
        await club.wait(HOUR + 30)
    await club.wait(5 * HOUR)
    assert (await club.points())["Ann"] == 0
    await club.wait(2 * HOUR)
    assert (await club.points())["Ann"] == 1


async def test_a_dispute_that_waits_for_the_database_past_the_end_is_not_lost(sim, club, logged_errors):
    """It is refused only after the timer has joined the queue behind it."""
    await ask_cat(club)
    await club.wait(DAY - 2)
    form, writer = await club.press("Cat", "ask_dispute"), sim.bot.service.writer
    submit, commit = writer.submit, writer._commit

    async def wait_for_a_lock(_jobs):
        writer._commit = commit
        await asyncio.sleep(5)
        raise StorageError("The database is locked.")

    writer._commit = wait_for_a_lock
    writer.submit = lambda job: sim.env.external_wait(submit(job), reason="so that time can pass meanwhile")
    await club["Cat"].submit_modal(form, {"reason": "I won"})
    await club.wait(HOUR)
    writer.submit = submit
    assert (await club.points())["Ann"] == 0
    logged_errors.clear()
