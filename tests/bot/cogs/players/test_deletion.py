"""Deleting a league, and the data of a server that the bot has left."""

import pytest

from core.league.settings import DAY
from tests.storage.files import execute
from tests.support.disk import on_disk
from tests.support.league import is_panel
from tests.support.reading import text


async def test_deleting_a_league_asks_first(sim, club):
    await club.start()
    asked = await club.mod("league delete")
    assert "Ann" in await club.standings()
    await club.press("Morgan", "delete", asked)
    assert b"Winter" not in on_disk(sim)
    await club.mod("league create", name="Spring")
    assert "not in this server" in text(await club.press("Eve", "match", club.announced(1)[0]))


async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves(sim, club):
    await club.open()
    await club.remove_bot()
    await club.wait(29 * DAY)
    assert b"Winter" in on_disk(sim)
    await club.wait(2 * DAY)
    assert b"Winter" not in on_disk(sim)


@pytest.mark.parametrize("unavailable", [False, True])
async def test_a_server_whose_return_was_not_saved_keeps_its_data(sim, club, unavailable):
    await club.open()
    execute(sim.config.database, "UPDATE leagues SET left_at = 1")
    if unavailable:
        async with club.out_of_reach(unavailable=True):
            await club.wait(2 * DAY)
    await club.wait(2 * DAY)
    assert execute(sim.config.database, "SELECT left_at FROM leagues") == [(None,)]


async def test_nothing_is_deleted_while_the_bot_is_cut_off(sim, club):
    await club.open()
    await club.remove_bot()
    await sim.bot.get_shard(0).disconnect()
    await club.wait(31 * DAY)
    assert execute(sim.config.database, "SELECT count(*) FROM leagues") == [(1,)]
    sim.bot.dispatch("shard_resumed", 0)
    await club.wait(2 * DAY)
    assert b"Winter" not in on_disk(sim)


async def test_a_deleted_league_leaves_the_backups_within_a_week(sim, club):
    await club.open()
    await club.wait(2 * DAY)
    await club.press("Morgan", "delete", await club.mod("league delete"))
    await club.wait(8 * DAY)
    copies = list(sim.config.backups.iterdir())
    assert copies and not any(b"Winter" in path.read_bytes() for path in copies)


async def test_a_deleted_league_leaves_no_card_that_looks_live(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(moderator_channel="desk", live_standings="on")
    [card] = club.channel.pinned_messages()
    assert desk.pinned_messages() and club.said("Live standings")
    await club.press("Morgan", "delete", await club.mod("league delete"))
    [card] = (it for it in club.channel.history() if it.id == card.id)
    assert (text(card), card.components) == ("**Winter** was deleted by a moderator.", [])
    assert not club.channel.pinned_messages() and not club.said("Live standings")
    assert not any(map(is_panel, desk.history()))
    assert club.announced(1)


async def test_an_ended_leagues_card_follows_too_and_one_that_is_gone_is_no_trouble(club):
    await club.start(live_standings="on")
    await club.press("Morgan", "end", await club.mod("league end"))
    club.delete(club.said("Live standings")[0])
    answer = await club.press("Morgan", "delete", await club.mod("league delete"))
    assert club.said("was deleted by a moderator") and "by hand" not in text(answer)


async def test_a_card_that_is_out_of_reach_is_left_to_the_moderator(club):
    await club.start()
    asked = await club.mod("league delete")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    answer = text(await club.press("Morgan", "delete", asked))
    assert "is deleted" in answer and f"by hand, in <#{club.channel.id}>" in answer
