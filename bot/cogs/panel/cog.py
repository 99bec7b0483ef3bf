"""/league panel."""

from discord.ext import commands

from bot.cogs.panel import cards
from bot.delivery import roll_call
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import now


class Panel(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def panel(self, ctx: Context) -> Message:
        """See how the league stands, and run it by taps"""
        return await panel(ctx)


@button("panel", Access.MODERATOR)
async def panel(ctx: Context) -> Message:
    if len(ctx.league.entries) <= roll_call.AT_ONCE and not ctx.league.ended:  # so it costs one request
        ctx.league = await roll_call.take_quickly(ctx.guild, ctx.service, ctx.league, ctx.member)
    return cards.panel(ctx.league, now())
