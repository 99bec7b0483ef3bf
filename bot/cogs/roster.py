"""/mod: looking after who plays."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.declare import MOD, command
from bot.cogs.options import Rating, RoundNumber
from bot.components import correcting
from bot.render import players
from bot.render.message import Message
from bot.render.text import name as shown_name
from bot.visit import Visit, member_of
from core import limits
from core.errors import Refusal
from core.league.lookup import find_entry
from core.league.rules import byes, entries, leaving, seeding
from core.league.rules.entries import Details
from core.league.setting_values import BYE


@command(MOD)
async def add(
    visit: Visit,
    member: discord.Member | None = None,
    name: str | None = None,
    rating: Rating | None = None,
    game_name: str | None = None,
) -> Message:
    """Add a member, or a guest who has no Discord account

    Args:
        member: Leave this out for a guest
        name: The name to show in the standings
    """
    if member and member.bot:
        raise Refusal("That is a bot. Pick a person, or add a guest by name.")
    entry = await visit.apply(
        entries.add, member_of(member) if member else None, Details(name, rating, game_name)
    )
    guest = "" if member else " A guest cannot report, so give their results with `/mod result`."
    return Message(
        f"{players.introduced(visit.league, entry.id)} plays from round {visit.league.round + 1}.{guest}"
    )


@command(MOD)
async def edit(
    visit: Visit,
    player: str,
    name: str | None = None,
    rating: Rating | None = None,
    game_name: str | None = None,
) -> Message:
    """Correct a player's name or rating

    Args:
        name: The name to show in the standings
    """
    entry = find_entry(visit.league, player).id
    await visit.apply(entries.edit, entry, Details(name, rating, game_name))
    return Message(f"Saved: {players.introduced(visit.league, entry)}.")


@command(MOD)
async def drop(
    visit: Visit,
    player: str,
    disqualify: bool = False,
    forfeit_games: bool = False,
    strike_out: bool = False,
    reason: str | None = None,
) -> Message:
    """Drop or disqualify a player

    Args:
        disqualify: They cannot register again
        forfeit_games: With disqualify: all their games, past ones too, become forfeits
        strike_out: In a round robin: remove all their games instead of forfeiting the rest
    """
    entry = find_entry(visit.league, player).id
    if strike_out and (disqualify or forfeit_games):
        raise Refusal("Disqualify them first, then strike their games out with a second /mod drop.")
    if strike_out:
        return await correcting.ask_to_strike_out(visit, entry, reason)
    if disqualify and forfeit_games:
        return await correcting.ask_to_forfeit_all(visit, entry, reason)
    if disqualify:
        await visit.apply(leaving.disqualify, entry, forfeit_games, reason)
    elif forfeit_games:
        raise Refusal("Past games are forfeited only with a disqualification. Set disqualify too.")
    else:
        await visit.apply(leaving.drop_player, entry, reason)
    status = visit.league.entries[entry].status.value
    lines = [f"{shown_name(visit.league, entry)} is {status}. `/mod undo` takes that back."]
    if disqualify and not visit.league.player(entry).account:
        lines.append("They are tied to no Discord account, so that cannot stop anyone from registering.")
    if visit.league.settings.format.cycles and visit.league.round and not visit.league.cut:
        lines.append(
            "Their remaining games are forfeits. To remove all their games instead, use `strike_out`."
        )
    return Message("\n".join(lines))


@command(MOD)
async def bye(
    visit: Visit,
    player: str,
    round: RoundNumber | None = None,
    worth: Literal["win", "draw", "nothing", "take it away"] | None = None,
) -> Message:
    """Give a player a round off, or take one away

    Args:
        round: Which round; the next one if left out
        worth: The same as a requested bye if left out
    """
    entry, number = find_entry(visit.league, player).id, round or visit.league.round + 1
    outcome = BYE.words.get(worth) if worth else visit.league.settings.requested_bye_points
    if number <= visit.league.round:
        return await correcting.ask_to_give_bye(visit, entry, number, outcome)
    await visit.apply(byes.give, entry, number, outcome)
    return Message(
        f"Round {number}: {shown_name(visit.league, entry)} has {players.bye(visit.league, entry, number)}."
    )


@command(MOD)
async def seed(visit: Visit, player: str, number: app_commands.Range[int, 1, limits.PLAYERS]) -> Message:
    """Seed a player by hand

    Args:
        number: Their start number; 1 is the top seed
    """
    entry = find_entry(visit.league, player).id
    await visit.apply(seeding.seed, entry, number)
    return Message(
        f"{shown_name(visit.league, entry)} is seed {number}. Seeding is now by hand: newcomers go last."
    )
