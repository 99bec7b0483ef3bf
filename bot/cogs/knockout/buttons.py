"""The top cut."""

from bot.cogs.knockout import cards
from bot.cogs.rounds.calendar import next_round
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import now
from core.league.rules import knockout


async def cut_or_ask(ctx: Context, size: int, picked: list[int]) -> Message:
    line = await ctx.bot.turns.run(knockout.cut_line, ctx.league, size, picked)
    if line.places_left:
        return cards.ask_about_tie(ctx.league, line, await propose(ctx, (size, picked)))
    await ctx.apply(knockout.cut, size, picked)
    return Message(
        f"The top {size} is seeded, and its first round is published. {next_round(ctx.league, now())}"
    )


@button("cut", Access.MODERATOR)
async def cut(ctx: Context, size: int) -> Message:
    return await cut_or_ask(ctx, size, [])


@button("put_through", Access.MODERATOR, in_place=True)
async def put_through(ctx: Context, proposal: int, entry: int) -> Message:
    size, picked = await proposed(ctx, proposal, tuple[int, list[int]])
    return await cut_or_ask(ctx, size, [*picked, entry])


@button("cut_by_lot", Access.MODERATOR, in_place=True)
async def cut_by_lot(ctx: Context, proposal: int) -> Message:
    size, picked = await proposed(ctx, proposal, tuple[int, list[int]])
    line = await ctx.bot.turns.run(knockout.cut_line, ctx.league, size, picked)
    return await cut_or_ask(ctx, size, picked + knockout.by_lot(ctx.league, line))


@button("bracket", Access.ANYONE, in_place=True)
async def bracket(ctx: Context, page: int | None = None) -> Message:
    return await ctx.bot.turns.run(cards.bracket_card, ctx.league, page)
