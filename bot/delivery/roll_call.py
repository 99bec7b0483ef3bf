"""Asking Discord which players are still in the server, and what they see. By ID, that needs no intent."""

import asyncio
from functools import partial

import discord

from bot.render.text import accounts
from bot.service import Service
from core.league.change import Member
from core.league.rules.registration import absentees
from core.league.state import League

AT_ONCE = 100  # Discord's limit


async def _members(guild: discord.Guild, wanted: list[int]) -> list[discord.Member]:
    """Raises TimeoutError if Discord does not answer."""
    groups = (wanted[start : start + AT_ONCE] for start in range(0, len(wanted), AT_ONCE))
    found = await asyncio.gather(
        *(guild.query_members(user_ids=it, limit=AT_ONCE, cache=False) for it in groups)
    )
    return [member for members in found for member in members]


async def shut_out(guild: discord.Guild, channel_id: int, wanted: list[int]) -> set[int]:
    """Those of these members who cannot see the channel."""
    channel = guild.get_channel(channel_id)
    if channel is None or all(it.view_channel is None for it in channel.overwrites.values()):
        return set()
    return {it.id for it in await _members(guild, wanted) if not channel.permissions_for(it).view_channel}


async def take(guild: discord.Guild, service: Service, league: League, actor: Member | None) -> League:
    wanted = accounts(league, (it.id for it in league.active_entries()))
    missing = set(wanted) - {member.id for member in await _members(guild, wanted)}
    if missing or league.gone:
        league, _ = await service.apply(league.id, actor, partial(absentees.note, accounts=missing))
    return league
