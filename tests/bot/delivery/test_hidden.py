"""Of a channel that the bot cannot see, Discord tells it neither the name nor who may do what there."""

import pytest

from core.league.model import Barrier
from core.league.rules.no_shows.barriers import barred
from tests.support.reading import text
from tests.support.server import without

ADD_ME = "Add me to it"


@pytest.fixture
async def staff(club):
    channel = club.guild.create_text_channel("staff")
    await club.show_bot(channel, visible=False)
    return channel


async def barriers(club):
    return set(barred(await club.league(), int(club.env.now().timestamp())).values())


async def test_the_simulated_server_hides_a_channel_until_the_bot_may_see_it(sim, club, staff):
    def names():
        return [channel.name for channel in sim.bot.get_guild(club.guild.id).text_channels]

    await sim.restart()
    assert names() == ["league", "___hidden___"]
    await club.grant_bot(without("view_channel"))
    assert names() == ["___hidden___", "___hidden___"]
    await club.show_bot(staff, visible=True)
    assert names() == ["___hidden___", "staff"]


@pytest.mark.parametrize("setting", ["moderator_channel", "games_channel", "channel"])
async def test_picking_one_by_name_or_mention_says_to_add_the_bot(club, staff, setting):
    await club.open(0)
    for value in ("#staff", f"<#{staff.id}>", "___hidden___"):
        answer = text(await club.mod("league set", setting=setting, value=value))
        assert answer.startswith("I cannot see") and ADD_ME in answer
    await club.show_bot(staff, visible=True)
    await club.set(**{setting: "#staff"})
    assert getattr((await club.league()).home, setting) == staff.id


async def test_creating_a_league_in_one_says_to_add_the_bot(club, staff):
    answer = text(await club.moderator.slash(staff, "league create", name="Winter"))
    assert ADD_ME in answer and "hidden" not in answer


async def test_a_leagues_own_channel_becoming_hidden_blames_the_bot_and_no_player(club):
    await club.start()
    await club.show_bot(club.channel, visible=False)
    warnings = text(await club.mod("mod queue"))
    assert ADD_ME in warnings and warnings.count("⚠️") == 1
    assert await barriers(club) == {Barrier.UNKNOWN}
    await club.do("Ann", "report", result="win")

    await club.show_bot(club.channel, visible=True)
    assert not await barriers(club) and not club.said("lack a permission")
    assert club.card_for(club["Cat"], "confirm")


@pytest.mark.parametrize("started", [True, False])
async def test_a_hidden_channel_for_threads_casts_doubt_only_if_games_are_run_there(club, started):
    games = club.guild.create_text_channel("games")
    await (club.start if started else club.open)(games_channel="games")
    await club.show_bot(games, visible=False)
    assert await barriers(club) == ({Barrier.UNKNOWN} if started else set())
    warnings = text(await club.mod("mod queue"))
    assert ADD_ME in warnings and warnings.count("⚠️") == 1


async def test_a_hidden_moderators_channel_gets_one_warning(club):
    staff, _ = club.guild.create_text_channel("staff"), club.guild.create_role("Judges")
    await club.open(moderator_channel="staff", moderator_role="Judges")
    await club.show_bot(staff, visible=False)
    warnings = text(await club.mod("mod queue"))
    assert ADD_ME in warnings and warnings.count("⚠️") == 1
