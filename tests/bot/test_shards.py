"""One shard, or one server, that cannot be heard costs the others nothing."""

import pytest

from bot.app import create_bot
from bot.config import Config
from core.league.settings import DAY, HOUR
from storage import leagues
from tests.bot.test_outages import ask_cat, stands_after
from tests.storage.files import execute
from tests.support.league import Club
from tests.support.simulation import simulate

pytestmark = pytest.mark.slow


@pytest.fixture
async def sharded(tmp_path, logged_errors):
    """A simulation with two shards, and a club on each."""
    async with simulate(Config(database=tmp_path / "league.db")) as sim:
        await sim.stop()
        await sim.env.restart_bot(create_bot(sim.config, shard_count=2))
        clubs = []
        for name in ("Even", "Odd"):
            clubs.append(Club(sim.env, name))
            await clubs[-1].wait(0.001)  # the millisecond of a server's ID decides its shard
        yield sim, *clubs


async def test_a_lost_shard_is_an_outage_only_for_its_own_servers(sharded):
    sim, lost, other = sharded
    await ask_cat(lost)
    await ask_cat(other)
    await lost.wait(10 * HOUR)
    with sim.env._bot_scope():
        await sim.bot.get_shard(0).disconnect()
    await sim.env.settle()
    assert sim.bot.cut_off == {0: int(sim.env.now().timestamp())}
    await stands_after(other, 14 * HOUR)
    await lost.wait(DAY)
    with sim.env._bot_scope():
        assert await sim.bot.scheduler.oldest_due() is None
        await sim.bot.get_shard(0).connect()
    await sim.env.settle()
    assert not sim.bot.cut_off
    await stands_after(lost, 14 * HOUR)


async def test_a_shards_outage_counts_after_a_restart_with_fewer_shards(sharded):
    sim, other, lost = sharded
    await ask_cat(lost)
    await ask_cat(other)
    with sim.env._bot_scope():
        await sim.bot.get_shard(1).disconnect()
    await lost.wait(5 * HOUR)
    await sim.restart()
    await stands_after(other, 19 * HOUR)
    await stands_after(lost, 5 * HOUR)


async def test_the_leagues_of_a_server_that_left_are_never_loaded(sim, club, monkeypatch):
    await ask_cat(club)
    loaded, load = [], leagues.load
    monkeypatch.setattr(leagues, "load", lambda reader, league: loaded.append(league) or load(reader, league))
    async with club.out_of_reach(unavailable=False):
        await sim.restart(after=2 * DAY)
        await sim.server("New")
        await club.wait(DAY)
        assert not loaded
    await stands_after(club, DAY)


async def test_a_ban_is_an_outage(sim, club):
    await ask_cat(club)
    await club.wait(10 * HOUR)
    with sim.env._bot_scope():
        sim.bot.outages.banned(DAY)
    await club.wait(DAY)
    await stands_after(club, 14 * HOUR)


async def test_a_stalled_scheduler_shows(sim, club):
    await ask_cat(club)
    [(due,)] = execute(sim.config.database, "SELECT due FROM leagues")
    with sim.env._bot_scope():
        assert await sim.bot.scheduler.oldest_due() is None
        await sim.bot.scheduler.stop()
    await club.wait(2 * DAY)
    with sim.env._bot_scope():
        assert await sim.bot.scheduler.oldest_due() == due
