"""Paging through a draft or a round, and publishing. The slash commands that do the same call these."""

import asyncio

from bot.cogs.rounds import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from core.league.lookup import require_round
from core.league.rules.rounds import drafts


@button("draft", Access.MODERATOR, in_place=True)
async def draft(ctx: Context, seen: int, page: int) -> Message:
    return await asyncio.to_thread(cards.draft_card, ctx.league, drafts.current_draft(ctx.league, seen), page)


@button("publish", Access.MODERATOR, in_place=True)
async def publish(ctx: Context, seen: int | None) -> Message:
    await ctx.apply(drafts.publish, seen)
    return Message(f"Round {ctx.league.round} is published in <#{ctx.league.home.channel}>.")


@button("discard", Access.MODERATOR, in_place=True)
async def discard(ctx: Context, seen: int | None) -> Message:
    await ctx.apply(drafts.discard, seen)
    return Message("The draft is discarded. `/round pair` makes a new one.")


@button("pairings", Access.ANYONE, in_place=True)
async def pairings(ctx: Context, round_number: int, page: int) -> Message:
    require_round(ctx.league, round_number, fixtures_too=True)
    return cards.pairings(ctx.league, round_number, page)
