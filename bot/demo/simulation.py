"""A simulated server with the real bot in it. Every use of simcord's internals is in this module."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle

from bot.app import Roundkeeper, create_bot
from bot.config import Config
from bot.delivery.permissions import INVITED

_MEMBERS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    use_application_commands=True,
)


class Server:
    """A guild with a #league channel and a moderator, in which the bot has only what its invite asks for."""

    def __init__(self, env: simcord.Env, name: str = "Games Club") -> None:
        self.env = env
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("league")
        self.members: dict[str, MemberActor] = {}
        # Members get their permissions from a role, as those of @everyone would reach the bot too.
        self._everyone = self.guild.create_role("Members", permissions=_MEMBERS)
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.moderator = self.member("Morgan", roles=[admins])

    def member(self, name: str, roles: Sequence[RoleHandle] = ()) -> MemberActor:
        if name not in self.members:
            self.members[name] = self.guild.add_member(
                self.env.create_user(name), roles=[self._everyone, *roles]
            )
        return self.members[name]

    async def grant_bot(self, permissions: discord.Permissions = INVITED) -> None:
        """Make these the bot's only permissions, leaving members theirs."""
        backend = self.env.backend
        roles = backend.get_guild(self.guild.id).roles
        roles[self.guild.id].permissions = 0
        for role in backend.get_member(self.guild.id, backend.bot_user.id).role_ids:
            roles[role].permissions = permissions.value
            roles[role].position = len(roles) + 10
        for role in roles:
            backend.edit_role(self.guild.id, role, {})
        await self.env.settle()

    async def run(self, who: MemberActor, command: str, /, **options: Any) -> InteractionResult:
        return await who.slash(self.channel, command, **options)

    async def mod(self, command: str, /, **options: Any) -> InteractionResult:
        return await self.run(self.moderator, command, **options)

    def places(self) -> list[ChannelHandle]:
        return [self.channel, *self.channel.threads]

    def messages(self) -> list[discord.Message]:
        """Everything public in the channel and its threads, oldest first."""
        found = [
            it
            for place in self.places()
            for it in place.history()
            if not it.flags.ephemeral and not it.is_system()
        ]
        return sorted(found, key=lambda message: message.id)

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)

    async def remove_bot(self) -> None:
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    def delete(self, message: discord.Message) -> None:
        self.env.backend.delete_message(message.channel.id, message.id)

    def roles_of(self, member: MemberActor) -> list[int]:
        return list(self.env.backend.get_member(self.guild.id, member.id).role_ids)

    def pinged(self, message: discord.Message) -> list[int]:
        """Whom it notifies. A silent message mentions people without that."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        return [] if message.flags.suppress_notifications else list(stored.ping_user_ids)

    def card_for(self, who: MemberActor, label: str) -> discord.Message:
        """The latest public message that mentions them and has that button."""
        fitting = (
            it for it in reversed(self.messages()) if who.mention in it.content and label in labels(it)
        )
        return next(fitting)


def labels(message: discord.Message) -> list[str]:
    items = (item for row in message.components for item in getattr(row, "children", ()))
    return [item.label for item in items if isinstance(item, discord.Button) and item.label]


class Simulation:
    def __init__(self, env: simcord.Env, config: Config) -> None:
        self.env = env
        self.config = config

    @property
    def bot(self) -> Roundkeeper:
        assert isinstance(self.env.bot, Roundkeeper)
        return self.env.bot

    async def server(self, name: str = "Games Club") -> Server:
        server = Server(self.env, name)
        await server.grant_bot()
        return server

    async def stop(self) -> None:
        with self.env._bot_scope():  # where it reads the simulated clock
            await self.bot.close()

    async def restart(self, after: float = 0) -> None:
        """Stop the bot, let that many seconds pass, and start a new one on the same database."""
        await self.stop()
        await self.env.advance_time(after)
        await self.env.restart_bot(create_bot(self.config))

    async def together(self, *actions: Callable[[], Awaitable[InteractionResult]]) -> list[InteractionResult]:
        """Fire the actions without letting the bot finish one before the next."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action() for action in actions]
        await self.env.settle()
        return results

    def unanswered(self) -> list[object]:
        return [it for it in self.env.backend.interactions.values() if not it.responded or it.loading]


@asynccontextmanager
async def simulate(config: Config) -> AsyncIterator[Simulation]:
    # simcord waits this long for the bot to go idle, which has to cover pairing on a slow machine.
    env = simcord.Env(create_bot(config), settle_timeout=25)
    simulation = Simulation(env, config)
    env.backend.bot_user.name = "Roundkeeper"
    await env.start()
    try:
        yield simulation
    finally:
        await simulation.stop()
        await env.shutdown()
    env.raise_errors()


@asynccontextmanager
async def throwaway_simulation() -> AsyncIterator[Simulation]:
    with TemporaryDirectory() as folder:
        async with simulate(Config(database=Path(folder, "demo.db"))) as simulation:
            yield simulation
