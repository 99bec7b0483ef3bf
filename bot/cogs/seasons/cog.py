"""/league next."""

from discord.ext import commands

from bot.cogs.seasons import next_season
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message


class Seasons(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def next_(self, ctx: Context) -> Message:
        """Preview who goes up and down, then open the next season"""
        return await next_season.start(ctx)
