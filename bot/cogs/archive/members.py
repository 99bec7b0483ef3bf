"""Finding the Discord users that a roster names."""

import re
from contextlib import suppress

import discord

_ID = re.compile(r"(?:<@!?)?([0-9]{15,19})>?")
MOST_SEARCHES = 100  # each user name is a request to Discord


async def find(guild: discord.Guild, users: list[str]) -> dict[str, int]:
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
