"""Asking for a friendly, and making one count."""

from bot.cogs.extra_games import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, action
from bot.service import now
from core.league.rules import extra_games


@button("seek", Access.PLAYER)
async def seek(ctx: Context) -> Message:
    found = await ctx.apply(extra_games.seek)
    stop = [] if found else [Button("Stop waiting", action("stop_seeking", ctx.league.id))]
    return Message(cards.friendly_line(ctx.league, ctx.member.entry_in(ctx.league).id), rows=[stop])


@button("stop_seeking", Access.PLAYER, in_place=True)
async def stop_seeking(ctx: Context) -> Message:
    await ctx.apply(extra_games.stop_seeking)
    return Message("You are no longer waiting for a game.")


@button("count", Access.MODERATOR)
async def count(ctx: Context, friendly: int) -> Message:
    game = await ctx.apply(extra_games.count_friendly, friendly)
    return cards.added(ctx.league, game, now())
