"""Players who talk in their thread and press nothing."""

import discord
import pytest

from bot.delivery.permissions import INVITED
from core.league.settings import DAY, HOUR, WEEK
from tests.support.reading import facts_about, text
from tests.support.times import START

pytestmark = pytest.mark.slow


async def test_two_who_played_and_wrote_gg_go_to_a_moderator_with_who_wrote_and_when(sim, club):
    await club.start(auto_rule="on")
    await club.write("Ann", "zugzwang at seven?")
    await club.wait(DAY)
    await club.write("Cat", "gg")
    await club["Morgan"].send(club.thread_of("Bob"), "any news?")
    await club.wait(6 * DAY)
    card = await club.mod("mod queue")
    assert f"/{club.guild.id}/{club.thread_of('Ann').id}" in text(card)
    ann, cat = facts_about(card, "Ann"), facts_about(card, "Cat")
    assert f"<t:{START}:" in ann and f"<t:{START + DAY}:" in cat
    assert [await club.strikes(it) for it in ("Ann", "Cat", "Bob")] == [0, 0, 1]
    assert not sim.bot.intents.message_content
    files = sim.config.database.parent.glob("league.db*")
    assert not any(b"zugzwang" in it.read_bytes() for it in files)


@pytest.mark.parametrize("reason", ["Read Message History", "deleted"])
async def test_an_unreadable_thread_goes_to_a_moderator_with_the_reason(sim, club, reason):
    assert INVITED.read_message_history
    await club.start(2, auto_rule="on")
    if reason == "deleted":
        sim.env.backend.delete_channel(club.thread_of("Ann").id)
    else:
        await club.grant_bot(INVITED & ~discord.Permissions(read_message_history=True))
    await club.wait(WEEK)
    card = text(await club.mod("mod queue"))
    assert (
        reason in card.split("Suggested")[1] and await club.strikes("Ann") == await club.strikes("Bob") == 0
    )


async def test_a_game_left_to_moderators_is_not_forfeited_by_their_looking_at_it(club):
    await club.start(2, auto_rule="on")
    await club.grant_bot(INVITED & ~discord.Permissions(read_message_history=True))
    await club.wait(WEEK + HOUR)
    assert "a moderator decides" in text(club.offering("stood_up")[0])
    await club.grant_bot()
    await club.mod("mod queue")
    await club.wait(1)
    assert await club.strikes("Ann") == 0
