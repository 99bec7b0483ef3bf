"""Ending a league."""

from bot.cogs.leagues import cards
from bot.cogs.undo.buttons import with_undo
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import escape
from core.league.rules import leagues as league_rules


@button("end", Access.MODERATOR, in_place=True)
async def end(ctx: Context) -> Message:
    await ctx.apply(league_rules.end)
    league = ctx.league
    early = 0 < league.round < league.planned_rounds
    how = f" after round {league.round} of {league.planned_rounds}, with rounds unplayed" if early else ""
    winners = await ctx.bot.turns.run(cards.winners, league)
    text = f"**{escape(league.home.name)}** has ended{how}.{winners} Its results stay in `/standings`."
    return with_undo(ctx, text)
