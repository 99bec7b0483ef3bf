"""Threads and the player role. A league works without either, so a refusal here blocks nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot import permissions
from bot.posting import Delivery, is_out_of_reach
from bot.render.text import accounts, clip
from storage.outbox import THREAD, Post

_TOO_MANY_THREADS = 160006


@contextmanager
def _if_allowed() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not is_out_of_reach(error) and error.code != _TOO_MANY_THREADS:
            raise


async def open_room(delivery: Delivery, game_id: int) -> None:
    league, guild = delivery.league, delivery.guild
    channel = guild.get_channel(league.home.channel)
    if (
        game_id not in league.undecided
        or league.ended
        or not league.settings.threads
        or await delivery.thread()
    ):
        return
    if not isinstance(channel, discord.TextChannel) or permissions.lacking(
        guild, channel.id, permissions.FOR_ROOMS
    ):
        return
    game = league.games[game_id]
    if not accounts(league, game.sides):
        return  # two guests
    with _if_allowed():
        # Public, since a moderator role cannot read private threads.
        thread = await channel.create_thread(
            name=clip(f"R{game.round}: {league.title(game)}", 100),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,  # a week
        )
        await delivery.mark(THREAD, Post(thread.id, 0, ""))
        for account in accounts(league, game.sides):
            with _if_allowed():
                await thread.add_user(discord.Object(account))


async def keep_role(client: discord.Client, delivery: Delivery, entry: int) -> None:
    league = delivery.league
    role, account = league.home.player_role, league.player(entry).account
    if not role or not account or permissions.role_problem(delivery.guild, role):
        return
    playing = league.entries[entry].active and not league.ended
    with _if_allowed():
        # Member.add_roles would need the member fetched first, as the bot keeps no member list.
        if playing:
            await client.http.add_role(league.home.server, account, role)
        else:
            await client.http.remove_role(league.home.server, account, role)
