"""A game's thread. A league works without threads, so a refusal here blocks nothing."""

import discord

from bot.delivery import permissions
from bot.delivery.posting import Delivery, if_allowed
from bot.render.text import accounts, clip
from storage.outbox import THREAD, Post


async def open_thread(delivery: Delivery, game_id: int) -> None:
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
        guild, channel.id, permissions.FOR_THREADS
    ):
        return
    game = league.games[game_id]
    if not accounts(league, game.sides):
        return  # two guests
    with if_allowed():
        # Public, since a moderator role cannot read private threads.
        thread = await channel.create_thread(
            name=clip(f"R{game.round}: {league.title(game)}", 100),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,  # a week
        )
        await delivery.mark(THREAD, Post(thread.id, 0, ""))
        for account in accounts(league, game.sides):
            with if_allowed():
                await thread.add_user(discord.Object(account))
