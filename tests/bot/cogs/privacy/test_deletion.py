"""Deleting a league, and the data of a server that the bot has left."""

from core.league.settings import DAY
from tests.support.disk import on_disk
from tests.support.league import text


async def test_deleting_a_league_asks_first(sim, club):
    await club.start()
    asked = await club.mod("league delete")
    assert "Ann" in await club.standings()
    await club.press("Morgan", "Delete for good", asked)
    assert b"Winter" not in on_disk(sim)
    await club.mod("league create", name="Spring")
    assert "not in this server" in text(await club.press("Eve", "Join", club.messages()[0]))


async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves(sim, club):
    await club.open()
    await club.remove_bot()
    await club.wait(29 * DAY)
    assert b"Winter" in on_disk(sim)
    await club.wait(2 * DAY)
    assert b"Winter" not in on_disk(sim)


async def test_a_deleted_league_leaves_the_backups_within_a_week(sim, club):
    await club.open()
    await club.wait(2 * DAY)
    await club.press("Morgan", "Delete for good", await club.mod("league delete"))
    await club.wait(8 * DAY)
    copies = list(sim.config.backups.iterdir())
    assert copies and not any(b"Winter" in path.read_bytes() for path in copies)
