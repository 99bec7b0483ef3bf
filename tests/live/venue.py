"""A channel to try things in, which is left as it was found."""

import secrets
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from bot.delivery import threads
from bot.render import payloads


class InProcess:
    """Draws a picture where the bot would use its worker."""

    async def run(self, draw, picture):
        return draw(picture)


class Venue:
    def __init__(self, client, channel):
        self.client = client
        self.channel = channel
        self._litter = []

    async def post(self, message, place=None):
        """As the bot would, but silent, so that even a mention notifies nobody."""

        async def send(whole):
            assert whole, "Discord refused the picture, or it could not be drawn"
            sent = await (place or self.channel).send(**payloads.for_sending(replace(whole, silent=True)))
            self._litter.append(sent)
            return sent

        return await payloads.with_picture(InProcess(), message, send, without=None)

    async def tidy(self):
        while self._litter:
            with suppress(discord.NotFound):
                await self._litter.pop().delete()

    @asynccontextmanager
    async def thread(self):
        """Deleting one takes Manage Threads, so it is only emptied and archived."""
        name = f"Roundkeeper test {secrets.token_hex(3)}"
        thread = await threads.create(self.channel, name)
        try:
            yield thread
        finally:
            await thread.edit(archived=False)
            # Discord says in the channel that a thread was started.
            self._litter += [
                line
                async for line in self.channel.history(limit=100)
                if line.type is discord.MessageType.thread_created and line.author == self.client.user
                if line.id == thread.id or line.content == name
            ]
            await self.tidy()
            await thread.edit(archived=True)


@asynccontextmanager
async def visit(token, channel_id):
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        # Fetched through its server, a channel can say what the bot may do in it.
        server = await client.fetch_guild((await client.fetch_channel(channel_id)).guild.id)
        channel = await server.fetch_channel(channel_id)
        assert isinstance(channel, discord.TextChannel), "Give the ID of a text channel."
        yield Venue(client, channel)
