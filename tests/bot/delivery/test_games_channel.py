"""A league's games in another channel, or a forum. Ann plays Cat."""

import discord
import pytest

from core.league.settings import DAY
from tests.support.reading import offered, text
from tests.support.server import requests


@pytest.fixture(params=["text", "forum"])
def games(request, club):
    return getattr(club.guild, f"create_{request.param}_channel")("games")


def asking(thread):
    return [it for it in thread.history() if "confirm" in offered(it)]


async def test_threads_and_cards_go_there_and_the_pairings_do_not(club, games):
    await club.start(games_channel="games")
    assert [it.name for it in games.threads] == ["R1: Ann vs Cat", "R1: Bob vs Dan"]
    assert not club.channel.threads and club.announced(1)
    room = games.threads[0]
    await club.report("Ann", "win", room.last_message)
    await club.press("Cat", "confirm", *asking(room))
    assert "⚠️" not in text(await club.mod("mod queue"))
    await club.wait(DAY)
    assert [club.is_archived(it) for it in games.threads] == [True, False]


async def test_a_command_in_a_thread_finds_its_league_and_game(club, games):
    await club.start(games_channel="games")
    await club.mod("mod postpone", player="Ann")
    await club.mod("mod forfeit", player="Dan")
    await club.next_round()
    club.channel = club.guild.create_text_channel("other")
    await club.mod("league create", name="Summer")
    await club.do("Ann", "register")
    for room in (it for it in games.threads if "Ann" in it.name):
        number, *players = await club.game_on(await club["Ann"].slash(room, "match"))
        assert number == int(room.name[1]) and set(players) <= set(room.name.split())


async def test_two_leagues_can_share_one(club, games):
    await club.start(games_channel="games")
    club.channel = club.guild.create_text_channel("other")
    await club.mod("league create", name="Summer")
    await club.set(games_channel="games")
    for name in ("Ann", "Eve"):
        await club.do(name, "register")
    await club.next_round()
    assert await club.game_on(await club["Ann"].slash(games.threads[0], "match")) == (1, "Ann", "Cat")
    assert await club.game_on(await club["Ann"].slash(games.threads[2], "match")) == (1, "Ann", "Eve")


@pytest.mark.slow
async def test_what_players_write_there_is_seen(club, games):
    await club.start(games_channel="games")
    await club["Cat"].send(games.threads[0], "I am here")
    await club.wait(4 * DAY)
    for name in ("Ann", "Bob"):
        await club.do(name, "noshow")
    await club.wait(DAY)
    assert await club.points() == {"Ann": 0, "Bob": 1, "Cat": 0, "Dan": 0}


async def test_a_channel_that_is_only_for_threads_is_enough(club):
    closed = {club.guild.roles["Roundkeeper"]: discord.PermissionOverwrite(send_messages=False)}
    games = club.guild.create_text_channel("games", overwrites=closed)
    await club.start(games_channel="games")
    assert "ask_result" in offered(games.threads[0].last_message)
    assert "Everything works" in text(await club.mod("league check"))


async def test_an_announcement_channel_gets_its_own_kind_of_thread(sim, club):
    club.guild.create_news_channel("games")
    sim.env.inject_error("POST", "/channels/*/threads", status=403)  # simcord cannot make that kind
    await club.start(2, games_channel="games")
    [opening] = requests(sim, "POST", r"/channels/\d+/threads")
    assert opening.json["type"] == discord.ChannelType.news_thread.value


async def test_games_stay_in_their_threads_when_it_changes(club):
    await club.start()
    club.guild.create_forum_channel("games")
    await club.set(games_channel="games")
    await club.do("Ann", "report", result="win")
    assert asking(club.thread_of("Ann"))


async def test_once_it_is_deleted_games_are_run_from_the_channel(club, games):
    await club.open(games_channel="games")
    await club.delete_channel(games)
    await club.play_round(await club.next_round())
    assert club.said("Standings after round 1") and "`games_channel`" in text(await club.mod("mod queue"))
