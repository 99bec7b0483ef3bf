"""Moderators' buttons. The slash commands that do the same call these."""

import asyncio

from bot.components.router import component
from bot.render import games, rounds
from bot.render import queue as queues
from bot.render.message import Message
from bot.render.text import escape, when
from bot.visit import Visit
from core.league.lookup import game_by_id
from core.league.results import Verdict
from core.league.rules import claims, deadlines, lifecycle, rulings
from core.league.rules import rounds as round_rules


@component(moderators=True, in_place=True)
async def draft(visit: Visit, seen: int, page: int) -> Message:
    return await asyncio.to_thread(
        rounds.draft, visit.league, round_rules.current_draft(visit.league, seen), page
    )


@component(moderators=True, in_place=True)
async def publish(visit: Visit, seen: int | None) -> Message:
    await visit.apply(round_rules.publish, seen)
    return Message(f"Round {visit.league.round} is published in <#{visit.league.home.channel}>.")


@component(moderators=True, in_place=True)
async def discard(visit: Visit, seen: int | None) -> Message:
    await visit.apply(round_rules.discard, seen)
    return Message("The draft is discarded. `/round pair` makes a new one.")


@component(moderators=True, in_place=True)
async def queue(visit: Visit, focus: int | None) -> Message:
    return queues.queue(visit.league, focus)


@component(moderators=True, in_place=True)
async def rule(visit: Visit, game_id: int, entry: int, verdict: Verdict) -> Message:
    result = game_by_id(visit.league, game_id).turned(verdict.result(), entry)
    game = await visit.apply(rulings.rule, rulings.Ruling(game_id, result))
    return queues.queue(visit.league, lead=games.state(visit.league, game))


@component(moderators=True, in_place=True)
async def postpone(visit: Visit, game_id: int) -> Message:
    game = await visit.apply(rulings.postpone, game_id)
    return queues.queue(visit.league, lead=f"{escape(visit.league.title(game))} is postponed.")


@component(moderators=True, in_place=True)
async def extend(visit: Visit, game_id: int, by: int, seen: int) -> Message:
    deadline = await visit.apply(deadlines.extend_game, game_id, by, seen)
    return queues.queue(visit.league, lead=f"They have until {when(deadline)}.")


@component(moderators=True, in_place=True)
async def dismiss(visit: Visit, game_id: int) -> Message:
    await visit.apply(claims.dismiss_call, game_id)
    return queues.queue(visit.league, lead="The call is dismissed.")


@component(moderators=True, in_place=True)
async def end(visit: Visit) -> Message:
    await visit.apply(lifecycle.end)
    return Message(f"**{escape(visit.league.home.name)}** has ended. Its results stay in `/standings`.")
