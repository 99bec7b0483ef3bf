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
from bot.service import now
from core.league.results import Verdict
from core.league.rules.results import reports


class Results(commands.Cog):
    @command(Access.PLAYER, Scope.OWN)
    async def match(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Show your game, with buttons to report it"""
        return await buttons.match(ctx, await chosen_game(ctx, game, only_looking=True))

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
        games = reports.could_be_meant(ctx.league, entry)
        if not chosen and (len(games) > 1 or reports.may_be_a_repeat(ctx.league, meant, entry, now())):
            return cards.which_game(ctx.league, games, entry, await propose(ctx, typed))
        return await buttons.report_as_typed(ctx, meant.id, typed)

    @command(Access.PLAYER)
    async def concede(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Give up your game without playing it"""
        chosen = await chosen_game(ctx, game)
        meant, entry = ctx.preview(reports.own_game, chosen)
        if chosen or reports.is_plain_to_concede(ctx.league, meant, entry, now()):
            return await buttons.concede(ctx, meant.id)
        return await buttons.ask_concede(ctx, meant.id)
