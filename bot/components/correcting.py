"""Corrections, undos and the log."""

import asyncio

from bot.components.proposing import propose, proposed
from bot.components.router import component
from bot.render import corrections, games
from bot.render.message import Message
from bot.visit import Visit
from core.league.rules import rulings
from core.league.rules import undo as undoing
from core.league.rules.rulings import Ruling
from core.league.rules.undo import Undo
from storage.leagues import read_log


async def ask_to_correct(visit: Visit, ruling: Ruling) -> Message:
    after = visit.outcome_of(rulings.rule, ruling)
    proposal = await propose(visit, ruling)
    return await asyncio.to_thread(corrections.correction, visit.league, after, ruling.game, proposal)


@component(moderators=True, in_place=True)
async def correct(visit: Visit, proposal: int) -> Message:
    game = await visit.apply(rulings.rule, await proposed(visit, proposal, Ruling))
    return Message(f"{games.state(visit.league, game)} Both players are told.")


async def _plan(visit: Visit, number: int | None) -> Undo:
    log = await read_log(visit.service.reader, visit.league.id)
    await visit.enter(visit.league.id)  # at least as new as the log
    return await asyncio.to_thread(undoing.plan, visit.league, log, number)


async def ask_to_undo(visit: Visit, number: int | None, reason: str | None) -> Message:
    planned = await _plan(visit, number)
    after = visit.outcome_of(undoing.undo, planned, reason)
    proposal = await propose(visit, (planned.entry.number, reason))
    return await asyncio.to_thread(corrections.undo, visit.league, after, planned, proposal)


@component(moderators=True, in_place=True)
async def undo(visit: Visit, proposal: int) -> Message:
    number, reason = await proposed(visit, proposal, tuple[int, str | None])
    await visit.apply(undoing.undo, await _plan(visit, number), reason)
    return Message(f"Entry {number} is undone.")


@component(in_place=True)
async def cancel(_visit: Visit) -> Message:
    return Message("Nothing was changed.")


@component(moderators=True, in_place=True)
async def log(visit: Visit, page: int) -> Message:
    entries = await read_log(visit.service.reader, visit.league.id)
    await visit.enter(visit.league.id)
    return corrections.log(visit.league, entries, page)
