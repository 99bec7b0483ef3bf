"""Giving a game more time."""

from bot.cogs.rulings import queue as queue_card
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import when
from core.league.rules.deadlines import extensions


@button("extend", Access.MODERATOR, in_place=True)
async def extend(ctx: Context, game_id: int, by: int, seen: int) -> Message:
    deadline = await ctx.apply(extensions.extend_game, game_id, by, seen)
    return queue_card.queue(ctx.league, lead=f"They have until {when(deadline)}.")
