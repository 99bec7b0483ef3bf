"""The top cut."""

from msgspec import Struct
from msgspec.structs import replace

from bot.cogs.knockout import cards
from bot.cogs.players import odd_bye
from bot.cogs.rounds.buttons import with_the_pause_ended
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message, action, card, question
from bot.render.text import when
from bot.service import now
from bot.views.calendar import ask_about_a_short_round, ask_to_end_the_pause, next_round
from core.league.rules import knockout


class Asked(Struct, frozen=True, array_like=True):
    size: int
    picked: tuple[int, ...] = ()  # from a tie across the line
    double: bool | None = None  # None: as the settings have it
    third_place: bool | None = None
    despite_byes: bool = False  # that are not claimed yet


async def cut_or_ask(ctx: Context, asked: Asked, pause_end: int = 0) -> Message:
    """`pause_end` is that of a pause which the moderator has agreed to end."""
    knockout.kind_of_cut(ctx.league, asked.double, asked.third_place)
    line = await ctx.bot.turns.run(knockout.cut_line, ctx.league, asked.size, asked.picked)
    if (warning := odd_bye.warning(ctx.league)) and not asked.despite_byes:
        confirm = action("cut_anyway", ctx.league.id, await propose(ctx, replace(asked, despite_byes=True)))
        return question(card(f"Start the top {asked.size} now?", warning), "Start it anyway", confirm)
    if line.places_left:
        return cards.ask_about_tie(ctx.league, line, await propose(ctx, asked))
    league = ctx.league
    paused = league.paused_until > now()
    if paused and league.paused_until != pause_end:
        confirm = action("cut_in_pause", league.id, await propose(ctx, asked), league.paused_until)
        return ask_to_end_the_pause(league, f"the top {asked.size}", confirm, now())
    await ctx.apply(knockout.cut, asked.size, asked.picked, asked.double, asked.third_place)
    said = " ".join(ctx.league.stage.description())
    deadline = ctx.league.rounds[ctx.league.round].deadline
    until = f", and runs until {when(deadline)}" if deadline else ""
    text = f"{said} Its first round is published{until}. {next_round(ctx.league, now())}"
    return with_the_pause_ended(ctx, text, paused)


@button("cut", Access.MODERATOR)
async def cut(ctx: Context, size: int, however_short: bool = False) -> Message:
    short = ask_about_a_short_round(
        ctx.league, f"the top {size}", action("cut", ctx.league.id, size, 1), now()
    )
    if short and ctx.league.cut_is_due and not however_short and ctx.league.paused_until <= now():
        return short
    return await cut_or_ask(ctx, Asked(size))


@button("cut_anyway", Access.MODERATOR)
async def cut_anyway(ctx: Context, proposal: int) -> Message:
    return await cut_or_ask(ctx, await proposed(ctx, proposal, Asked))


@button("cut_in_pause", Access.MODERATOR, in_place=True)
async def cut_in_pause(ctx: Context, proposal: int, pause_end: int) -> Message:
    return await cut_or_ask(ctx, await proposed(ctx, proposal, Asked), pause_end)


@button("put_through", Access.MODERATOR, in_place=True)
async def put_through(ctx: Context, proposal: int, entry: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    return await cut_or_ask(ctx, replace(asked, picked=(*asked.picked, entry)))


@button("cut_by_lot", Access.MODERATOR, in_place=True)
async def cut_by_lot(ctx: Context, proposal: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    picked = await ctx.bot.turns.run(knockout.by_lot, ctx.league, asked.size, asked.picked)
    return await cut_or_ask(ctx, replace(asked, picked=picked))


@button("bracket", Access.ANYONE, in_place=True)
async def bracket(ctx: Context, page: int | None = None) -> Message:
    return await ctx.bot.turns.run(cards.bracket_card, ctx.league, page)
