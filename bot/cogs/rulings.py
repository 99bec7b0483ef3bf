"""/mod: ruling on games, and putting things right."""

from typing import Literal

from bot.cogs.declare import MOD, command
from bot.cogs.options import RoundNumber
from bot.components import correcting, moderating
from bot.render import games
from bot.render.message import Message
from bot.render.text import escape, name
from bot.visit import Visit
from core.errors import Refusal
from core.league.lookup import find_entry, game_in_round
from core.league.results import Result, Verdict
from core.league.rules import rulings
from core.numbers import parse_number, signed

Verdicts = Literal[
    "win", "loss", "draw", "forfeit-win", "forfeit-loss", "double-forfeit", "unplayed-draw", "half-point"
]


async def _rule(visit: Visit, player: str, own: Result, round: int | None, reason: str | None) -> Message:
    entry = find_entry(visit.league, player).id
    game = game_in_round(visit.league, entry, round)
    if round is None and game.round < visit.league.round and visit.league.game_of(entry, visit.league.round):
        raise Refusal(
            f"Their round {visit.league.round} game is decided, and their round {game.round} game is open. "
            "Say which you mean in the round option."
        )
    ruling = rulings.Ruling(
        game.id, game.turned(own, entry), reason, game.decision.result if game.decision else None
    )
    if ruling.replaces:
        return await correcting.ask_to_correct(visit, ruling)
    game = await visit.apply(rulings.rule, ruling)
    return Message(games.state(visit.league, game))


@command(MOD)
async def queue(visit: Visit) -> Message:
    """List what blocks the round, with a button for each ruling"""
    return await moderating.queue(visit, None)


@command(MOD)
async def result(
    visit: Visit,
    player: str,
    result: Verdicts,
    score: str | None = None,
    round: RoundNumber | None = None,
    reason: str | None = None,
) -> Message:
    """Give or correct a game's result

    Args:
        result: How it went for that player; half-point gives their opponent nothing
        score: That player's number first, like 2-1
    """
    return await _rule(visit, player, Verdict(result).result(score), round, reason)


@command(MOD)
async def forfeit(
    visit: Visit, player: str, both: bool = False, round: RoundNumber | None = None, reason: str | None = None
) -> Message:
    """Rule a game forfeited

    Args:
        player: Who loses by forfeit
        both: Their opponent forfeits too
    """
    verdict = Verdict.DOUBLE_FORFEIT if both else Verdict.FORFEIT_LOSS
    return await _rule(visit, player, verdict.result(), round, reason)


@command(MOD)
async def postpone(visit: Visit, player: str, reason: str | None = None) -> Message:
    """Let a game run on without holding up the league"""
    game = game_in_round(visit.league, find_entry(visit.league, player).id)
    await visit.apply(rulings.postpone, game.id, reason)
    return Message(f"{escape(visit.league.title(game))} is postponed, and no longer holds up the league.")


@command(MOD)
async def adjust(visit: Visit, player: str, points: str, reason: str) -> Message:
    """Add or take points

    Args:
        points: Like 1, or -0.5
        reason: Shown with the standings
    """
    entry, amount = find_entry(visit.league, player).id, parse_number(points)
    await visit.apply(rulings.adjust, entry, amount, reason)
    return Message(f"{name(visit.league, entry)}: {signed(amount)}. `/mod undo` takes that back.")


@command(MOD)
async def undo(visit: Visit, entry: int | None = None, reason: str | None = None) -> Message:
    """Take back a ruling, a drop or a round just published

    Args:
        entry: Its number in /mod log; the latest such step if left out
    """
    return await correcting.ask_to_undo(visit, entry, reason)


@command(MOD)
async def log(visit: Visit) -> Message:
    """Show who did what, and why"""
    return await correcting.log(visit, 0)
