"""The top cut."""

import asyncio

from bot.components.proposing import propose, proposed
from bot.components.router import component
from bot.render import knockout as cards
from bot.render.message import Message
from bot.visit import Visit
from core.league.rules import knockout


async def cut_or_ask(visit: Visit, size: int, picked: list[int]) -> Message:
    line = await asyncio.to_thread(knockout.cut_line, visit.league, size, picked)
    if line.places_left:
        return cards.ask_about_tie(visit.league, line, await propose(visit, (size, picked)))
    await visit.apply(knockout.cut, size, picked)
    return Message(
        f"The top {size} is seeded, and its first round is published. `/round publish` opens each next one."
    )


@component(moderators=True, in_place=True)
async def put_through(visit: Visit, proposal: int, entry: int) -> Message:
    size, picked = await proposed(visit, proposal, tuple[int, list[int]])
    return await cut_or_ask(visit, size, [*picked, entry])


@component(moderators=True, in_place=True)
async def cut_by_lot(visit: Visit, proposal: int) -> Message:
    size, picked = await proposed(visit, proposal, tuple[int, list[int]])
    line = await asyncio.to_thread(knockout.cut_line, visit.league, size, picked)
    return await cut_or_ask(visit, size, picked + knockout.by_lot(visit.league, line))


@component(in_place=True)
async def bracket(visit: Visit, page: int | None = None) -> Message:
    return await asyncio.to_thread(cards.bracket_card, visit.league, page)
