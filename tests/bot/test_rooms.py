"""Threads, the player role and live standings."""

import asyncio

import discord

from bot.delivery.permissions import INVITED
from bot.demo.simulation import labels
from tests.support.league import table, text


async def test_each_game_has_a_public_thread_that_holds_its_cards(club):
    await club.start()
    room = club.channel.threads[0]
    [card] = room.history()
    assert room.name == "R1: Ann vs Cat"
    assert {"I won", "Propose a time", "Can't reach my opponent", "Call a moderator"} <= set(labels(card))
    assert "players of Ann vs Cat" in text(await club.press("Bob", "I won", card))
    await club.press("Ann", "I won", card)
    assert club.card_for(club["Cat"], "Confirm").channel.id == room.id


async def test_without_the_permission_everything_works_from_the_channel(club):
    await club.grant_bot(
        discord.Permissions(INVITED.value & ~discord.Permissions(create_public_threads=True).value)
    )
    await club.play_round(await club.start())
    assert not club.channel.threads and club.said("Standings after round 1")
    assert "games get no thread" in text(await club.mod("mod queue"))


async def test_an_archived_thread_does_not_lose_a_card(sim, club):
    await club.start()
    room = club.channel.threads[0]
    sim.env.inject_error("*", f"/channels/{room.id}/messages*", status=400, code=50083, times=None)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "Confirm").channel.id == club.channel.id


async def test_d5_slow_threads_delay_nothing_else(club, monkeypatch):
    create = discord.TextChannel.create_thread

    async def slowly(*args, **kwargs):
        await asyncio.sleep(600)
        return await create(*args, **kwargs)

    monkeypatch.setattr(discord.TextChannel, "create_thread", slowly)
    pairs = await club.start([f"p{number}" for number in range(40)])
    await club.play(*pairs[0])
    assert not club.channel.threads and (await club.points())[pairs[0][0]] == 1
    await club.wait(1300)
    assert len(club.channel.threads) == 2


async def test_the_player_role_is_kept_in_step(club):
    role = club.guild.create_role("Players")
    await club.open(2)
    await club.set(player_role="Players")
    assert "Manage Roles" in text(await club.mod("mod queue"))
    await club.grant_bot(INVITED | discord.Permissions(manage_roles=True))
    await club.do("Cat", "register")
    await club.do("Ann", "drop")
    assert [role.id in club.roles_of(club[name]) for name in ("Ann", "Cat")] == [False, True]


async def test_a_role_with_powers_is_never_handed_out(club):
    await club.grant_bot(INVITED | discord.Permissions(manage_roles=True))
    await club.open(1, player_role="Admins")
    assert "moderator permissions" in text(await club.mod("mod queue"))
    assert "Manage Server" in text(await club.do("Ann", "league create", name="Mine"))


async def test_live_standings_edit_in_batches_and_return_if_deleted(sim, club):
    await club.start(8, live_standings="on")
    [live] = club.said("Live standings")
    for pair in (("Ann", "Eve"), ("Bob", "Fay"), ("Cat", "Gus")):
        await club.play(*pair)
    await club.wait(30)
    assert sum(it.method == "PATCH" and str(live.id) in it.path for it in sim.env.http_requests) == 1
    assert table(club.said("Live standings")[0])["Cat"]["Pts"] == 1
    club.delete(live)
    await club.play("Dan", "Hal")
    await club.wait(30)
    assert table(club.said("Live standings")[0])["Dan"]["Pts"] == 1
