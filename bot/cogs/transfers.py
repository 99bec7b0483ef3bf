"""Bringing a league in, and taking it out."""

import asyncio
from typing import Literal

import discord

from bot.cogs.choosing import new_home
from bot.cogs.declare import LEAGUE, MOD, command
from bot.components.importing import ask_to_import
from bot.render import transfers
from bot.render.message import Message
from bot.render.text import name as shown_name
from bot.visit import Visit, member_of
from core.errors import Refusal
from core.league import archive
from core.league.lookup import find_entry
from core.league.rules import importing, lifecycle
from core.league.state import League
from storage import leagues


@command(LEAGUE, in_league=False)
async def import_(visit: Visit, file: discord.Attachment, name: str | None = None) -> Message:
    """Bring in results or a roster, to this channel's league or a new one

    Args:
        file: TRF, a results grid, a list of games, a roster, or a Roundkeeper export
        name: For a new league; the file's own if left out
    """
    listings = await leagues.listings(visit.service.reader, visit.guild.id)
    if here := [it for it in listings if it.home.channel == visit.channel_id and not it.ended]:
        await visit.enter(here[0].id)
        visit.require_moderator()
    else:
        lifecycle.require_founder(visit.member)
        visit.league = League(id=0, home=new_home(visit, "Imported league"))
    return await ask_to_import(visit, await visit.download(file), name)


@command(LEAGUE)
async def export(visit: Visit, format: Literal["trf", "csv", "json"]) -> Message:
    """Take the league out as a file

    Args:
        format: trf for chess programs, csv for spreadsheets, json for another Roundkeeper
    """
    kinds = ("csv", "games-csv") if format == "csv" else (format,)
    files = {kind: await asyncio.to_thread(archive.export, visit.league, kind) for kind in kinds}
    if max(len(written.data) for written in files.values()) > visit.interaction.filesize_limit:
        raise Refusal("That is too big for Discord. Whoever hosts the bot can run roundkeeper export.")
    return transfers.exported(visit.league, files)


@command(MOD)
async def link(visit: Visit, player: str, member: discord.Member | None = None) -> Message:
    """Tie a guest to a member, who can then report their own games

    Args:
        member: Who they are in this server; left out, they become a guest again
    """
    if member and member.bot:
        raise Refusal("That is a bot. Pick a person.")
    entry = find_entry(visit.league, player).id
    await visit.apply(importing.link, entry, member_of(member) if member else None)
    return Message(f"{shown_name(visit.league, entry)} is now {member.mention if member else 'a guest'}.")
