"""/round: drafting and publishing."""

from bot import drafting
from bot.cogs.declare import ROUND, command
from bot.components import moderating
from bot.render.message import Message
from bot.render.paging import fitted
from bot.render.text import escape, name, when
from bot.visit import Visit
from core.league import pace
from core.league.lookup import find_entry, game_in_round
from core.league.model import HandPair
from core.league.rules import deadlines, seeding
from core.league.rules.rounds import current_draft
from core.times import parse_duration
from core.typed import folded


async def _draft(visit: Visit, pair: HandPair | None = None) -> Message:
    visit.league = await drafting.draft(visit.service, visit.bot.worker, visit.league, visit.member, pair)
    return await moderating.draft(visit, current_draft(visit.league).id, 0)


@command(ROUND)
async def pair(visit: Visit) -> Message:
    """Draft the next round, for your eyes only"""
    return await _draft(visit)


@command(ROUND)
async def set_(visit: Visit, first: str, second: str) -> Message:
    """Fix a pair by hand; the rest of the draft is paired around it

    Args:
        first: The first player, who has White if colours are on
        second: Their opponent, or "bye"
    """
    opponent = None if folded(second) == "bye" else find_entry(visit.league, second).id
    return await _draft(visit, (find_entry(visit.league, first).id, opponent))


@command(ROUND)
async def publish(visit: Visit) -> Message:
    """Announce the draft and ping the players"""
    return await moderating.publish(visit, None)


@command(ROUND)
async def discard(visit: Visit) -> Message:
    """Throw the draft away, with any pairs set by hand"""
    return await moderating.discard(visit, None)


@command(ROUND)
async def apart(visit: Visit, first: str, second: str, allow: bool = False) -> Message:
    """Keep two players from being paired with each other

    Args:
        first: One of them
        second: The other
        allow: Let them meet again
    """
    one, other = (find_entry(visit.league, it).id for it in (first, second))
    await visit.apply(seeding.keep_apart, one, other, not allow)
    league = visit.league
    lines = [f"- {name(league, one)} and {name(league, other)}" for one, other in sorted(league.apart)]
    return Message(f"Kept apart:\n{fitted(lines, 1500)}" if lines else "Anyone can meet anyone.")


@command(ROUND)
async def extend(visit: Visit, by: str | None = None, player: str | None = None) -> Message:
    """Give the round, or one game, more time

    Args:
        by: How much, like 2d or 30m; two days of a weekly round if left out
        player: Only this player's game
    """
    more = parse_duration(by) if by else pace.usual_extension(visit.league.settings)
    if player is None:
        deadline = await visit.apply(deadlines.extend_round, more)
        return Message(f"Round {visit.league.round} now runs until {when(deadline)}.")
    game = game_in_round(visit.league, find_entry(visit.league, player).id)
    deadline = await visit.apply(deadlines.extend_game, game.id, more)
    return Message(f"{escape(visit.league.title(game))} have until {when(deadline)}.")
