"""The player role."""

import discord

from bot.delivery.permissions import INVITED
from tests.support.league import text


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
