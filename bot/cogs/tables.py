"""Commands that show how the league stands, to anyone."""

from bot.cogs.declare import command
from bot.cogs.options import RoundNumber
from bot.components import browsing, explaining
from bot.render.message import Message
from bot.render.standings import NOW
from bot.visit import Visit
from core.league.lookup import find_entry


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


@command()
async def player(visit: Visit, player: str | None = None) -> Message:
    """Show someone's season, round by round

    Args:
        player: Whose; yours if left out
    """
    entry = find_entry(visit.league, player) if player else visit.member.entry_in(visit.league)
    return await browsing.season(visit, entry.id, 0)


@command()
async def why(visit: Visit, player: str | None = None, versus: str | None = None) -> Message:
    """Explain a rank, with the working of each tie-break

    Args:
        player: Whose; yours if left out
        versus: Compare with this player instead of the neighbours in the table
    """
    entry = find_entry(visit.league, player) if player else visit.member.entry_in(visit.league)
    other = find_entry(visit.league, versus).id if versus else explaining.NOBODY
    return await explaining.why(visit, entry.id, other, 0)


@command()
async def whatif(visit: Visit) -> Message:
    """Try results for open games and see how ranks move"""
    return await explaining.whatif(visit, "", explaining.NOBODY)
