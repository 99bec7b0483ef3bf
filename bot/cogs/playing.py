"""Players' commands."""

from typing import Literal

from bot.cogs.choosing import chosen_game
from bot.cogs.declare import command
from bot.cogs.options import Rating, RoundNumber
from bot.components import playing
from bot.render import games, players
from bot.render.message import Button, Message, action
from bot.visit import Answer, Visit
from core.league.results import Verdict
from core.league.rules import byes, reports
from core.league.rules.entries import Details


@command(opens_form=True)
async def register(
    visit: Visit, name: str | None = None, rating: Rating | None = None, game_name: str | None = None
) -> Answer:
    """Join the league, or come back to it

    Args:
        name: The name to show in the standings; your server name if left out
    """
    return await playing.join(visit, Details(name, rating, game_name))


@command()
async def drop(visit: Visit) -> Message:
    """Leave the league; a game you have not reported is forfeited"""
    return await playing.drop(visit)


@command()
async def match(visit: Visit, game: str | None = None) -> Message:
    """Show your game, with buttons to report it"""
    return await playing.match(visit, await chosen_game(visit, game))


@command()
async def report(
    visit: Visit,
    result: Literal["win", "loss", "draw"],
    score: str | None = None,
    evidence: str | None = None,
    game: str | None = None,
) -> Message:
    """Report your game's result

    Args:
        result: How it went for you
        score: Your own number first, like 2-1
        evidence: A link to the game, a replay or a screenshot
    """
    return await playing.report(visit, await chosen_game(visit, game), Verdict(result), score, evidence)


@command()
async def concede(visit: Visit, game: str | None = None) -> Message:
    """Give up your game without playing it"""
    conceded = await visit.apply(reports.concede, await chosen_game(visit, game))
    return Message(games.state(visit.league, conceded))


@command()
async def bye(visit: Visit, round: RoundNumber, cancel: bool = False) -> Message:
    """Ask for a coming round off

    Args:
        round: The round you cannot play
        cancel: Take the request back
    """
    if cancel:
        return await playing.take_back_bye(visit, round)
    await visit.apply(byes.request, round)
    booked = players.bye(visit.league, visit.member.entry_in(visit.league).id, round)
    return Message(
        f"Round {round}: you have {booked}.",
        rows=[[Button("Take it back", action("take_back_bye", visit.league.id, round))]],
    )
