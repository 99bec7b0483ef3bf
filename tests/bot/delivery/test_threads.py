"""A thread for each game."""

import asyncio

import discord
import pytest

from tests.support.reading import offered, text
from tests.support.server import without


async def test_each_game_has_a_public_thread_that_holds_its_cards(club):
    await club.start()
    room = club.channel.threads[0]
    [card] = room.history()
    assert room.name == "R1: Ann vs Cat"
    assert {"ask_result", "ask_time", "claim", "ask_call"} <= set(offered(card))
    assert "players of Ann vs Cat" in text(await club.press("Bob", "ask_result", card))
    await club.report("Ann", "win", card)
    assert club.card_for(club["Cat"], "confirm").channel.id == room.id


async def test_without_the_permission_everything_works_from_the_channel(club):
    await club.grant_bot(without("create_public_threads"))
    await club.play_round(await club.start())
    assert not club.channel.threads and club.said("Standings after round 1")
    assert "games get no thread" in text(await club.mod("mod queue"))


async def test_an_archived_thread_does_not_lose_a_card(sim, club):
    await club.start()
    room = club.channel.threads[0]
    sim.env.inject_error("*", f"/channels/{room.id}/messages*", status=400, code=50083, times=None)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm").channel.id == club.channel.id


@pytest.mark.slow
async def test_slow_threads_delay_nothing_else(club, monkeypatch):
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
