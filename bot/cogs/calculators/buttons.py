"""The calculators' forms. The slash commands that come with their text call these."""

from collections.abc import Callable
from typing import ParamSpec

from bot.cogs.calculators import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.explanation import whole
from bot.render.message import Form, Message
from core.calculators import direct, grid, sonneborn_berger
from core.league.settings.kinds import SWITCH
from core.scoring import Explanation

P = ParamSpec("P")


async def _answer(
    ctx: Context, title: str, calculate: Callable[P, Explanation], *args: P.args, **kwargs: P.kwargs
) -> Message:
    await ctx.defer()
    return await ctx.bot.turns.run(whole, title, await ctx.bot.worker.run(calculate, *args, **kwargs))


@button("ask_grid", Access.ANYONE, opens_form=True)
async def ask_grid(_ctx: Context) -> Form:
    return cards.grid_form()


@button("calc_grid", Access.ANYONE, opened_by="ask_grid")
async def calc_grid(ctx: Context, text: str, points: str = "", tiebreaks: str = "") -> Message:
    return await grid_of(ctx, text.encode(), points, tiebreaks)


async def grid_of(ctx: Context, data: bytes, points: str, tiebreaks: str) -> Message:
    return await _answer(ctx, "Results grid", grid.calculate, data, points=points, tiebreaks=tiebreaks)


@button("ask_sb", Access.ANYONE, opens_form=True)
async def ask_sb(_ctx: Context) -> Form:
    return cards.sb_form()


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
    return cards.direct_form()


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
        "Direct encounter",
        direct.calculate,
        text,
        points=points,
        open_matches=open_matches,
        order=order,
        forfeit_penalty=forfeit_penalty,
    )
