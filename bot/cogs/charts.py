"""The crosstable, for anyone."""

from bot.cogs.declare import command
from bot.cogs.options import RoundNumber
from bot.components import charting
from bot.render.message import Message
from bot.render.standings import NOW
from bot.visit import Visit


@command()
async def crosstable(visit: Visit, round: RoundNumber | None = None) -> Message:
    """Show every result and tie-break as a picture

    Args:
        round: As it stood after this round
    """
    return await charting.crosstable(visit, round or NOW, 0, 0)
