"""Ending a league."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import escape
from core.league.rules import leagues as league_rules


@button("end", Access.MODERATOR, in_place=True)
async def end(ctx: Context) -> Message:
    await ctx.apply(league_rules.end)
    return Message(f"**{escape(ctx.league.home.name)}** has ended. Its results stay in `/standings`.")
