"""/calc: tie-break calculators that need no league."""

from collections.abc import Callable
from typing import Literal, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Answer, Context
from bot.interactions.router import button
from bot.render.explanation import whole
from bot.render.message import Field, Form, Message, action
from core import limits
from core.calculators import direct, grid, sonneborn_berger
from core.errors import Refusal
from core.language import say
from core.league.settings.kinds import SWITCH
from core.scoring import Explanation
from core.tournament import OpenMatches
from core.typed import listed

OPTION_LENGTH = 100

Option = app_commands.Range[str, 1, OPTION_LENGTH]
Rounds = app_commands.Range[int, 0, limits.ROUNDS]

P = ParamSpec("P")


async def _one_of(ctx: Context, text: str, file: discord.Attachment | None) -> bytes:
    if not file:
        return text.encode()
    if text:
        raise Refusal(say("Give the grid as text or as a file, not both."))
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
            return grid_form(points, tiebreaks)
        return await grid_of(ctx, await _one_of(ctx, grid, file), points, tiebreaks)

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
        return await calc_sb(ctx, results, *options) if results else sb_form(*options)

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
        return await calc_direct(ctx, players, *options) if players else direct_form(*options)


async def _answer(
    ctx: Context, title: str, calculate: Callable[P, Explanation], *args: P.args, **kwargs: P.kwargs
) -> Message:
    await ctx.defer()
    return await ctx.bot.turns.run(whole, title, await ctx.bot.worker.run(calculate, *args, **kwargs))


@button("ask_grid", Access.ANYONE, opens_form=True)
async def ask_grid(_ctx: Context) -> Form:
    return grid_form()


@button("calc_grid", Access.ANYONE, opened_by="ask_grid")
async def calc_grid(ctx: Context, text: str, points: str = "", tiebreaks: str = "") -> Message:
    return await grid_of(ctx, text.encode(), points, tiebreaks)


async def grid_of(ctx: Context, data: bytes, points: str, tiebreaks: str) -> Message:
    return await _answer(ctx, say("Results grid"), grid.calculate, data, points=points, tiebreaks=tiebreaks)


@button("ask_sb", Access.ANYONE, opens_form=True)
async def ask_sb(_ctx: Context) -> Form:
    return sb_form()


@button("calc_sb", Access.ANYONE, opened_by="ask_sb")
async def calc_sb(
    ctx: Context, text: str, points: str = "", unplayed: str = "", drop: str = "", factors: str = ""
) -> Message:
    fixed = bool(factors and SWITCH.parse(factors))
    return await _answer(
        ctx,
        "Sonneborn-Berger",
        sonneborn_berger.calculate,
        text,
        points=points,
        unplayed=unplayed,
        drop=drop,
        factors=fixed,
    )


@button("ask_direct", Access.ANYONE, opens_form=True)
async def ask_direct(_ctx: Context) -> Form:
    return direct_form()


@button("calc_direct", Access.ANYONE, opened_by="ask_direct")
async def calc_direct(
    ctx: Context,
    text: str,
    points: str = "",
    open_matches: str = "",
    order: str = "",
    forfeit_penalty: str = "",
) -> Message:
    return await _answer(
        ctx,
        say("Direct encounter", "a tie-break"),
        direct.calculate,
        text,
        points=points,
        open_matches=open_matches,
        order=order,
        forfeit_penalty=forfeit_penalty,
    )


def _text(label: str, example: str) -> Field:
    return Field("text", label, example, length=4000)


def _option(name: str, label: str, example: str, given: str) -> Field:
    return Field(name, label, example, required=False, length=OPTION_LENGTH, default=given)


def _points(given: str) -> Field:
    return _option("points", say("Points for a win, a draw and a loss"), "1/0.5/0", given)


def grid_form(points: str = "", tiebreaks: str = "") -> Form:
    fields = [
        _text(say("A row a player: name, then results"), "Ann - 1 0.5\nBob 0 - 1\nCat 0.5 0 -"),
        _points(points),
        _option("tiebreaks", say("Tie-breaks, in order"), "SB, BH", tiebreaks),
    ]
    return Form(say("Results grid"), action("calc_grid", 0), fields)


def sb_form(points: str = "", unplayed: str = "", drop: str = "", factors: str = "") -> Form:
    fields = [
        _text(
            say("Each opponent's score, and the result"), "Ann: 6.5 W, 5 D, bye, 4 +\nBob: 5 W, 4 W, 3 W, 6 D"
        ),
        _points(points),
        _option(
            "unplayed",
            say("Byes and forfeits"),
            listed(["fide", "exclude", "zero", "average", "manual:3"], "or"),
            unplayed,
        ),
        _option("drop", say("Rounds to drop"), "0", drop),
        _option("factors", say("Weigh by 1/0.5/0 whatever the points?"), "no", factors),
    ]
    return Form("Sonneborn-Berger", action("calc_sb", 0), fields)


def direct_form(points: str = "", open_matches: str = "", order: str = "", forfeit_penalty: str = "") -> Form:
    example = "Name W D L for against open forfeits\nAnn 1 1 0 3 1\nBob 0 1 0 1 1 1\nCat 0 0 1 0 2 1 0"
    fields = [
        _text(say("A row a player: name, wins, draws, losses"), example),
        _points(points),
        _option(
            "open_matches",
            say("Open matches", "those without a result"),
            listed((choice.value for choice in OpenMatches), "or"),
            open_matches,
        ),
        _option(
            "order",
            say("Keys, in order", "what a table is sorted by"),
            "points, rate, difference, forfeits",
            order,
        ),
        _option(
            "forfeit_penalty",
            say("Points that a forfeit costs, or {word}", "a form's label; the word is typed", word="last"),
            "0",
            forfeit_penalty,
        ),
    ]
    return Form(say("Direct encounter", "a tie-break"), action("calc_direct", 0), fields)
