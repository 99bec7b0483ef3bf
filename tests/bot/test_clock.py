"""A wrong clock harms nobody. Ann has reported, and Cat has a day to answer."""

import discord
import pytest

from bot.service import now
from core.league.settings import DAY, HOUR, MINUTE
from storage import backup
from tests.bot.test_outages import ask_cat, stands_after
from tests.storage.files import execute
from tests.support.league import Club

pytestmark = pytest.mark.slow
YEAR = 365 * DAY
TOLD = "its clock was wrong"


def sleep(sim, machine, seconds):
    machine.slept += seconds
    sim.env.backend.advance_clock(seconds)


async def restart(sim, machine, ahead, after=0):
    await sim.stop()
    machine.ahead = ahead
    await sim.restart(after)


def backups(sim):
    return list(backup.rotation(sim.config.database, sim.config.backups))


def withhold_the_time(sim):
    sim.env.inject_error("POST", "/applications/*/emojis", status=503, times=None)


def true_time(sim):
    return int(sim.env.now().timestamp())


@pytest.mark.parametrize("told", [True, False], ids=["told the time", "not told"])
async def test_a_start_a_year_ahead_does_nothing_on_the_strength_of_it(sim, club, machine, caplog, told):
    gone = await Club(sim.env, "Gone").open(0)
    await club.wait(DAY)
    await gone.remove_bot()
    await ask_cat(club)
    posted, taken = club.messages(), backups(sim)
    if not told:
        withhold_the_time(sim)
    await restart(sim, machine, ahead=YEAR)
    await club.wait(5 * MINUTE)
    assert (club.messages(), backups(sim)) == (posted, taken) and taken
    assert execute(sim.config.database, "SELECT count(*) FROM leagues") == [(2,)]
    assert (sim.bot.clock.in_doubt, sim.bot.clock.error) == ((False, YEAR) if told else (True, 0))
    assert ("365 days, 0:00:00 ahead" if told else "wait until Discord can set the clock") in caplog.text

    sim.env.backend.faults.clear()
    await restart(sim, machine, ahead=0)
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 1 and backups(sim) == [taken[0] + day * DAY for day in range(3)]
    assert not club.said(TOLD) and not sim.env.backend.application_emojis


@pytest.mark.parametrize("ahead", [YEAR, -YEAR, 2 * HOUR])
async def test_a_league_runs_by_discords_time_while_the_clock_stays_wrong(sim, club, machine, ahead):
    await restart(sim, machine, ahead)
    await ask_cat(club)
    await stands_after(club, DAY)
    assert (await club.league()).rounds[1].published == true_time(sim) - DAY


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
async def test_a_clock_that_is_set_while_the_bot_runs_moves_nothing(sim, club, machine, caplog, jump):
    await ask_cat(club)
    machine.ahead = jump
    await stands_after(club, DAY)
    assert "clock jumped by 365 days" in caplog.text and not club.said(TOLD)


async def test_a_machine_without_a_battery_gives_back_the_time_that_it_was_off(sim, club, machine):
    await ask_cat(club, "noshow")
    await club.wait(10 * HOUR)
    await restart(sim, machine, ahead=-2 * DAY, after=2 * DAY)
    await club.wait(MINUTE)
    machine.ahead = 0
    await stands_after(club, 14 * HOUR - MINUTE)


async def test_a_machine_that_slept_gives_the_time_back_and_says_so(sim, club, machine, caplog):
    idle = await Club(sim.env, "Idle").open(0)
    await ask_cat(club, "noshow")
    await club.wait(10 * HOUR)
    sleep(sim, machine, 2 * DAY)
    await club.do("Bob", "help")
    assert "missed 2 days" in caplog.text and len(club.said(TOLD)) == 1 and not idle.said(TOLD)
    assert backups(sim)[-1] == true_time(sim)
    await stands_after(club, 14 * HOUR)


async def test_a_timer_that_wakes_first_after_a_sleep_notices_it(sim, club, machine):
    await ask_cat(club)
    await club.wait(DAY - 1)
    sleep(sim, machine, DAY)
    await club.wait(5 * HOUR)
    assert (await club.points())["Ann"] == 0
    await club.wait(2 * HOUR)  # a quarter of the day follows any outage
    assert (await club.points())["Ann"] == 1


async def test_any_command_tells_the_time(sim, club, machine):
    await club.start()
    withhold_the_time(sim)
    await restart(sim, machine, ahead=YEAR)
    await club.do("Ann", "help")
    assert (sim.bot.clock.in_doubt, sim.bot.clock.error) == (False, YEAR)
    await club.do("Ann", "report", result="win")
    await club.wait(DAY)
    assert (await club.points())["Ann"] == 1


async def test_a_late_or_made_up_stamp_sets_no_clock_back(sim):
    with sim.env._bot_scope():
        sim.bot.clock.has_passed(true_time(sim) - HOUR)
        sim.bot.clock.tell(discord.Object(1000).created_at.timestamp())
        assert now() == true_time(sim)


async def test_what_an_earlier_wrong_clock_left_behind_stops_nothing(sim, club):
    """As the last release leaves them after a start a year ahead."""
    await ask_cat(club)
    await sim.stop()
    database, moment = sim.config.database, true_time(sim)
    execute(database, "DELETE FROM outages")
    execute(
        database, f"INSERT INTO outages VALUES (0, {moment}, {moment + YEAR}), (0, {moment + YEAR}, NULL)"
    )
    await backup.rotate(database, sim.config.backups, moment + YEAR, keep=7)
    await sim.restart()
    assert moment in backups(sim)
    await stands_after(club, DAY)


async def test_a_time_to_answer_that_it_set_in_the_future_starts_afresh(sim, club, machine, monkeypatch):
    await ask_cat(club)
    with monkeypatch.context() as deceived:
        deceived.setattr(discord.Emoji, "created_at", property(lambda _: discord.utils.utcnow()))
        await restart(sim, machine, ahead=YEAR)
    await restart(sim, machine, ahead=0, after=5 * MINUTE)
    assert len(club.said(TOLD)) == 1
    await stands_after(club, DAY)
