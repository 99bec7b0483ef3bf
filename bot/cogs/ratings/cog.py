"""/ratings."""

from discord.ext import commands

from bot.cogs.ratings import buttons
from bot.cogs.ratings.cards import Board
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message


class Ratings(commands.Cog):
    @command(Access.ANYONE)
    async def ratings(self, ctx: Context) -> Message:
        """Show the ratings and the all-time table, over every season"""
        return await buttons.ratings(ctx, Board.RATINGS, 0)
