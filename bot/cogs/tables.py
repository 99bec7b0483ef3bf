"""Commands that show how the league stands, to anyone."""

from bot.cogs.declare import command
from bot.cogs.options import RoundNumber
from bot.components import browsing
from bot.render.message import Message
from bot.render.standings import NOW
from bot.visit import Visit


@command()
async def standings(visit: Visit, round: RoundNumber | None = None) -> Message:
    """Show the standings with their tie-breaks

    Args:
        round: As they stood after this round
    """
    return await browsing.standings(visit, round or NOW, 0)


@command()
async def pairings(visit: Visit, round: RoundNumber | None = None) -> Message:
    """Show who plays whom, with the results so far"""
    return await browsing.pairings(visit, round or visit.league.round, 0)
