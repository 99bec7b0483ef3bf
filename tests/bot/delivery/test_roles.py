"""Giving the player role, and pinging the moderators'."""

import discord
import pytest

from bot.delivery.permissions import INVITED
from tests.support.reading import text
from tests.support.server import WITH_ROLES, requests, trust_moderator

CANNOT_PING = "Allow anyone to @mention this role"


@pytest.fixture
async def role(club):
    role = club.guild.create_role("Players")
    await trust_moderator(club)
    return role


def holders(club, role):
    return [name for name, member in club.members.items() if role.id in club.roles_of(member)]


async def test_the_player_role_is_kept_in_step(club, role):
    await club.grant_bot(WITH_ROLES)
    await club.open(2, player_role="Players")
    await club.do("Cat", "register")
    await club.do("Ann", "drop")
    assert holders(club, role) == ["Bob", "Cat"]


@pytest.mark.parametrize("restart", [False, True])
async def test_those_who_joined_before_the_permission_get_the_role_with_it(sim, club, role, restart):
    await club.open(3, player_role="Players")
    await club.do("Cat", "drop")
    assert "Manage Roles" in text(await club.mod("mod queue"))
    assert not requests(sim, "PUT", "/guilds/.*")
    if restart:
        await sim.restart()
    await club.grant_bot(WITH_ROLES)
    assert holders(club, role) == ["Ann", "Bob"]


async def test_a_refusal_for_want_of_two_factor_authentication_is_named(sim, club, role):
    await club.grant_bot(WITH_ROLES)
    sim.env.inject_error("PUT", "/guilds/*", status=403, code=60003, times=None)
    await club.open(1, player_role="Players")
    for command in ("mod queue", "league check"):
        assert "two-factor" in text(await club.mod(command))


async def test_a_member_who_has_left_keeps_the_role_from_nobody(club, role):
    await club.open(2, player_role="Players")
    club.guild.remove_member(club.members.pop("Ann"))
    await club.grant_bot(WITH_ROLES)
    assert holders(club, role) == ["Bob"]


async def test_a_role_that_has_gained_powers_is_not_handed_out(club, role):
    await club.grant_bot(WITH_ROLES)
    await club.open(0, player_role="Players")
    await club.edit_role(role, permissions=discord.Permissions(manage_guild=True).value)
    await club.do("Ann", "register")
    assert "moderator permissions" in text(await club.mod("mod queue"))
    assert not holders(club, role)


async def test_a_moderator_role_that_cannot_be_pinged_is_flagged_until_it_can(club):
    judges = club.guild.create_role("Judges")
    await club.open(0)
    assert CANNOT_PING in text(await club.mod("league set", setting="moderator_role", value="Judges"))
    assert CANNOT_PING in text(await club.mod("league check"))
    await club.edit_role(judges, mentionable=True)
    assert "⚠️" not in text(await club.mod("mod queue"))


async def test_a_bot_that_may_mention_everyone_can_ping_any_role(sim, club):
    judges = club.guild.create_role("Judges", mentionable=True)
    await club.grant_bot(INVITED | discord.Permissions(mention_everyone=True))
    await club.start(2, moderator_role="Judges", threads="off")
    await club.edit_role(judges, mentionable=False)
    assert "⚠️" not in text(await club.mod("mod queue"))
    await club.do("Ann", "report", result="win")
    await club.dispute("Bob")
    [call] = [it.json for it in requests(sim, "POST", ".*/messages") if judges.mention in str(it.json)]
    assert call["allowed_mentions"]["roles"] == [judges.id]
