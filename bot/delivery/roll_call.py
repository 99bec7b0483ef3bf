"""Asking Discord which players are still in the server. Looking members up by ID needs no intent."""

import asyncio
from functools import partial

import discord

from bot.render.text import accounts
from bot.service import Service
from core.league.change import Member
from core.league.rules.registration import absentees
from core.league.state import League

AT_ONCE = 100  # Discord's limit


async def take(guild: discord.Guild, service: Service, league: League, actor: Member | None) -> League:
    """Raises TimeoutError if Discord does not answer."""
    wanted = accounts(league, (it.id for it in league.active_entries()))
    groups = (wanted[start : start + AT_ONCE] for start in range(0, len(wanted), AT_ONCE))
    found = await asyncio.gather(
        *(guild.query_members(user_ids=it, limit=AT_ONCE, cache=False) for it in groups)
    )
    missing = {*wanted} - {member.id for members in found for member in members}
    if missing or league.gone:
        league, _ = await service.apply(league.id, actor, partial(absentees.note, accounts=missing))
    return league
