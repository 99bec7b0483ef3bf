"""Paging through a draft or a round, and publishing. The slash commands that do the same call these."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.cogs.rounds import cards, drafting
from bot.cogs.rounds.calendar import next_round
from bot.delivery import roll_call
from bot.interactions.access import Access
from bot.interactions.context import REMEDIES, Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from bot.render.text import name
from bot.service import now
from core.errors import Refusal
from core.league.lookup import require_round
from core.league.model import HandPair
from core.league.rules.registration import absentees
from core.league.rules.rounds import advancing, drafts
from core.typed import listed

ROLL_CALL_SECONDS = 3

REMEDIES[drafts.OutOfDate] = REMEDIES[drafts.Overtaken] = lambda ctx, _: [
    Button("Pair again", action("pair", ctx.league.id), Style.primary)
]


@button("draft", Access.MODERATOR, in_place=True)
async def draft(ctx: Context, seen: int, page: int) -> Message:
    return await ctx.bot.turns.run(cards.draft_card, ctx.league, drafts.current_draft(ctx.league, seen), page)


@button("publish", Access.MODERATOR, in_place=True)
async def publish(ctx: Context, seen: int | None) -> Message:
    await ctx.apply(drafts.publish, seen)
    league = ctx.league
    coming = next_round(league, now()) if league.settings.auto_advance else ""
    return Message(
        f"Published in <#{league.home.channel}>: {league.round_words(league.round)}. {coming}".strip()
    )


@button("discard", Access.MODERATOR, in_place=True)
async def discard(ctx: Context, seen: int | None) -> Message:
    await ctx.apply(drafts.discard, seen)
    return Message(f"The draft is discarded. {next_round(ctx.league, now())}")


@button("pairings", Access.ANYONE, in_place=True)
async def pairings(ctx: Context, round_number: int, page: int) -> Message:
    require_round(ctx.league, round_number, fixtures_too=True)
    return cards.pairings(ctx.league, round_number, page)


@button("publish_now", Access.MODERATOR)
async def publish_now(ctx: Context, round_number: int) -> Message:
    if ctx.league.round >= round_number:
        raise Refusal("That round is already published.")
    await ctx.apply(advancing.carry_over)
    ctx.league = await drafting.draft(ctx.service, ctx.bot.worker, ctx.league, ctx.member)
    return await publish(ctx, drafts.current_draft(ctx.league).id)


async def _call_the_roll(ctx: Context) -> None:
    with suppress(TimeoutError):  # not worth keeping a moderator waiting for
        async with asyncio.timeout(ROLL_CALL_SECONDS):
            ctx.league = await roll_call.take(ctx.guild, ctx.service, ctx.league, ctx.member)


async def pair(ctx: Context, by_hand: HandPair | None = None) -> Message:
    ctx.league = await drafting.draft(ctx.service, ctx.bot.worker, ctx.league, ctx.member, by_hand)
    made = drafts.current_draft(ctx.league)
    await _call_the_roll(ctx)
    return await ctx.bot.turns.run(cards.draft_card, ctx.league, made)


@button("pair", Access.MODERATOR)
async def pair_or_review(ctx: Context) -> Message:
    if made := ctx.league.fresh_draft:
        return await draft(ctx, made.id, 0)
    return await pair(ctx)


@button("drop_gone", Access.MODERATOR, in_place=True)
async def drop_gone(ctx: Context) -> Message:
    named = absentees.gone(ctx.league)
    await _call_the_roll(ctx)  # they may have come back
    dropped = await ctx.apply(absentees.drop, named)
    text = (
        f"Dropped: {listed((name(ctx.league, it) for it in dropped), most=6)}. `/mod undo` takes that back."
    )
    if ctx.league.draft and not ctx.league.draft.publish_at:  # the bot redrafts its own
        with suppress(Refusal):  # too few may be left
            shown = await pair(ctx)
            return replace(shown, content=f"{text}\n{shown.content}".strip())
    return Message(text)
