"""/round extend."""

from discord.ext import commands

from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Player
from bot.render.message import Message
from bot.render.text import escape, when
from core.league.lookup import find_entry, game_in_round
from core.league.rules.deadlines import extensions
from core.league.settings import timings
from core.times import parse_duration


class Deadlines(commands.Cog):
    """Part of /round."""

    @command(Access.MODERATOR)
    async def extend(self, ctx: Context, by: str | None = None, player: Player | None = None) -> Message:
        """Give the round, or one game, more time

        Args:
            by: How much, like 2d or 30m; two days of a weekly round if left out
            player: Only this player's game
        """
        more = parse_duration(by) if by else timings.usual_extension(ctx.league.settings)
        if player is None:
            deadline = await ctx.apply(extensions.extend_round, more)
            return Message(f"Round {ctx.league.round} now runs until {when(deadline)}.")
        game = game_in_round(ctx.league, find_entry(ctx.league, player).id)
        deadline = await ctx.apply(extensions.extend_game, game.id, more)
        return Message(f"{escape(ctx.league.title(game))} have until {when(deadline)}.")
