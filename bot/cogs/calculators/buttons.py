"""The calculators' forms. The slash commands that come with their text call these."""

import asyncio
from collections.abc import Callable

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.explanation import whole
from bot.render.message import Message
from core.calculators import direct, grid, sonneborn_berger
from core.league.settings.kinds import SWITCH
from core.scoring import Explanation


async def _answer(ctx: Context, title: str, calculate: Callable[[], Explanation]) -> Message:
    await ctx.defer()
    return await asyncio.to_thread(lambda: whole(title, calculate()))


@button("calc_grid", Access.ANYONE)
async def calc_grid(ctx: Context, text: str, points: str = "", tiebreaks: str = "") -> Message:
    return await grid_of(ctx, text.encode(), points, tiebreaks)


async def grid_of(ctx: Context, data: bytes, points: str, tiebreaks: str) -> Message:
    return await _answer(
        ctx, "Results grid", lambda: grid.calculate(data, points=points, tiebreaks=tiebreaks)
    )


@button("calc_sb", Access.ANYONE)
async def calc_sb(
    ctx: Context, text: str, points: str = "", unplayed: str = "", drop: str = "", factors: str = ""
) -> Message:
    fixed = bool(factors and SWITCH.parse(factors))
    return await _answer(
        ctx,
        "Sonneborn-Berger",
        lambda: sonneborn_berger.calculate(text, points=points, unplayed=unplayed, drop=drop, factors=fixed),
    )


@button("calc_direct", Access.ANYONE)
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
        lambda: direct.calculate(
            text, points=points, open_matches=open_matches, order=order, forfeit_penalty=forfeit_penalty
        ),
    )
