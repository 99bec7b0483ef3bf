"""Answering the last call, giving a game more time, and undoing what the clock ruled."""

from bot.cogs.games.no_shows import claim
from bot.cogs.games.results import match
from bot.cogs.rulings.rulings import ruled, show_queue
from bot.interactions.access import Access
from bot.interactions.choosing import game_of_the_card
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import escape, when
from bot.service import now
from bot.views.buttons import report_button
from bot.views.calendar import next_round
from core.league.lookup import game_by_id
from core.league.rules.deadlines import extensions, reminders
from core.league.rules.rulings import decisions
from core.numbers import counted


@button("extend", Access.MODERATOR, in_place=True)
async def extend(ctx: Context, game_id: int, by: int, seen: int) -> Message:
    deadline = await ctx.apply(extensions.extend_game, game_id, by, seen)
    return ruled(ctx, f"They have until {when(deadline)}. {next_round(ctx.league, now())}")


@button("reopen", Access.MODERATOR)
async def reopen(ctx: Context, game_id: int, decided_in: int) -> Message:
    if game_by_id(ctx.league, game_id).amendment:
        return await show_queue(ctx, game_id, "A player has proposed the right result, so rule on that.")
    game = await ctx.apply(decisions.reopen, game_id, decided_in)
    lead = (
        f"Undone: {escape(ctx.league.title(game))} is open again, any strike is lifted, "
        f"and it is yours to rule."
    )
    return await show_queue(ctx, game.id, lead)


@button("played", Access.PLAYER)
async def played(ctx: Context, round_number: int) -> Message:
    game = await ctx.apply(reminders.say_played, await game_of_the_card(ctx, round_number))
    if game.reports:
        return await match(ctx, game.id)
    return Message(
        "Noted, so I will forfeit nobody. **How did it go?**", rows=[[report_button(ctx.league, game)]]
    )


@button("more_time", Access.PLAYER)
async def more_time(ctx: Context, round_number: int) -> Message:
    game = await ctx.apply(reminders.ask_for_time, await game_of_the_card(ctx, round_number))
    if game.stretched:
        return Message(f"You both asked, so you have until {when(ctx.league.deadline_of(game) or 0)}.")
    return Message("It takes you both, so your opponent is asked. Until they agree, the deadline stays.")


@button("stood_up", Access.PLAYER)
async def stood_up(ctx: Context, round_number: int) -> Message:
    return await claim(ctx, await game_of_the_card(ctx, round_number))


@button("nudge", Access.MODERATOR)
async def nudge(ctx: Context) -> Message:
    games = await ctx.apply(reminders.nudge)
    return Message(
        f"Those who owe a result in {counted(len(games), 'game')} are pinged in <#{ctx.league.home.channel}>."
    )
