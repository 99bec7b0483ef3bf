"""Asking Discord which players are in the server, and what they may do there. By ID, that needs no intent."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil

import discord

from bot.delivery import permissions
from bot.service import Service, now
from bot.views.people import accounts
from core.league.change import Change, Member
from core.league.model import Barrier, Barriers
from core.league.rules.deadlines.windows import Outage
from core.league.rules.no_shows import barriers
from core.league.rules.registration import absentees
from core.league.settings import MINUTE
from core.league.state import League

AT_ONCE = 100  # Discord's limit
PATIENCE = 3  # seconds that a moderator is kept waiting for it
ROUTINE = 80  # questions a minute, of the 110 that discord.py lets each shard send


class Ration:
    """Routine roll calls leave room, so that neither a moderator nor a forfeit queues behind thousands."""

    def __init__(self) -> None:
        self._booked: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=ROUTINE))  # by shard

    async def wait(self, guild: discord.Guild, league: League) -> None:
        booked = self._booked[guild.shard_id]
        turn = asked = asyncio.get_running_loop().time()
        for _ in range(ceil(len(league.entries) / AT_ONCE)):
            turn = max(asked, booked[0] + MINUTE) if len(booked) == ROUTINE else asked
            booked.append(turn)
        await asyncio.sleep(turn - asked)


async def _members(guild: discord.Guild, wanted: list[int]) -> list[discord.Member]:
    """Raises TimeoutError if Discord does not answer."""
    groups = (wanted[start : start + AT_ONCE] for start in range(0, len(wanted), AT_ONCE))
    found = await asyncio.gather(
        *(guild.query_members(user_ids=group, limit=AT_ONCE, cache=False) for group in groups)
    )
    return [member for members in found for member in members]


async def shut_out(guild: discord.Guild, channel_id: int, wanted: list[int]) -> set[int]:
    """The members among these who cannot see the channel."""
    channel = guild.get_channel(channel_id)
    if channel is None or all(overwrite.view_channel is None for overwrite in channel.overwrites.values()):
        return set()
    return {
        member.id
        for member in await _members(guild, wanted)
        if not channel.permissions_for(member).view_channel
    }


async def _barriers(guild: discord.Guild, league: League, wanted: list[int]) -> dict[int, Barriers]:
    present = {member.id: permissions.barriers_of(member, league) for member in await _members(guild, wanted)}
    return {account: present.get(account, {Barrier.GONE: None}) for account in wanted}


async def take(guild: discord.Guild, service: Service, league: League, actor: Member | None) -> League:
    found = await _barriers(guild, league, accounts(league, (entry.id for entry in league.active_entries())))
    missing = {account for account, own in found.items() if Barrier.GONE in own}

    def note(change: Change) -> None:
        barriers.note(change, barriers.sides(league), found)
        absentees.note(change, missing)

    if missing or league.gone or barriers.changes(league, barriers.sides(league), found, now()):
        league, _ = await service.apply(league.id, actor, note)
    return league


async def take_quickly(guild: discord.Guild, service: Service, league: League, actor: Member) -> League:
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            return await take(guild, service, league, actor)
    return league


async def check(
    guild: discord.Guild | None,
    service: Service,
    league: League,
    games: Sequence[int],
    outages: Callable[[], Sequence[Outage]],
) -> None:
    """Look the players up before the clock may forfeit anybody in these games."""
    wanted = accounts(league, {side for game in games for side in league.games[game].sides})
    found: dict[int, Barriers] = {account: {Barrier.UNKNOWN: None} for account in wanted}
    if guild:
        with suppress(TimeoutError):
            found = await _barriers(guild, league, wanted)
    await service.apply(league.id, None, lambda change: barriers.note_check(change, games, found, outages()))
