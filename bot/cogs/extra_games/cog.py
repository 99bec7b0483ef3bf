"""/round add."""

from discord.ext import commands

from bot.cogs.extra_games import cards
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Player
from bot.render.message import Message
from bot.service import now
from core.league.lookup import find_entry
from core.league.rules import extra_games


class ExtraGames(commands.Cog):
    """Part of /round."""

    @command(Access.MODERATOR)
    async def add(self, ctx: Context, first: Player, second: Player) -> Message:
        """Pair two players who were left without a game, in place of their forfeit win or bye

        Args:
            first: The first player, who has White if colours are on
            second: Their opponent
        """
        one, other = (find_entry(ctx.league, it).id for it in (first, second))
        game = await ctx.apply(extra_games.add, one, other)
        return cards.added(ctx.league, game, now())
