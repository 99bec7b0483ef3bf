"""Getting a game played."""

from bot.cogs.choosing import chosen_game
from bot.cogs.declare import command
from bot.components import scheduling
from bot.render.message import Message
from bot.visit import Answer, Visit
from core.times import ZoneNeeded


@command(opens_form=True)
async def schedule(visit: Visit, when: str, timezone: str | None = None, game: str | None = None) -> Answer:
    """Offer your opponent a time

    Args:
        when: Like "sat 7pm" or "tomorrow 19:30", in your own time
        timezone: Yours, to set or change it; it is remembered
    """
    game_id = await chosen_game(visit, game)
    try:
        return await scheduling.propose(visit, game_id, when, timezone)
    except ZoneNeeded:
        return await scheduling.ask_time(visit, game_id, when)


@command()
async def noshow(visit: Visit, game: str | None = None) -> Message:
    """Claim the game: your opponent missed the agreed time, or never answers"""
    return await scheduling.claim(visit, await chosen_game(visit, game))
