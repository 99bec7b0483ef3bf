"""/calc: tie-break calculators that need no league."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calculators import buttons, cards
from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Answer, Context
from core import limits
from core.errors import Refusal

Option = app_commands.Range[str, 1, cards.OPTION_LENGTH]
Rounds = app_commands.Range[int, 0, limits.ROUNDS]


async def _one_of(ctx: Context, text: str, file: discord.Attachment | None) -> bytes:
    if not file:
        return text.encode()
    if text:
        raise Refusal("Give the grid as text or as a file, not both.")
    return await ctx.download(file)


class Calculators(commands.GroupCog, group_name="calc"):
    """Work out tie-breaks without a league"""

    @command(Access.ANYONE, Scope.NONE, opens_form=True)
    async def grid(
        self,
        ctx: Context,
        grid: str = "",
        file: discord.Attachment | None = None,
        points: Option = "",
        tiebreaks: Option = "",
    ) -> Answer:
        """Rank a round robin from its results grid

        Args:
            grid: Rows like Ann - 1; Bob 0 -. Leave it out for a form to paste into
            file: The grid as a text or CSV file
            points: For a win, a draw and a loss, like 3/1/0
            tiebreaks: In order; SB, BH if left out
        """
        if not grid and not file:
            return cards.grid_form(points, tiebreaks)
        return await buttons.grid_of(ctx, await _one_of(ctx, grid, file), points, tiebreaks)

    @command(Access.ANYONE, Scope.NONE, opens_form=True)
    async def sb(
        self,
        ctx: Context,
        results: str = "",
        points: Option = "",
        unplayed: Option = "",
        drop: Rounds = 0,
        factors: bool = False,
    ) -> Answer:
        """Work out Sonneborn-Berger and Buchholz from opponents' scores

        Args:
            results: Each opponent's score and the result, like 6.5 W, 5 D, bye, 4 +. Leave it out for a form
            points: For a win, a draw and a loss, like 3/1/0
            unplayed: What byes and forfeits count for: fide, exclude, zero, average or manual:3
            drop: How many of the lowest-scoring opponents to leave out
            factors: Weigh by 1, 0.5 and 0 whatever the points
        """
        options = (points, unplayed, str(drop or ""), "yes" if factors else "")
        return await buttons.calc_sb(ctx, results, *options) if results else cards.sb_form(*options)

    @command(Access.ANYONE, Scope.NONE, opens_form=True)
    async def direct(
        self,
        ctx: Context,
        players: str = "",
        points: Option = "",
        open_matches: Literal["ignore", "average", "zero", "record-only"] | None = None,
        order: Option = "",
        forfeit_penalty: Option = "",
    ) -> Answer:
        """Order tied players by the matches among them

        Args:
            players: Name, wins, draws and losses, like Ann 1 1 0; Bob 0 1 1. Leave it out for a form
            points: For a win, a draw and a loss, like 3/1/0
            open_matches: What matches without a result count for; ignore if left out
            order: Some of points, rate, difference and forfeits; all four if left out
            forfeit_penalty: The points that a forfeit costs, or last to rank by forfeits first
        """
        options = (points, open_matches or "", order, forfeit_penalty)
        return await buttons.calc_direct(ctx, players, *options) if players else cards.direct_form(*options)
