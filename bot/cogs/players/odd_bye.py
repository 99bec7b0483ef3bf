"""Claiming the odd bye that follows a no-show."""

from collections.abc import Iterable

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from bot.views.buttons import find_row
from bot.views.people import name
from core.language import say
from core.league.rules.registration import byes
from core.league.state import League
from core.typed import listed


def claim_row(league: League, entries: Iterable[int]) -> list[Button]:
    """The row is empty unless one of them has a bye to claim."""
    if not any(byes.to_claim(league, entry) for entry in entries):
        return []
    return [
        Button(say("Still here: claim my bye"), action("claim_bye", league.id, league.round), Style.success)
    ]


def warning(league: League) -> str:
    """Warn a moderator whose step would end the time to claim."""
    holders = listed((name(league, entry) for entry in byes.unclaimed(league)), most=4)
    return (
        say("The bye of {names} is not claimed yet, and would score nothing.", names=holders)
        if holders
        else ""
    )


@button("claim_bye", Access.PLAYER)
async def claim_bye(ctx: Context, round_number: int) -> Message:
    await ctx.apply(byes.claim, round_number)
    entry = ctx.member.side_in(ctx.league).id
    return Message(
        say("Good to see you. Your bye in round {round} scores.", round=round_number),
        rows=[find_row(ctx.league, [entry])],
    )
