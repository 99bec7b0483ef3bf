"""The outbox: nothing public is lost, doubled or reordered."""

import discord
import pytest

from tests.support.league import text

POST = ("POST", "/channels/*/messages")


def posts(sim):
    return [it for it in sim.env.http_requests if it.method == "POST" and it.path.endswith("/messages")]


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
    assert "Summer" in text(other.last_message)
    assert len(posts(sim)) == tries
