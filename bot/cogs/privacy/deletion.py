"""Deleting a league, and taking down the cards that would go on looking live without it."""

from contextlib import suppress

import discord

from bot.delivery import permissions
from bot.delivery.posting import REQUEST_FAULTS
from bot.interactions.context import Context
from bot.render import payloads
from bot.render.message import Message
from bot.render.text import escape
from bot.writer import Batch
from core.league import notices
from storage import outbox
from storage.outbox import Post

_LIVE = [kind() for kind in notices.STORED if kind.follows_league]


async def delete_league(ctx: Context) -> set[int]:
    """Returns the channels in which a card could not be taken down."""

    async def job(batch: Batch) -> list[tuple[notices.Notice, Post]]:
        # Where they are is deleted with the league, so they cannot go through its outbox.
        live = [
            (notice, post)
            for notice in _LIVE
            for part, post in (await outbox.posts(batch.transaction, ctx.league.id, notice)).items()
            if part >= 0 and post.message
        ]
        await batch.delete(ctx.league.id)
        return live

    failed = set()
    for notice, post in await ctx.service.writer.submit(job):
        try:
            with suppress(discord.NotFound):
                await _take_down(ctx, notice, post)
        except REQUEST_FAULTS:
            failed.add(post.channel)
    return failed


async def _take_down(ctx: Context, notice: notices.Notice, post: Post) -> None:
    """The league's own card stays, to tell its players what became of it."""
    posted = ctx.bot.get_partial_messageable(post.channel).get_partial_message(post.message)
    if not isinstance(notice, notices.LeagueCard):
        await posted.delete()
        return
    gone = Message(f"**{escape(ctx.league.home.name)}** was deleted by a moderator.")
    edited = await posted.edit(**payloads.for_editing(gone))
    if edited.pinned and not permissions.lacking(ctx.guild, post.channel, permissions.TO_PIN):
        await posted.unpin()
