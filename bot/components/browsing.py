"""Turning pages. Anyone may, and always gets a private copy."""

import asyncio

from discord import app_commands

from bot.components.router import component
from bot.render import guide, players, rounds
from bot.render import standings as tables
from bot.render.message import Message
from bot.visit import Visit
from core.league.lookup import require_round


@component(in_place=True)
async def standings(visit: Visit, after_round: int, page: int) -> Message:
    if after_round != tables.NOW:
        require_round(visit.league, after_round)
    return await asyncio.to_thread(tables.standings, visit.league, after_round, page)


@component(in_place=True)
async def find_me(visit: Visit, after_round: int) -> Message:
    entry = visit.member.entry_in(visit.league)
    return await asyncio.to_thread(tables.standings, visit.league, after_round, around=entry.id)


@component(in_place=True)
async def pairings(visit: Visit, round_number: int, page: int) -> Message:
    require_round(visit.league, round_number, fixtures_too=True)
    return rounds.pairings(visit.league, round_number, page)


@component(in_place=True)
async def season(visit: Visit, entry: int, page: int) -> Message:
    return await asyncio.to_thread(players.season, visit.league, entry, page)


@component()
async def moderator_help(visit: Visit) -> Message:
    return guide.help_for_moderators(described_commands(visit, moderators=True))


def described_commands(visit: Visit, moderators: bool) -> list[tuple[str, str]]:
    commands = (it for it in visit.bot.tree.walk_commands() if isinstance(it, app_commands.Command))
    return [(it.qualified_name, it.description) for it in commands if it.extras["moderators"] == moderators]
