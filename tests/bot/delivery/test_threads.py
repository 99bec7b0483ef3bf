"""A thread for each game."""

import asyncio

import discord
import pytest

from bot.delivery.limits import Limited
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


@pytest.fixture
def slow_threads(monkeypatch):
    create = discord.TextChannel.create_thread

    async def slowly(*args, **kwargs):
        await asyncio.sleep(600)
        return await create(*args, **kwargs)

    monkeypatch.setattr(discord.TextChannel, "create_thread", slowly)


@pytest.mark.slow
async def test_slow_threads_delay_nothing_else(club, slow_threads):
    pairs = await club.start([f"p{number}" for number in range(40)])
    await club.play(*pairs[0])
    assert not club.channel.threads and (await club.points())[pairs[0][0]] == 1
    await club.wait(1300)
    assert len(club.channel.threads) == 2


async def test_a_game_that_is_decided_while_its_thread_opens_still_gets_its_card_there(club, slow_threads):
    await club.start(2)
    await club.play("Ann", "Bob")
    await club.wait(601)
    [card] = club.channel.threads[0].history()
    assert "Ann beat Bob" in text(card)


async def test_so_does_one_whose_thread_was_made_without_the_bot_hearing_so(club, monkeypatch):
    create = discord.TextChannel.create_thread

    async def unanswered(*args, **kwargs):
        await create(*args, **kwargs)
        raise Limited(300)

    monkeypatch.setattr(discord.TextChannel, "create_thread", unanswered)
    await club.start(2)
    await club.play("Ann", "Bob")
    await club.wait(301)
    [thread] = club.channel.threads
    assert "Ann beat Bob" in text(thread.history()[0])


@pytest.fixture
def limit(monkeypatch):
    """Call it with how many more threads Discord makes. It then asks for five minutes, once."""
    create = discord.TextChannel.create_thread

    def after(left):
        async def limited(*args, **kwargs):
            nonlocal left
            if (left := left - 1) == -1:
                raise Limited(300)
            return await create(*args, **kwargs)

        monkeypatch.setattr(discord.TextChannel, "create_thread", limited)

    return after


async def test_a_limit_on_threads_holds_up_only_the_next_threads(club, limit):
    limit(1)
    await club.start()
    [thread] = club.channel.threads
    await club.play("Ann", "Cat")
    assert "ask_result" not in offered(thread.history()[0])
    await club.wait(299)
    assert len(club.channel.threads) == 1
    await club.wait(2)
    assert "ask_result" in offered(club.thread_of("Bob").history()[0])


async def test_the_check_does_not_blame_permissions_for_a_limit(club, limit):
    await club.open(0)
    limit(0)
    assert "asked me to slow down" in text(await club.mod("league check"))


async def test_a_command_that_meets_a_limit_is_answered(club, monkeypatch):
    async def limited(*_args, **_kwargs):
        raise Limited(300)

    await club.open(1)
    monkeypatch.setattr(discord.Guild, "query_members", limited)
    again = int(club.env.now().timestamp()) + 300
    assert f"Try again <t:{again}:R>" in text(await club.mod("league check"))


async def test_leagues_that_share_a_channel_for_threads_do_not_share_one_of_the_same_name(club):
    games = club.guild.create_text_channel("games")
    await club.start(2, games_channel="games")
    club.channel = club.guild.create_text_channel("other")
    await club.mod("league create", name="Summer")
    await club.set(games_channel="games")
    for name in ("Ann", "Bob"):
        await club.do(name, "register", league="Summer")
    await club.next_round()
    assert [thread.name for thread in games.threads] == ["R1: Ann vs Bob"] * 2
