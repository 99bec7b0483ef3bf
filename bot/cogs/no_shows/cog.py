"""/noshow."""

from discord.ext import commands

from bot.cogs.no_shows import buttons
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import OwnGame
from bot.render.message import Message


class NoShows(commands.Cog):
    @command(Access.PLAYER)
    async def noshow(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Claim the game: your opponent missed the agreed time, or never answers"""
        return await buttons.claim(ctx, await chosen_game(ctx, game))
