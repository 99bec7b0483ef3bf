"""The player role. A league works without it, so a refusal here blocks nothing."""

import discord

from bot.delivery import permissions
from bot.delivery.posting import Delivery, if_allowed


async def keep_role(client: discord.Client, delivery: Delivery, entry: int) -> None:
    league = delivery.league
    role, account = league.home.player_role, league.player(entry).account
    if not role or not account or permissions.role_problem(delivery.guild, role):
        return
    playing = league.entries[entry].active and not league.ended
    with if_allowed():
        # Member.add_roles would need the member fetched first, as the bot keeps no member list.
        if playing:
            await client.http.add_role(league.home.server, account, role)
        else:
            await client.http.remove_role(league.home.server, account, role)
