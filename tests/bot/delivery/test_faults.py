"""Things are deleted or forbidden in Discord: the league goes on, and a moderator learns what to fix."""

import pytest

from bot.delivery.permissions import INVITED
from tests.support.reading import text
from tests.support.server import WITH_ROLES, trust_moderator, without
from tests.support.tables import table


async def test_posts_for_a_deleted_channel_wait_for_a_new_one(sim, club):
    await club.start(live_standings="on")
    await club.delete_channel(club.channel)
    club.channel = club.guild.create_text_channel("new")
    for thread in list(sim.bot.get_guild(club.guild.id).threads):
        await club.delete_channel(thread)
    await club.do("Ann", "report", result="win")
    await club.mod("mod forfeit", player="Dan", reason="overslept")
    assert "/league set" in club.moderator.user.dm_channel.last_message.content
    assert "is gone" in text(await club.mod("mod queue"))
    assert not club.messages()

    await club.set(channel="new")
    assert club.said("overslept") and club.said("Winter")
    await club.press("Cat", "confirm")
    await club.wait(30)
    assert table(club.said("Live standings")[0])["Ann"]["Pts"] == 1
    assert await club.points() == {"Ann": 1, "Bob": 1, "Cat": 0, "Dan": 0}
    assert "⚠️" not in text(await club.mod("mod queue"))


async def test_cards_for_a_deleted_moderators_channel_wait_until_it_is_unset(club):
    private = club.guild.create_text_channel("staff")
    await club.start(moderator_channel="staff")
    await club.delete_channel(private)
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat", "I won that")
    await club.play("Bob", "Dan")
    assert "is gone" in text(await club.mod("mod queue"))
    assert not club.offering("queue")
    await club.set(moderator_channel="off")
    assert club.offering("queue", focus=1)


async def test_cards_for_a_deleted_thread_go_to_the_channel(club):
    await club.start()
    await club.delete_channel(club.channel.threads[0])
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm").channel.id == club.channel.id
    await club.press("Cat", "confirm")
    assert (await club.points())["Ann"] == 1


@pytest.mark.parametrize("setting", ["player_role", "moderator_role"])
async def test_a_deleted_role_stops_nothing_and_is_flagged_in_the_queue(sim, club, setting):
    role = club.guild.create_role("Club")
    await club.grant_bot(WITH_ROLES)
    await trust_moderator(club)
    await club.open(3, **{setting: "Club"})
    sim.env.backend.delete_role(club.guild.id, role.id)
    await club.do("Dan", "register")
    await club.play_round(await club.next_round())
    assert club.said("Standings after round 1")
    assert f"/league set `{setting}`" in text(await club.mod("mod queue"))
    await club.set(**{setting: "off"})
    assert "⚠️" not in text(await club.mod("mod queue"))


async def test_deleted_standings_return_with_a_correction(club):
    await club.play_round(await club.start())
    club.delete(club.said("Standings after round 1")[0])
    await club.mod("mod adjust", player="Dan", points="2", reason="fair play")
    [posted] = club.said("Standings after round 1")
    assert table(posted)["Dan"]["Pts"] == 2


# Without Pin Messages nothing waits, so only /league check names it.
NEEDED = [it.replace("read_messages", "view_channel") for it, on in INVITED if on and it != "pin_messages"]


@pytest.mark.parametrize("permission", NEEDED)
async def test_a_lost_permission_is_named_and_posts_wait_for_it_even_with_dms_closed(sim, club, permission):
    sim.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.open()
    await club.grant_bot(without(permission))
    await club.next_round()
    await club.do("Ann", "report", result="win")
    await club.do("Cat", "report", result="loss")
    ruled = await club.mod("mod forfeit", player="Dan", reason="overslept")
    assert permission.replace("_", " ").title() in text(ruled)
    assert await club.points() == {"Ann": 1, "Bob": 1, "Cat": 0, "Dan": 0}

    requests = len(sim.env.http_requests)
    await club.wait(3600)
    assert len(sim.env.http_requests) == requests
    await club.grant_bot()
    assert [len(club.said(it)) for it in ("## Round 1", "Standings after round 1")] == [1, 1]
    assert club.said("overslept")
