"""The calculators' forms. The slash commands that come with their text call these."""

import asyncio
from collections.abc import Callable

from bot.components.router import component
from bot.render.explanation import whole
from bot.render.message import Message
from bot.visit import Visit
from core.calculators import direct, grid, sonneborn_berger
from core.league.setting_values import SWITCH
from core.scoring import Explanation


async def _answer(visit: Visit, title: str, calculate: Callable[[], Explanation]) -> Message:
    await visit.defer()
    return await asyncio.to_thread(lambda: whole(title, calculate()))


@component()
async def calc_grid(visit: Visit, text: str, points: str = "", tiebreaks: str = "") -> Message:
    return await grid_of(visit, text.encode(), points, tiebreaks)


async def grid_of(visit: Visit, data: bytes, points: str, tiebreaks: str) -> Message:
    return await _answer(
        visit, "Results grid", lambda: grid.calculate(data, points=points, tiebreaks=tiebreaks)
    )


@component()
async def calc_sb(
    visit: Visit, text: str, points: str = "", unplayed: str = "", drop: str = "", factors: str = ""
) -> Message:
    fixed = bool(factors and SWITCH.parse(factors))
    return await _answer(
        visit,
        "Sonneborn-Berger",
        lambda: sonneborn_berger.calculate(text, points=points, unplayed=unplayed, drop=drop, factors=fixed),
    )


@component()
async def calc_direct(
    visit: Visit,
    text: str,
    points: str = "",
    open_matches: str = "",
    order: str = "",
    forfeit_penalty: str = "",
) -> Message:
    return await _answer(
        visit,
        "Direct encounter",
        lambda: direct.calculate(
            text, points=points, open_matches=open_matches, order=order, forfeit_penalty=forfeit_penalty
        ),
    )
