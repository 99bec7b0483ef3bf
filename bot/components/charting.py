"""Turning the crosstable's pages, down the players and across the columns."""

import asyncio

from bot.components.router import component
from bot.render import crosstable as charts
from bot.render.message import Message
from bot.render.standings import NOW
from bot.visit import Visit
from core.league.lookup import require_round


@component(in_place=True)
async def crosstable(visit: Visit, after_round: int, page: int, across: int) -> Message:
    return await _page(visit, after_round, page, across, None)


@component(in_place=True)
async def crosstable_me(visit: Visit, after_round: int, across: int) -> Message:
    return await _page(visit, after_round, 0, across, visit.member.entry_in(visit.league).id)


async def _page(visit: Visit, after_round: int, page: int, across: int, around: int | None) -> Message:
    if after_round != NOW:
        require_round(visit.league, after_round)
    return await asyncio.to_thread(charts.crosstable, visit.league, after_round, page, across, around)
