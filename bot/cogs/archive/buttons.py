"""Importing: read the file, show what was understood, and change nothing until that is confirmed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from bot.cogs.archive import cards, members
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import begin
from core import limits
from core.errors import Refusal
from core.formats import Roster, kind_of, read_file
from core.formats.columns import UNUSED
from core.formats.tables import Reading
from core.league import archive as archives
from core.league.archive import Archive
from core.league.change import Change
from core.league.records import Home
from core.league.rules import archive as archive_rules
from core.league.rules import leagues as league_rules
from core.league.settings import Settings
from core.league.state import League
from core.typed import listed, one_line, parse_name


class Source(Struct, frozen=True):
    """An upload, and how the moderator wants it read. The file itself stays with Discord."""

    attachment: dict[str, Any]
    name: str | None
    home: Home
    columns: dict[str, str] = {}
    sheet: str | None = None


class Import(Struct, frozen=True):
    archive: Archive
    home: Home  # for a new league
    revision: int  # of the league it was shown for


def _rule(archive: Archive, is_new: bool) -> Callable[[Change], None]:
    def rule(change: Change) -> None:
        if is_new:
            league_rules.create(change, Settings())
        archive_rules.bring_in(change, archive)

    return rule


async def ask_to_import(ctx: Context, source: Source) -> Message:
    if not ctx.league_id:
        ctx.league = League(id=0, home=source.home)
    data = await ctx.download(ctx.attachment(source.attachment))
    if archives.is_archive(data):
        archive = await ctx.bot.worker.run(archives.read_archive, data)
        return await _preview(ctx, source, archive, cards.AN_EXPORT)
    reading = await ctx.bot.worker.run(read_file, data, source.columns, source.sheet)
    can_choose = len(reading.columns) > 1 or len(reading.sheets) > 1
    choices = cards.choices(ctx.league_id, reading, await propose(ctx, source)) if can_choose else []
    try:
        archive, warnings = await _as_archive(ctx, reading)
        shown = await _preview(ctx, source, archive, cards.understanding(reading, warnings))
    except Refusal as refusal:
        if not can_choose:
            raise
        shown = cards.not_read(str(refusal), reading)
    return replace(shown, rows=[*shown.rows, *choices])


async def _preview(
    ctx: Context, source: Source, archive: Archive, understanding: cards.Understanding
) -> Message:
    before = ctx.league
    if not before.id:
        title = parse_name(source.name or one_line(archive.name)[: limits.NAME_LENGTH] or source.home.name)
        before = League(id=0, home=Home(title, source.home.server, source.home.channel))
    change = begin(before, ctx.member)
    await ctx.bot.turns.run(_rule(archive, not before.id), change)
    proposal = await propose(ctx, Import(archive, before.home, before.revision))
    return await ctx.bot.turns.run(cards.understood, before, change.league, understanding, proposal)


async def _as_archive(ctx: Context, reading: Reading) -> tuple[Archive, tuple[str, ...]]:
    read = reading.found
    if read is None:
        raise Refusal(reading.problem)
    if not isinstance(read, Roster):
        is_trf = "TRF" in kind_of(read)
        archive = await ctx.bot.worker.run(archives.from_tournament, read, ctx.league.settings, is_trf)
        return archive, (*archives.not_carried(read), *read.warnings)
    users = [row.user for row in read.rows if row.user]
    accounts = await members.find(ctx.guild, users)
    unknown = [user for user in users if user not in accounts]
    doubts = [f"Not found in this server, so guests for now: {listed(unknown)}."] if unknown else []
    if not ctx.league.settings.boards and any(row.team for row in read.rows):
        doubts.insert(0, cards.NO_TEAMS)
        rows = tuple(msgspec.structs.replace(it, team=None) for it in read.rows)
        read = msgspec.structs.replace(read, rows=rows)
    return await ctx.bot.worker.run(archives.from_roster, read, accounts), (*doubts, *read.warnings)


async def _source(ctx: Context, proposal: int) -> Source:
    source = await proposed(ctx, proposal, Source)
    if source.home.server != ctx.guild.id:
        raise Refusal("That import was for another server.")
    return source


@button("ask_column", Access.MODERATOR, in_place=True)
async def ask_column(ctx: Context, proposal: int, index: int) -> Message:
    source = await _source(ctx, proposal)
    data = await ctx.download(ctx.attachment(source.attachment))
    reading = await ctx.bot.worker.run(read_file, data, source.columns, source.sheet)
    return cards.ask_for_a_role(ctx.league_id, reading, index, proposal)


@button("column", Access.MODERATOR, in_place=True)
async def column(ctx: Context, proposal: int, index: int, role: str = "") -> Message:
    """Without a role, nothing changes."""
    source = await _source(ctx, proposal)
    if role:
        others = {it: own for it, own in source.columns.items() if own != role or role == UNUSED}
        source = msgspec.structs.replace(source, columns=others | {f"#{index + 1}": role})
    return await ask_to_import(ctx, source)


@button("sheet", Access.MODERATOR, in_place=True)
async def sheet(ctx: Context, proposal: int, name: str) -> Message:
    source = await _source(ctx, proposal)
    chosen = None if name == cards.ANY_SHEET else unquote(name)
    return await ask_to_import(ctx, msgspec.structs.replace(source, columns={}, sheet=chosen))


@button("bring_in", Access.MODERATOR, in_place=True)
async def bring_in(ctx: Context, proposal: int) -> Message:
    shown = await proposed(ctx, proposal, Import)
    if ctx.league_id:
        await ctx.apply(_if_unchanged, shown)
    elif shown.home.server != ctx.guild.id:
        raise Refusal("That import was for another server.")
    else:
        ctx.league = await ctx.service.create(shown.home, ctx.member, _rule(shown.archive, is_new=True))
        ctx.log_number = 1
    return cards.imported(ctx.league, ctx.log_number if shown.archive.rounds else None)


def _if_unchanged(change: Change, shown: Import) -> None:
    if change.league.revision != shown.revision:
        raise Refusal("The league has changed since you were shown that. Use /league import again.")
    archive_rules.bring_in(change, shown.archive)
