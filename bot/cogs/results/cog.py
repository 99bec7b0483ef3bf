"""/match, /report and /concede."""

from typing import Literal

from discord.ext import commands

from bot.cogs.results import buttons, cards
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import OwnGame
from bot.render.message import Message
from core.league.results import Verdict
from core.league.rules import results as result_rules


class Results(commands.Cog):
    @command(Access.PLAYER)
    async def match(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Show your game, with buttons to report it"""
        return await buttons.match(ctx, await chosen_game(ctx, game))

    @command(Access.PLAYER)
    async def report(
        self,
        ctx: Context,
        result: Literal["win", "loss", "draw"],
        score: str | None = None,
        evidence: str | None = None,
        game: OwnGame | None = None,
    ) -> Message:
        """Report your game's result

        Args:
            result: How it went for you
            score: Your own number first, like 2-1
            evidence: A link to the game, a replay or a screenshot
        """
        return await buttons.report(ctx, await chosen_game(ctx, game), Verdict(result), score, evidence)

    @command(Access.PLAYER)
    async def concede(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Give up your game without playing it"""
        conceded = await ctx.apply(result_rules.concede, await chosen_game(ctx, game))
        return Message(cards.state(ctx.league, conceded))
