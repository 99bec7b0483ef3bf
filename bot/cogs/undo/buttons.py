"""Confirming an undo, and paging through the log."""

import asyncio

from bot.cogs.undo import cards
from bot.interactions.access import Access
from bot.interactions.confirming import propose, proposed
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from core.league.rules import undo as undoing
from core.league.rules.undo import Undo
from storage.leagues import read_log


async def _plan(ctx: Context, number: int | None) -> Undo:
    log = await read_log(ctx.service.reader, ctx.league.id)
    await ctx.enter(ctx.league.id)  # at least as new as the log
    return await asyncio.to_thread(undoing.plan, ctx.league, log, number)


async def ask_to_undo(ctx: Context, number: int | None, reason: str | None) -> Message:
    planned = await _plan(ctx, number)
    after = ctx.outcome_of(undoing.undo, planned, reason)
    proposal = await propose(ctx, (planned.entry.number, reason))
    return await asyncio.to_thread(cards.undo, ctx.league, after, planned, proposal)


@button("undo", Access.MODERATOR, in_place=True)
async def undo(ctx: Context, proposal: int) -> Message:
    number, reason = await proposed(ctx, proposal, tuple[int, str | None])
    await ctx.apply(undoing.undo, await _plan(ctx, number), reason)
    return Message(f"Entry {number} is undone.")


@button("log", Access.MODERATOR, in_place=True)
async def log(ctx: Context, page: int) -> Message:
    entries = await read_log(ctx.service.reader, ctx.league.id)
    await ctx.enter(ctx.league.id)
    return cards.log(ctx.league, entries, page)
