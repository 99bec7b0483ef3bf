"""Finding the people that a file names: who is in the server, and who has been erased."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

import discord

from bot.interactions.context import Context
from core.errors import Refusal
from core.league.model import Lots
from storage import accounts, leagues, retractions

_ID = re.compile(r"(?:<@!?)?([0-9]{15,19})>?")
MOST_SEARCHES = 100  # each user name is a request to Discord


def ids_in(users: list[str]) -> dict[str, int]:
    return {user: int(found[1]) for user in users if (found := _ID.fullmatch(user))}


async def present(guild: discord.Guild, wanted: Collection[int]) -> set[int]:
    """Those of these accounts that are people in the server."""
    ordered, found = sorted(wanted), set[int]()
    for start in range(0, len(ordered), 100):
        try:
            members = await guild.query_members(user_ids=ordered[start : start + 100], limit=100, cache=False)
        except TimeoutError:
            raise Refusal("Discord did not say who is in this server. Try again in a minute.") from None
        found.update(member.id for member in members if not member.bot)
    return found


async def find(guild: discord.Guild, users: list[str]) -> dict[str, int]:
    """The members that a roster means, by ID, mention or user name."""
    ids = ids_in(users)
    here = await present(guild, {*ids.values()})
    found = {user: account for user, account in ids.items() if account in here}
    for user in [user for user in users if user not in ids][:MOST_SEARCHES]:
        handle = user.removeprefix("@").casefold()
        with suppress(TimeoutError):
            members = await guild.query_members(handle, limit=100, cache=False) if handle else []
            found.update((user, it.id) for it in members if it.name.casefold() == handle and not it.bot)
    return found


async def erased(ctx: Context, entered: Mapping[int, Lots | None]) -> set[int]:
    """Those of these accounts that a file may not bring back. Each comes with its entry's lots, if any."""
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
