"""Confirming an undo, and paging through the log."""

from collections.abc import Sequence

from msgspec import Struct

from bot.cogs.undo import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import clip, prose
from core.errors import Refusal
from core.league.events import LogEntry
from core.league.rules import steps
from core.league.rules import undo as undoing
from core.league.rules.undo import Undo
from core.league.text.log import describe
from storage.leagues import read_log


class Asked(Struct, frozen=True, array_like=True):
    number: int
    reason: str | None
    kind: str = "undo"  # so that an erasure can tell it from a player's number and a reason


async def _read_log(ctx: Context) -> list[LogEntry]:
    log = await read_log(ctx.service.reader, ctx.league.id)
    await ctx.enter(ctx.league.id)  # at least as new as the log
    return log


async def _plan(ctx: Context, number: int | None) -> Undo:
    log = await _read_log(ctx)
    return await ctx.bot.turns.run(undoing.plan, ctx.league, log, number)


@button("ask_undo", Access.MODERATOR)
async def ask_to_undo(ctx: Context, number: int | None = None, reason: str | None = None) -> Message:
    """Without a number, the last step of any kind."""
    if number is not None:
        return await _ask(ctx, number, reason)
    log = await _read_log(ctx)
    number = steps.last_step(ctx.league, log)
    return await _ask_past(ctx, number, reason, steps.passed_over(ctx.league, log, number), None)


async def ask_about_the_latest_ruling(ctx: Context, reason: str | None) -> Message:
    """Or drop, or round. Any later step that has an undo is offered too."""
    log = await _read_log(ctx)
    skipped, last = steps.passed_over(ctx.league, log, None), steps.last_step(ctx.league, log)
    return await _ask_past(
        ctx, None, reason, skipped, last if any(entry.number == last for entry in skipped) else None
    )


async def _ask_past(
    ctx: Context, number: int | None, reason: str | None, skipped: Sequence[LogEntry], offered: int | None
) -> Message:
    try:
        asked = await _ask(ctx, number, reason)
    except Refusal as refusal:
        if not skipped:
            raise
        asked = Message(clip(prose(str(refusal)), 1200))
    return cards.skipping(ctx.league, asked, skipped, offered)


async def _ask(ctx: Context, number: int | None, reason: str | None) -> Message:
    planned = await _plan(ctx, number)
    after = ctx.outcome_of(undoing.undo, planned, reason)
    proposal = await propose(ctx, Asked(planned.entry.number, reason))
    return await ctx.bot.turns.run(cards.undo, ctx.league, after, planned, proposal)


@button("undo", Access.MODERATOR, in_place=True)
async def undo(ctx: Context, proposal: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    planned = await _plan(ctx, asked.number)
    await ctx.apply(undoing.undo, planned, asked.reason)
    return Message(f"Undone: {clip(prose(describe(ctx.league, planned.entry)), 900)}.")


@button("log", Access.MODERATOR, in_place=True)
async def log(ctx: Context, page: int) -> Message:
    entries = await _read_log(ctx)
    return cards.log(ctx.league, entries, page)


@button("take_back", Access.ANYONE, in_place=True)
async def take_back(ctx: Context, number: int) -> Message:
    try:
        planned = await _plan(ctx, number)
    except Refusal:
        raise Refusal(
            "That is already undone, or the league has built on it since. "
            "A moderator can look at it in /mod log."
        ) from None
    await ctx.apply(undoing.take_back, planned)
    return Message("Undone. Everything is as it was before.")
