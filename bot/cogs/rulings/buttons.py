"""The ruling card's buttons, corrections, and calling a moderator."""

import asyncio

from bot.cogs.results import cards as result_cards
from bot.cogs.rulings import cards
from bot.cogs.rulings import queue as queue_card
from bot.interactions.access import Access
from bot.interactions.confirming import propose, proposed
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.render.text import escape
from core.league.lookup import game_by_id
from core.league.results import Verdict
from core.league.rules import results as result_rules
from core.league.rules.rulings import calls, decisions
from core.league.rules.rulings.decisions import Ruling


@button("queue", Access.MODERATOR, in_place=True)
async def queue(ctx: Context, focus: int | None) -> Message:
    return queue_card.queue(ctx.league, focus)


@button("rule", Access.MODERATOR, in_place=True)
async def rule(ctx: Context, game_id: int, entry: int, verdict: Verdict) -> Message:
    result = game_by_id(ctx.league, game_id).turned(verdict.result(), entry)
    game = await ctx.apply(decisions.rule, decisions.Ruling(game_id, result))
    return queue_card.queue(ctx.league, lead=result_cards.state(ctx.league, game))


@button("postpone", Access.MODERATOR, in_place=True)
async def postpone(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(decisions.postpone, game_id)
    return queue_card.queue(ctx.league, lead=f"{escape(ctx.league.title(game))} is postponed.")


@button("dismiss", Access.MODERATOR, in_place=True)
async def dismiss(ctx: Context, game_id: int) -> Message:
    await ctx.apply(calls.dismiss_call, game_id)
    return queue_card.queue(ctx.league, lead="The call is dismissed.")


async def ask_to_correct(ctx: Context, ruling: Ruling) -> Message:
    after = ctx.outcome_of(decisions.rule, ruling)
    proposal = await propose(ctx, ruling)
    return await asyncio.to_thread(cards.correction, ctx.league, after, ruling.game, proposal)


@button("correct", Access.MODERATOR, in_place=True)
async def correct(ctx: Context, proposal: int) -> Message:
    game = await ctx.apply(decisions.rule, await proposed(ctx, proposal, Ruling))
    return Message(f"{result_cards.state(ctx.league, game)} Both players are told.")


@button("ask_call", Access.PLAYER, opens_form=True)
async def ask_call(ctx: Context, game_id: int) -> Form:
    ctx.preview(result_rules.open_game, game_id)
    return cards.call_form(ctx.league, game_id)


@button("call", Access.PLAYER)
async def call(ctx: Context, game_id: int, reason: str) -> Message:
    await ctx.apply(calls.call_moderator, game_id, reason)
    return Message("The moderators are told.")
