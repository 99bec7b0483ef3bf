"""A game's thread: opening it, and seeing who has written there."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import aiohttp
import discord

from bot.delivery import permissions
from bot.delivery.posting import Delivery, if_allowed
from bot.render.text import accounts, clip
from bot.service import Service, now
from core.league.change import Change
from core.league.model import Talk, Unreadable, Writer
from core.league.records import Thread
from core.league.rules.no_shows import doubts
from core.league.state import League

MOST_MESSAGES = 1000
READ_AT_ONCE = 10


async def open_thread(service: Service, delivery: Delivery, game_id: int) -> None:
    """A league works without threads, so a refusal here blocks nothing."""
    league, guild = delivery.league, delivery.guild
    channel = guild.get_channel(league.home.channel)
    game = league.games.get(game_id) or league.friendlies.get(game_id)
    to_be_played = game_id in league.undecided or game_id not in league.games
    if not (game and to_be_played and league.settings.threads) or league.ended or game_id in league.threads:
        return
    if not isinstance(channel, discord.TextChannel) or permissions.lacking(
        guild, channel.id, permissions.FOR_THREADS
    ):
        return
    if not accounts(league, game.sides):
        return  # two guests
    with if_allowed():
        # Public, since a moderator role cannot read private threads.
        thread = await channel.create_thread(
            name=clip(f"R{game.round}: {league.title(game)}", 100),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,  # a week
        )
        delivery.league, _ = await service.apply(
            league.id, None, partial(Change.keep, record=Thread(game_id, thread.id))
        )
        for account in accounts(league, game.sides):
            with if_allowed():
                await thread.add_user(discord.Object(account))


async def read(client: discord.Client, service: Service, league: League, games: Sequence[int]) -> League:
    """Note who has written in those games' threads. Authors and times need no privileged intent."""
    for start in range(0, len(games), READ_AT_ONCE):
        some = games[start : start + READ_AT_ONCE]
        talks = await asyncio.gather(*(_talk(client, league, game) for game in some))
        league, _ = await service.apply(
            league.id, None, partial(doubts.note_threads, read=dict(zip(some, talks, strict=True)))
        )
    return league


async def _talk(client: discord.Client, league: League, game_id: int) -> Talk:
    at, guild = now(), client.get_guild(league.home.server)
    if guild is None or guild.unavailable:
        return Talk(at, unreadable=Unreadable.UNANSWERED)
    if permissions.lacking(guild, league.home.channel, permissions.TO_READ):
        return Talk(at, unreadable=Unreadable.FORBIDDEN)
    try:
        history = client.get_partial_messageable(league.threads[game_id]).history(limit=MOST_MESSAGES + 1)
        messages = [message async for message in history]
    except (discord.HTTPException, OSError, aiohttp.ClientError) as error:
        why = {403: Unreadable.FORBIDDEN, 404: Unreadable.GONE}.get(getattr(error, "status", 0))
        return Talk(at, unreadable=why or Unreadable.UNANSWERED)
    if not 0 < len(messages) <= MOST_MESSAGES:
        # Discord answers with nothing where history may not be read, and our own card should be there.
        return Talk(at, unreadable=Unreadable.TOO_LONG if messages else Unreadable.FORBIDDEN)
    times = defaultdict(list)
    for message in messages:
        if not message.is_system():
            times[message.author.id].append(int(message.created_at.timestamp()))
    sides = ((side, times[league.player(side).account or 0]) for side in league.games[game_id].sides)
    return Talk(at, tuple(Writer(side, len(wrote), max(wrote)) for side, wrote in sides if wrote))
