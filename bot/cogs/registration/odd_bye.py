"""Claiming the odd bye that follows a no-show."""

from collections.abc import Iterable

from bot.cogs.extra_games.cards import find_row
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from core.league.rules.registration import byes
from core.league.state import League


def claim_row(league: League, entries: Iterable[int]) -> list[Button]:
    """Empty unless one of them has a bye to claim."""
    if not any(byes.to_claim(league, entry) for entry in entries):
        return []
    return [Button("Still here: claim my bye", action("claim_bye", league.id, league.round), Style.success)]


@button("claim_bye", Access.PLAYER)
async def claim_bye(ctx: Context, round_number: int) -> Message:
    await ctx.apply(byes.claim, round_number)
    entry = ctx.member.side_in(ctx.league).id
    return Message(
        f"Good to see you. Your bye in round {round_number} scores.", rows=[find_row(ctx.league, [entry])]
    )
