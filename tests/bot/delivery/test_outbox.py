"""The outbox: nothing public is lost, doubled or reordered."""

import discord
import pytest

from bot.delivery.permissions import INVITED
from bot.render import payloads
from bot.render.message import Message
from tests.support.league import posts_in
from tests.support.reading import text
from tests.support.server import requests

POST = ("POST", "/channels/*/messages")


def posts(sim):
    return requests(sim, "POST", r"/channels/\d+/messages")


@pytest.mark.slow
async def test_a_failed_post_is_retried_with_the_same_nonce(sim, club):
    sim.env.inject_error(*POST, status=503)
    await club.mod("league create", name="Winter")
    await sim.env.advance_time(60)
    first, second = posts(sim)
    assert first.json["nonce"] == second.json["nonce"]
    assert len(club.messages()) == 1


async def test_held_notices_survive_a_restart_and_keep_their_order(sim, club):
    await club.open(threads="off")
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.next_round()
    await club.mod("mod forfeit", player="Ann")
    assert "Send Messages" in text(await club.mod("mod queue"))
    assert "none is lost" in club.moderator.user.dm_channel.last_message.content
    await sim.restart()
    assert len(club.messages()) == 1
    await club.grant_bot()
    assert [text(it)[:10] for it in club.messages()[1:]] == ["## Round 1", "Round 1, <"]


async def test_a_blocked_channel_holds_up_no_other(sim, club):
    other = club.guild.create_text_channel("other")
    sim.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await club.mod("league create", name="Winter")
    await club.moderator.slash(other, "league create", name="Summer")
    tries = len(posts(sim))
    await sim.env.advance_time(86400)
    assert "Summer" in text(*posts_in(other))
    assert len(posts(sim)) == tries


async def test_held_notices_go_out_once_the_bot_is_given_a_role(club):
    role = club.guild.create_role("Bots", permissions=INVITED)
    await club.open(threads="off")
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.next_round()
    assert not club.announced(1)
    await club.give_role(role)
    assert club.announced(1)


async def test_a_role_edit_retries_only_its_own_servers_notices(sim, club):
    other = await sim.server("Other")
    here, there = (it.guild.create_role("Fans") for it in (club, other))
    sim.env.inject_error(*POST, status=403, code=50013)
    await club.mod("league create", name="Winter")
    await other.edit_role(there, mentionable=True)
    assert not club.messages()
    await club.edit_role(here, mentionable=True)
    assert club.said("Winter")


@pytest.mark.slow
async def test_a_sign_up_card_that_cannot_be_edited_holds_up_no_pairings(sim, club):
    await club.open(3, threads="off")
    sim.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await club.do("Dan", "register")
    await club.next_round()
    assert club.announced(1)


def test_whoever_is_named_twice_is_pinged_once():
    """As a player with two open games is in a reminder. Discord refuses the repeat."""
    allowed = payloads.for_sending(Message("Hello", pings=[1, 2, 1], role_pings=[3, 3]))["allowed_mentions"]
    assert (allowed.to_dict()["users"], allowed.to_dict()["roles"]) == ([1, 2], [3])
