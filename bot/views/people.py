"""Naming, describing and addressing the people of a league."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from bot.render.message import Message
from bot.render.paging import pinging
from bot.render.text import LEFT_TO_RIGHT, clip, escape, reads_backwards, shorten
from bot.views.buttons import match_button
from core.language import say
from core.league.model import Adjustment, Game
from core.league.rules.registration import byes
from core.league.state import League
from core.league.text.outcomes import WORDS, reason_for
from core.numbers import local, signed
from core.typed import listed


def name(league: League, entry: int) -> str:
    """After a right-to-left name, a mark keeps the figures that follow in their order."""
    label = league.name(entry)
    return escape(label) + LEFT_TO_RIGHT if reads_backwards(label) else escape(label)


def _first_words(text: str) -> str:
    short = shorten(text, 16)
    whole = short.rpartition(" ")[0]
    return f"{whole}…" if short != text and len(whole) > 3 else short


def briefly(league: League, game: Game) -> League:
    """Cut that game's two names short, for a card that repeats them. Not if they would look alike."""
    players = [league.player(side) for side in game.sides]
    people = [msgspec.structs.replace(person, name=_first_words(person.name)) for person in players]
    if people[0].label == people[1].label or people == players:
        return league
    return msgspec.structs.replace(
        league, people=league.people | {person.number: person for person in people}
    )


def mention(league: League, entry: int) -> str:
    """Use it only in a message's content: in an embed a mention can show as a raw ID."""
    mentions = " ".join(f"<@{account}>" for account in league.accounts_of(entry))
    if entry in league.teams:
        return f"**{name(league, entry)}** {mentions}".strip()
    return mentions or name(league, entry)


def accounts(league: League, entries: Iterable[int]) -> list[int]:
    return [account for entry in entries for account in league.accounts_of(entry)]


def player_details(league: League, entry: int) -> str:
    rating, game_name = league.entries[entry].rating, league.player(entry).game_name
    parts = [
        say("rated {rating}", rating=rating) if rating else "",
        say("in game **{name}**", "a player's name in the game that is played", name=escape(game_name))
        if game_name
        else "",
    ]
    return ", ".join(filter(None, parts))


def introduced(league: League, entry: int) -> str:
    return ", ".join(filter(None, (f"**{name(league, entry)}**", player_details(league, entry))))


def bye_words(league: League, entry: int, number: int) -> str:
    outcome = byes.bye_in(league, entry, number)
    if not league.competes(entry):
        is_off = number in league.entries[entry].bookings
        return (
            say("the round off", "what a player has") if is_off else say("no round off", "what a player has")
        )
    return str(WORDS[outcome].instead) if outcome else say("no bye", "what a player has")


def adjusted(league: League, adjustment: Adjustment) -> str:
    why = clip(escape(reason_for(league, adjustment)), 200)
    return say("{points} by a moderator", points=local(signed(adjustment.points))) + (
        f": {why}" if why else ""
    )


def to_both(league: League, game: Game, *lines: str) -> Message:
    heading = f"{league.round_title(game.round)}, {listed(mention(league, side) for side in game.sides)}:"
    return Message("\n".join(filter(None, (heading, *lines))), pings=accounts(league, game.sides))


def to_moderators(league: League, text: str, message: Message | None = None) -> Message:
    message = message or Message()
    if role := league.home.moderator_role:
        return replace(message, content=f"<@&{role}> {text}", role_pings=[role])
    return replace(message, content=text, role_pings=[])


def to_players(league: League, lines: list[str], entries: Sequence[int]) -> list[Message]:
    return pinging(lines, accounts(league, entries), [match_button(league)])
