"""The player role. It has a lane of its own, so waiting for a permission holds up nothing else."""

import discord

from bot.delivery import permissions
from bot.delivery.posting import Blocked, Delivery


async def keep_role(client: discord.Client, delivery: Delivery, entry: int) -> None:
    league = delivery.league
    role, account = league.home.player_role, league.player(entry).account
    if not role or not account:
        return
    if problem := permissions.role_problem(delivery.guild, role):
        raise Blocked(problem)
    # Member.add_roles would need the member fetched first, as the bot keeps no member list.
    playing = league.entries[entry].active and not league.ended
    try:
        await (client.http.add_role if playing else client.http.remove_role)(
            league.home.server, account, role
        )
    except discord.HTTPException as error:
        if error.status == 403:
            raise Blocked(
                f"Discord refuses to let me give <@&{role}>. Check my role's place and permissions."
            ) from None
        if error.status != 404:  # they have left the server
            raise
