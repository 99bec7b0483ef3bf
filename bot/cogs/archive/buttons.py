"""Importing: read the file, show what was understood, and change nothing until that is confirmed."""

import re
from collections.abc import Callable
from contextlib import suppress

import discord
from msgspec import Struct

from bot.cogs.archive import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import begin
from core import limits
from core.errors import Refusal
from core.formats import Roster, kind_of, read_upload
from core.league import archive as archives
from core.league.archive import Archive
from core.league.change import Change
from core.league.records import Home
from core.league.rules import archive as archive_rules
from core.league.rules import leagues as league_rules
from core.league.settings import Settings
from core.league.state import League
from core.typed import listed, one_line, parse_name

_ID = re.compile(r"(?:<@!?)?([0-9]{15,19})>?")
MOST_SEARCHES = 100  # each user name is a request to Discord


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


async def ask_to_import(ctx: Context, data: bytes, name: str | None) -> Message:
    """`ctx.league` has ID 0 where there is no league yet."""
    archive, kind, warnings = await _read(ctx, data)
    before = ctx.league
    if not before.id:
        title = parse_name(name or one_line(archive.name)[: limits.NAME_LENGTH] or "Imported league")
        before = ctx.league = League(id=0, home=Home(title, before.home.server, before.home.channel))
    change = begin(before, ctx.member)
    await ctx.bot.turns.run(_rule(archive, not before.id), change)
    proposal = await propose(ctx, Import(archive, before.home, before.revision))
    return await ctx.bot.turns.run(cards.understood, before, change.league, kind, warnings, proposal)


async def _read(ctx: Context, data: bytes) -> tuple[Archive, str, tuple[str, ...]]:
    if archives.is_archive(data):
        return await ctx.bot.worker.run(archives.read_archive, data), "a Roundkeeper export", ()
    read = await ctx.bot.worker.run(read_upload, data)
    kind = kind_of(read)
    if not isinstance(read, Roster):
        archive = await ctx.bot.worker.run(archives.from_tournament, read, ctx.league.settings, "TRF" in kind)
        return archive, kind, read.warnings
    users = [row.user for row in read.rows if row.user]
    accounts = await _find_members(ctx.guild, users)
    unknown = [user for user in users if user not in accounts]
    doubts = [f"Not found in this server, so guests for now: {listed(unknown)}."] if unknown else []
    archive = await ctx.bot.worker.run(archives.from_roster, read, accounts)
    return archive, kind, (*read.warnings, *doubts)


async def _find_members(guild: discord.Guild, users: list[str]) -> dict[str, int]:
    ids = {user: int(found[1]) for user in users if (found := _ID.fullmatch(user))}
    accounts, wanted = {}, list(ids.values())
    for start in range(0, len(wanted), 100):
        with suppress(TimeoutError):
            members = await guild.query_members(user_ids=wanted[start : start + 100], limit=100, cache=False)
            present = {it.id for it in members if not it.bot}
            accounts.update({user: account for user, account in ids.items() if account in present})
    for user in [user for user in users if user not in ids][:MOST_SEARCHES]:
        handle = user.removeprefix("@").casefold()
        with suppress(TimeoutError):
            members = await guild.query_members(handle, limit=100, cache=False) if handle else []
            accounts.update((user, it.id) for it in members if it.name.casefold() == handle and not it.bot)
    return accounts


@button("bring_in", Access.MODERATOR, in_place=True)
async def bring_in(ctx: Context, proposal: int) -> Message:
    shown = await proposed(ctx, proposal, Import)
    if ctx.league_id:
        await ctx.apply(_if_unchanged, shown)
    elif shown.home.server != ctx.guild.id:
        raise Refusal("That import was for another server.")
    else:
        ctx.league = await ctx.service.create(shown.home, ctx.member, _rule(shown.archive, is_new=True))
    return cards.imported(ctx.league)


def _if_unchanged(change: Change, shown: Import) -> None:
    if change.league.revision != shown.revision:
        raise Refusal("The league has changed since you were shown that. Use /league import again.")
    archive_rules.bring_in(change, shown.archive)
