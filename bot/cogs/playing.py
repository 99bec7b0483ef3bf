"""Players' commands."""

from typing import Literal

from bot.cogs.declare import command
from bot.cogs.options import Rating
from bot.components import playing
from bot.render.message import Message
from bot.visit import Visit
from core.league.results import Verdict


@command()
async def register(visit: Visit, name: str | None = None, rating: Rating | None = None) -> Message:
    """Join the league

    Args:
        name: The name to show in the standings; your server name if left out
        rating: Your rating, which seeds you
    """
    return await playing.join(visit, name, rating)


@command()
async def drop(visit: Visit) -> Message:
    """Leave the league; a game you have not reported is forfeited"""
    return await playing.leave(visit)


@command()
async def match(visit: Visit) -> Message:
    """Show your game, with buttons to report it"""
    return await playing.match(visit)


@command()
async def report(visit: Visit, result: Literal["win", "loss", "draw"], score: str | None = None) -> Message:
    """Report your game's result

    Args:
        result: How it went for you
        score: Your own number first, like 2-1
    """
    return await playing.report(visit, None, Verdict(result), score)
