"""/match, /report and /concede."""

from typing import Literal

from discord.ext import commands

from bot.cogs.results import buttons, cards
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.interactions.options import OwnGame
from bot.interactions.proposals import propose
from bot.render.message import Message
from core.league.results import Verdict
from core.league.rules.results import reports


class Results(commands.Cog):
    @command(Access.PLAYER, Scope.OWN)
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
        chosen = await chosen_game(ctx, game)
        meant, entry = ctx.preview(reports.own_game, chosen)
        typed = buttons.TypedReport(Verdict(result), score, evidence)
        if not chosen and len(games := reports.could_be_meant(ctx.league, entry)) > 1:
            return cards.which_game(ctx.league, games, entry, await propose(ctx, typed))
        return await buttons.report_as_typed(ctx, meant.id, typed)

    @command(Access.PLAYER)
    async def concede(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Give up your game without playing it"""
        return await buttons.concede(ctx, await chosen_game(ctx, game))
