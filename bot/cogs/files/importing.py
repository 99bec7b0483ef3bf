"""Making an import, and finding the people that its file names.

A large import takes a while, so it is worked out in a thread, and only then written.
"""

import re
from collections.abc import Collection, Mapping
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import discord
from msgspec import Struct

from bot import changes, series
from bot.interactions.context import Context
from bot.writer import Batch
from core.errors import Refusal
from core.language import say, spoken
from core.league import consequences
from core.league.archive import Archive
from core.league.change import Change, Member
from core.league.model import Lots
from core.league.records import Home
from core.league.rules import archive as archive_rules
from core.league.rules import leagues as league_rules
from core.league.rules.seasons import imports
from core.league.rules.seasons.imports import Placing
from core.league.rules.seasons.series import Banned
from core.league.settings import Settings
from core.league.state import League
from storage import accounts, leagues, proposals, retractions
from storage.leagues import Listing

_TRIES = 5


class Import(Struct, frozen=True):
    archive: Archive
    home: Home  # for a new league
    revision: int  # of the league it was shown for
    leavers: tuple[int, ...] = ()  # the places of players who were erased after the file was made
    strangers: tuple[tuple[int, int], ...] = ()  # places and accounts of those who are not in the server


class Plan(NamedTuple):
    """An import that is worked out, and what it rests on. A new league has the ID 0 so far."""

    before: League
    seasons: list[list[Listing]]  # of the file's series
    placing: Placing
    change: Change  # from the league in its new place


_ID = re.compile(r"(?:<@!?)?([0-9]{15,19})>?")
MOST_SEARCHES = 100  # each user name is a request to Discord


async def plan(ctx: Context, before: League, shown: Import) -> Plan:
    archive = shown.archive
    seasons = await leagues.seasons(ctx.service.reader, imports.wanted(before.home, archive))
    others = [other for season in seasons for other in season if other.id != before.id and archive.series]
    latest = [other.home for other in others if other.home.season == others[-1].home.season]
    season = [await ctx.service.league(other.id) for other in others if other.home.season == archive.season]
    placing = await ctx.bot.turns.run(imports.placing, before.home, archive, ctx.member, latest, season)
    listings = await leagues.listings(ctx.service.reader, before.home.server)
    banning = [await ctx.service.league(other.id) for other in listings if other.home.bans]
    bans = placing.bans(filter(ctx.member.moderates, banning))
    placed = copy(before)
    placed.home = placing.home
    change = changes.begin(placed, ctx.member)
    await ctx.bot.turns.run(consequences.run, change, partial(_rule, placing, bans, shown))
    return Plan(before, seasons, placing, change)


def _rule(placing: Placing, bans: dict[int, str], shown: Import, change: Change) -> None:
    if not change.league.id:
        league_rules.create(change, Settings(language=spoken().code))
    strangers = {place: retractions.of_account(account) for place, account in shown.strangers}
    archive_rules.bring_in(change, placing.archive, shown.leavers, strangers, bans)


async def make(ctx: Context, shown: Import, proposal: int) -> Change:
    """It is worked out again if something that it rests on changes meanwhile."""
    for _ in range(_TRIES):
        before = await ctx.service.league(ctx.league_id) if ctx.league_id else League(id=0, home=shown.home)
        if before.revision != shown.revision:
            raise Refusal(say("The league has changed since you were shown that. Use /league import again."))
        planned = await plan(ctx, before, shown)
        if await ctx.service.writer.submit(partial(_write, planned, ctx.member, proposal)):
            return planned.change
    raise Refusal(say("The league is too busy just now, so nothing was imported. Press the button again."))


async def _write(planned: Plan, member: Member, proposal: int, batch: Batch) -> bool:
    """Returns whether the plan still held."""
    transaction, (before, _, placing, change) = batch.transaction, planned
    if not await proposals.is_waiting(transaction, proposal):  # a double tap, or an erasure
        raise Refusal(say("That import is already made, or out of date, so this tap changed nothing."))
    if not await _still_holds(batch, planned):
        return False
    if not change.league.ended:  # a ban or a division does not bar anybody from the past
        await _check_entrants(batch, change)
    moves = [_moved(before, placing.home)] if before.id and placing.home != before.home else []
    if placing.original:
        moves.append(_moved(placing.original, imports.out_of_its_series(placing.original.home)))
    if not before.id:
        change.before.id = change.league.id = await leagues.next_id(transaction)
    await changes.save(batch, *moves, change)
    if not before.id:
        await proposals.drop_imports(transaction, member.account, before.home.channel)
    return True


async def _still_holds(batch: Batch, planned: Plan) -> bool:
    before, placing = planned.before, planned.placing
    for league in (before, placing.original):
        if league and league.id and await batch.league(league.id) is not league:
            return False
    wanted = imports.wanted(before.home, placing.archive)
    return await leagues.seasons(batch.transaction, wanted) == planned.seasons


async def _check_entrants(batch: Batch, change: Change) -> None:
    """Nobody signs themselves up by an import, not even a moderator who is in the file."""
    impersonal = copy(change)
    impersonal.actor = None
    try:
        await series.check(batch, impersonal)
    except Banned as banned:
        if change.league.id:
            raise
        raise Refusal(str(banned)) from None  # its button for lifting the ban needs a league


def _moved(league: League, home: Home) -> Change:
    change = changes.begin(league, None)
    change.keep(home)
    return change


def ids_in(users: list[str]) -> dict[str, int]:
    return {user: int(found[1]) for user in users if (found := _ID.fullmatch(user))}


async def _people(guild: discord.Guild, **query: Any) -> list[discord.Member]:
    """Silence is refused, as it would make guests of members."""
    try:
        members = await guild.query_members(**query, limit=100, cache=False)
    except TimeoutError:
        raise Refusal(say("Discord did not say who is in this server. Try again in a minute.")) from None
    return [member for member in members if not member.bot]


async def present_among(guild: discord.Guild, wanted: Collection[int]) -> set[int]:
    """The accounts among these that are people in the server."""
    ordered, found = sorted(wanted), set[int]()
    for start in range(0, len(ordered), 100):
        found.update(member.id for member in await _people(guild, user_ids=ordered[start : start + 100]))
    return found


async def find_members(guild: discord.Guild, users: list[str]) -> dict[str, int]:
    """The members that a roster means, by ID, mention or user name."""
    ids = ids_in(users)
    here = await present_among(guild, {*ids.values()})
    found = {user: account for user, account in ids.items() if account in here}
    for user in [user for user in users if user not in ids][:MOST_SEARCHES]:
        handle = user.removeprefix("@").casefold()
        members = await _people(guild, query=handle) if handle else []
        found.update((user, member.id) for member in members if member.name.casefold() == handle)
    return found


async def erased_among(ctx: Context, entered: Mapping[int, Lots | None]) -> set[int]:
    """The accounts that a file may not bring back. Each is given with its entry's lots, if any."""
    gone = await retractions.erased(ctx.service.reader, entered)
    return {account for account in gone if not await _is_back(ctx, account, entered[account])}


async def alias_of(ctx: Context, account: int, series: str | None) -> str:
    """The one that their erasure gave them in that series, or would have."""
    secret = await retractions.secret_of(ctx.service.reader, retractions.of_account(account))
    return retractions.alias(secret, series)


async def _is_back(ctx: Context, account: int, lots: Lots | None) -> bool:
    """Since their erasure they have taken part in this server, or were given that very entry."""
    reader = ctx.service.reader
    if await accounts.has_taken_part(reader, account, ctx.guild.id):
        return True
    for league in await leagues.known_to(reader, account) if lots else ():
        entry = (await ctx.service.league(league)).entry_of(account)
        if entry and entry.lots == lots:
            return True
    return False
