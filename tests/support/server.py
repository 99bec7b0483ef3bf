"""Setting up a simulated server's permissions, and seeing what the bot asked of it."""

import re

import discord

from bot.delivery.permissions import INVITED

WITH_ROLES = INVITED | discord.Permissions(manage_roles=True)


def without(permission):
    return discord.Permissions(INVITED.value & ~discord.Permissions(**{permission: True}).value)


async def trust_moderator(club):
    """With Manage Roles, and a role above all that there are so far."""
    role = club.guild.create_role("Trusted", permissions=discord.Permissions(manage_roles=True), position=500)
    await club.give_role(role, club.moderator)


def requests(sim, method, path):
    return [it for it in sim.env.http_requests if it.method == method and re.fullmatch(path, it.path)]
