"""The player role. It has a lane of its own, so waiting for a permission holds up nothing else."""

import discord

from bot.delivery import permissions, refusals
from bot.delivery.posting import Blocked, Delivery, Refused
from bot.service import Service
from core.language import say
from core.league.state import League
from storage import leagues


async def keep_role(client: discord.Client, service: Service, delivery: Delivery, entry: int) -> None:
    league = delivery.league
    role, account = league.home.player_role, league.player(entry).account
    if not role or not account:
        return
    if problem := permissions.role_problem(delivery.guild, role):
        raise Blocked(problem)
    playing = league.entries[entry].active and not league.ended
    if not playing and await _plays_elsewhere(service, league, account):
        return
    # Member.add_roles would need the member fetched first, as the bot keeps no member list.
    request = client.http.add_role if playing else client.http.remove_role
    try:
        await request(league.home.server, account, role)
    except discord.HTTPException as error:
        if error.code == refusals.TWO_FACTOR:
            raise Refused(
                say("I cannot give {role}.", role=f"<@&{role}>") + f" {refusals.TWO_FACTOR_FIX}"
            ) from None
        if error.status == 403:
            raise Refused(
                say(
                    "Discord refuses to let me give {role}. Check my role's place and permissions.",
                    role=f"<@&{role}>",
                )
            ) from None
        if error.status != 404:  # they have left the server
            raise


async def _plays_elsewhere(service: Service, league: League, account: int) -> bool:
    """Whether they play in another league with the same role, such as the next season."""
    for other in await leagues.listings(service.reader, league.home.server):
        if not other.ended and other.id != league.id and other.home.player_role == league.home.player_role:
            entry = (await service.league(other.id)).entry_of(account)
            if entry and entry.active:
                return True
    return False
