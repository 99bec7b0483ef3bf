"""Corrections, undos and the log."""

import asyncio

from bot.components.proposing import propose, proposed
from bot.components.router import component
from bot.render import corrections, games, players
from bot.render.message import Message
from bot.render.text import name
from bot.visit import Visit
from core.league.rules import byes, leaving, rulings
from core.league.rules import undo as undoing
from core.league.rules.rulings import Ruling
from core.league.rules.undo import Undo
from core.tournament import Outcome
from storage.leagues import read_log


async def ask_to_correct(visit: Visit, ruling: Ruling) -> Message:
    after = visit.outcome_of(rulings.rule, ruling)
    proposal = await propose(visit, ruling)
    return await asyncio.to_thread(corrections.correction, visit.league, after, ruling.game, proposal)


@component(moderators=True, in_place=True)
async def correct(visit: Visit, proposal: int) -> Message:
    game = await visit.apply(rulings.rule, await proposed(visit, proposal, Ruling))
    return Message(f"{games.state(visit.league, game)} Both players are told.")


async def ask_to_give_bye(visit: Visit, entry: int, number: int, outcome: Outcome | None) -> Message:
    after = visit.outcome_of(byes.give, entry, number, outcome)
    title = f"Round {number}: should {name(after, entry)} have {players.bye(after, entry, number)}?"
    proposal = await propose(visit, (entry, number, outcome))
    return await asyncio.to_thread(corrections.rewriting, title, visit.league, after, "give_bye", proposal)


@component(moderators=True, in_place=True)
async def give_bye(visit: Visit, proposal: int) -> Message:
    await visit.apply(byes.give, *await proposed(visit, proposal, tuple[int, int, Outcome | None]))
    return Message("Done, and the player is told.")


async def ask_to_forfeit_all(visit: Visit, entry: int, reason: str | None) -> Message:
    after = visit.outcome_of(leaving.disqualify, entry, True, reason)
    title = f"Disqualify {name(after, entry)} and forfeit all their games?"
    proposal = await propose(visit, (entry, reason))
    return await asyncio.to_thread(corrections.rewriting, title, visit.league, after, "forfeit_all", proposal)


@component(moderators=True, in_place=True)
async def forfeit_all(visit: Visit, proposal: int) -> Message:
    entry, reason = await proposed(visit, proposal, tuple[int, str | None])
    await visit.apply(leaving.disqualify, entry, True, reason)
    return Message(f"{name(visit.league, entry)} is disqualified. `/mod undo` takes that back.")


async def ask_to_strike_out(visit: Visit, entry: int, reason: str | None) -> Message:
    after = visit.outcome_of(leaving.strike_out, entry, reason)
    title = f"Strike out every game of {name(after, entry)}, played ones too?"
    proposal = await propose(visit, (entry, reason))
    return await asyncio.to_thread(corrections.rewriting, title, visit.league, after, "strike_out", proposal)


@component(moderators=True, in_place=True)
async def strike_out(visit: Visit, proposal: int) -> Message:
    entry, reason = await proposed(visit, proposal, tuple[int, str | None])
    await visit.apply(leaving.strike_out, entry, reason)
    return Message(f"The games of {name(visit.league, entry)} are struck out. `/mod undo` takes that back.")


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
