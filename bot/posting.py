"""Turning one notice into messages in Discord, or bringing up to date those it became before."""

import asyncio
import hashlib
from contextlib import suppress

import aiohttp
import discord

from bot import permissions, wire
from bot.render import notices
from bot.render.message import Message
from bot.render.text import escape
from bot.service import Service
from bot.writer import Batch
from core.league.state import League
from storage import outbox
from storage.outbox import Post, Waiting


class Blocked(Exception):
    """Nothing can be posted until somebody fixes what the message names."""


async def post(client: discord.Client, service: Service, league: League, waiting: Waiting) -> None:
    notice, channel = waiting.notice, league.home.channel
    earlier = await outbox.posts(service.reader, league.id, notice)
    messages = await asyncio.to_thread(notices.render, league, notice)
    if messages[-1].outdated:
        messages += messages[-1:] * (len(earlier) - len(messages))
    for part, message in enumerate(messages):
        before, digest = earlier.get(part), wire.digest(message)
        if before and (before.channel == channel or message.outdated):
            if before.digest == digest:
                continue
            if await _edit(client, before, message):
                await _mark(service, league, waiting, part, before._replace(digest=digest))
                continue
        if not message.outdated:
            # The same on every try, so Discord drops the repeat of a post whose answer we never saw.
            nonce = hashlib.sha256(f"{channel}:{waiting.first}:{part}".encode()).hexdigest()[:24]
            sent = await _send(client, league, channel, message, nonce)
            await _mark(service, league, waiting, part, Post(channel, sent, digest))


async def _send(client: discord.Client, league: League, channel: int, message: Message, nonce: str) -> int:
    guild = client.get_guild(league.home.server)
    if guild is None or guild.unavailable:
        raise Blocked("The server cannot be reached.")
    if lacking := permissions.lacking(guild, channel, permissions.TO_POST):
        raise Blocked(lacking[0])
    try:
        sent = await client.get_partial_messageable(channel).send(nonce=nonce, **wire.for_sending(message))
    except discord.HTTPException as error:
        if error.status in (403, 404):
            raise Blocked(f"Discord refuses my posts in <#{channel}>. Check my permissions there.") from error
        raise
    return sent.id


async def _edit(client: discord.Client, before: Post, message: Message) -> bool:
    """False if the message is deleted or out of reach."""
    posted = client.get_partial_messageable(before.channel).get_partial_message(before.message)
    try:
        await posted.edit(**wire.for_editing(message))
    except discord.HTTPException as error:
        if error.status in (403, 404):
            return False
        raise
    return True


async def _mark(service: Service, league: League, waiting: Waiting, part: int, posted: Post) -> None:
    async def job(batch: Batch) -> None:
        outbox.mark_posted(batch.transaction, league.id, waiting.notice, part, posted)

    await service.writer.submit(job)


async def alert(client: discord.Client, league: League, problem: str) -> None:
    """Tell the league's creator. It is best effort: moderators also see the problem under their commands."""
    creator = league.people[1].account
    if creator is None or client.get_guild(league.home.server) is None:
        return
    text = f"Announcements for **{escape(league.home.name)}** are waiting; none is lost. {problem}"
    with suppress(discord.HTTPException, OSError, aiohttp.ClientError):
        await (await client.create_dm(discord.Object(creator))).send(text)
