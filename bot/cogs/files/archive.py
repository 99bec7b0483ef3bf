"""/league import and /league export. An import changes nothing until its preview is confirmed."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import Any, Literal
from urllib.parse import unquote

import discord
import msgspec
from discord.ext import commands
from msgspec import Struct

from bot.cogs.files import archive_cards, importing
from bot.cogs.files.importing import Import
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.choosing import known_leagues, new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context, Step
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from core import limits
from core.errors import Refusal
from core.formats import Roster, Written, is_trf, read_file
from core.formats.columns import UNUSED
from core.formats.tables import Reading
from core.language import say, speaking
from core.league import archive as archives
from core.league.archive import Archive, people
from core.league.archive.checks import read_checked
from core.league.records import Home
from core.league.settings import Settings
from core.league.state import League
from core.typed import folded, one_line, parse_name


class Source(Struct, frozen=True):
    """An upload, and how the moderator wants it read. The file itself stays with Discord."""

    attachment: dict[str, Any]
    name: str | None
    home: Home
    columns: dict[str, str] = {}
    sheet: str | None = None


class ImportAndExport(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR, Scope.CHANNEL)
    async def import_(self, ctx: Context, file: discord.Attachment, name: str | None = None) -> Message:
        """Bring in results or a roster, to this channel's league or a new one

        Args:
            file: A list of games, a crosstable, a roster, TRF, PGN, or a Roundkeeper export
            name: For a new league; the file's own if left out
        """
        home = ctx.league.home if ctx.league_id else new_home(ctx, say("Imported league"))
        return await ask_to_import(ctx, Source(dict(file.to_dict()), name, home))

    @command(Access.MODERATOR)
    async def export(self, ctx: Context, format: Literal["trf", "csv", "json", "html"]) -> Message:
        """Take the league out as a file

        Args:
            format: trf for chess programs, csv for spreadsheets, json for Roundkeeper, html for a browser
        """
        kinds: list[str] = ["csv", "games-csv"] if format == "csv" else [format]
        if format == "csv" and any(person.decklist for person in ctx.league.people.values()):
            kinds.append("decklists-csv")
        # Not in the worker: sending it the league costs the bot as much as writing the file.
        files = {kind: await ctx.bot.turns.run(export, ctx.league, kind) for kind in kinds}
        if max(len(written.data) for written in files.values()) > ctx.interaction.filesize_limit:
            raise Refusal(
                say("That is too big for Discord. Whoever hosts the bot can run roundkeeper export.")
            )
        return archive_cards.exported(ctx.league, files)


async def ask_to_import(ctx: Context, source: Source) -> Message:
    if not ctx.league_id:
        ctx.league = League(id=0, home=source.home, settings=Settings(language=ctx.own_language.code))
    data = await ctx.download(ctx.attachment(source.attachment))
    if archives.is_archive(data):
        return await _preview_an_export(ctx, source, await ctx.bot.worker.run(read_checked, data))
    reading = await ctx.bot.worker.run(read_file, data, source.columns, source.sheet)
    can_choose = len(reading.columns) > 1 or len(reading.sheets) > 1
    choices = archive_cards.choices(ctx.league_id, reading, await propose(ctx, source)) if can_choose else []
    try:
        archive, warnings = await _as_archive(ctx, reading)
        shown = await _preview(ctx, source, archive, archive_cards.understanding(reading, warnings))
    except Refusal as refusal:
        if not can_choose:
            raise
        shown = archive_cards.not_read(str(refusal), reading)
    return replace(shown, rows=[*shown.rows, *choices])


async def _preview_an_export(ctx: Context, source: Source, archive: Archive) -> Message:
    """It may be old or hand-written, so its Discord IDs count only for members who have not been erased."""
    accounts = archive.accounts
    entered = {account: archive.players[place - 1].lots for place, account in accounts.items()}
    gone = await importing.erased_among(ctx, entered)
    here = await importing.present_among(ctx.guild, entered.keys() - gone)
    leavers = {place for place, account in accounts.items() if account in gone}
    strangers = {place for place, account in accounts.items() if account not in here} - leavers
    read = archive_cards.an_export(
        [archive.players[place - 1].name for place in sorted(strangers)], len(leavers)
    )
    archive = await ctx.bot.turns.run(people.as_erased, people.as_guests(archive, strangers), leavers)
    aliases = {place: await importing.alias_of(ctx, accounts[place], archive.series) for place in leavers}
    guests = [(place, accounts[place]) for place in sorted(strangers)]
    return await _preview(ctx, source, people.with_aliases(archive, aliases), read, leavers, guests)


async def _preview(
    ctx: Context,
    source: Source,
    archive: Archive,
    read: archive_cards.Understanding,
    leavers: Iterable[int] = (),
    strangers: Iterable[tuple[int, int]] = (),
) -> Message:
    before = ctx.league
    if not before.id:
        named = one_line(archive.name[: limits.NOTE_LENGTH])[: limits.NAME_LENGTH]
        title = parse_name(source.name or await _unused(ctx, named or source.home.name))
        before = League(id=0, home=Home(title, source.home.server, source.home.channel))
    shown = Import(archive, before.home, before.revision, tuple(sorted(leavers)), tuple(strangers))
    planned = await importing.plan(ctx, before, shown)
    read = archive_cards.with_its_place(read, planned.placing)
    proposal = await propose(ctx, shown)
    return await ctx.bot.turns.run(archive_cards.understood, before, planned.change.league, read, proposal)


async def _unused(ctx: Context, name: str) -> str:
    """A copy is numbered, or no card would tell it from its original."""
    taken = {folded(other.home.name) for other in await known_leagues(ctx)}
    numbered = (f"{name[: limits.NAME_LENGTH - 6]} ({number})" for number in count(2))
    return next(own for own in chain([name], numbered) if folded(own) not in taken)


async def _as_archive(ctx: Context, reading: Reading) -> tuple[Archive, tuple[str, ...]]:
    read = reading.found
    if read is None:
        raise Refusal(reading.problem)
    if isinstance(read, Roster):
        return await _from_roster(ctx, read)
    archive = await ctx.bot.worker.run(archives.from_tournament, read, ctx.league.settings, is_trf(read))
    return archive, (*archives.not_carried(read, ctx.league.settings), *read.warnings)


async def _from_roster(ctx: Context, roster: Roster) -> tuple[Archive, tuple[str, ...]]:
    users = [row.user for row in roster.rows if row.user]
    accounts = await importing.find_members(ctx.guild, users)
    meant = importing.ids_in(users) | accounts
    gone = await importing.erased_among(ctx, dict.fromkeys(meant.values()))
    rows = [row for row in roster.rows if meant.get(row.user or "") not in gone]
    doubts = [archive_cards.left_out(len(gone))] if gone else []
    if unknown := [row.user for row in rows if row.user and row.user not in accounts]:
        doubts.append(archive_cards.not_found(unknown))
    if not ctx.league.settings.boards and any(row.team for row in rows):
        doubts.insert(0, archive_cards.NO_TEAMS())
        rows = [msgspec.structs.replace(row, team=None) for row in rows]
    if gone and not rows:
        raise Refusal(archive_cards.left_out(len(gone)))
    kept = msgspec.structs.replace(roster, rows=tuple(rows))
    return await ctx.bot.worker.run(archives.from_roster, kept, accounts), (*doubts, *roster.warnings)


async def _source(ctx: Context, proposal: int) -> Source:
    source = await proposed(ctx, proposal, Source)
    if source.home.server != ctx.guild.id:
        raise Refusal(say("That import was for another server."))
    return source


@button("ask_column", Access.MODERATOR, in_place=True)
async def ask_column(ctx: Context, proposal: int, index: int) -> Message:
    source = await _source(ctx, proposal)
    data = await ctx.download(ctx.attachment(source.attachment))
    reading = await ctx.bot.worker.run(read_file, data, source.columns, source.sheet)
    return archive_cards.ask_for_a_role(ctx.league_id, reading, index, proposal)


@button("column", Access.MODERATOR, in_place=True)
async def column(ctx: Context, proposal: int, index: int, role: str = "") -> Message:
    """Without a role, nothing changes."""
    source = await _source(ctx, proposal)
    if role:
        others = {place: own for place, own in source.columns.items() if own != role or role == UNUSED}
        source = msgspec.structs.replace(source, columns=others | {f"#{index + 1}": role})
    return await ask_to_import(ctx, source)


@button("sheet", Access.MODERATOR, in_place=True)
async def sheet(ctx: Context, proposal: int, name: str) -> Message:
    source = await _source(ctx, proposal)
    chosen = None if name == archive_cards.ANY_SHEET else unquote(name)
    return await ask_to_import(ctx, msgspec.structs.replace(source, columns={}, sheet=chosen))


@button("bring_in", Access.MODERATOR, in_place=True)
async def bring_in(ctx: Context, proposal: int) -> Message:
    shown = await proposed(ctx, proposal, Import)
    if shown.home.server != ctx.guild.id:
        raise Refusal(say("That import was for another server."))
    ctx.spend(throttle.CHANGE)
    change = await importing.make(ctx, shown, proposal)
    ctx.league, ctx.log_number = change.league, change.number
    ctx.step = Step(change.before, change.league, taken=True)
    return archive_cards.imported(ctx.league, ctx.log_number if shown.archive.rounds else None)


def export(league: League, kind: str) -> Written:
    if kind != "html":
        return archives.export(league, kind)
    from bot.web.league_page import as_html  # only now, as it brings Jinja

    with speaking(league.language):
        return Written(as_html(league), ())
