"""Addressing a message: to a game's two players, to many players, or to the moderators."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.message import Message
from bot.render.paging import pinging
from bot.render.shortcuts import match_button
from bot.render.text import accounts, mention
from core.league.model import Game
from core.league.state import League


def to_both(league: League, game: Game, *lines: str) -> Message:
    first, second = mention(league, game.first), mention(league, game.second)
    heading = f"{league.round_title(game.round)}, {first} and {second}:"
    return Message("\n".join(filter(None, (heading, *lines))), pings=accounts(league, game.sides))


def to_moderators(league: League, text: str, message: Message | None = None) -> Message:
    message = message or Message()
    if role := league.home.moderator_role:
        return replace(message, content=f"<@&{role}> {text}", role_pings=[role])
    return replace(message, content=text, role_pings=[])


def to_players(league: League, lines: list[str], entries: Sequence[int]) -> list[Message]:
    return pinging(lines, accounts(league, entries), [match_button(league)])
