"""A simulated server with the real bot in it. Every use of simcord's internals is in this module."""

import shutil
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle, intents
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http import router
from simcord.http.routes import channels, messages

from bot.app import Roundkeeper, create_bot
from bot.config import Config
from bot.delivery.permissions import INVITED
from bot.demo.controls import controls, find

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

    @asynccontextmanager
    async def out_of_reach(self, unavailable: bool) -> AsyncIterator[None]:
        """The server is down, or else the bot is removed from it and then invited again."""
        backend = self.env.backend
        guild = backend.guilds.pop(self.guild.id)
        backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": unavailable})
        await self.env.settle()
        yield
        backend.guilds[guild.id] = guild
        payload = serializers.guild_create_payload(backend, guild)
        backend.emit("GUILD_CREATE", {**payload, "unavailable": False if unavailable else None})
        await self.env.settle()

    async def give_role(self, role: RoleHandle, member: MemberActor | None = None) -> None:
        """To the bot, if to no member."""
        backend = self.env.backend
        backend.add_member_role(self.guild.id, (member or backend.bot_user).id, role.id)
        await self.env.settle()

    async def edit_role(self, role: RoleHandle, **changes: object) -> None:
        self.env.backend.edit_role(self.guild.id, role.id, changes)
        await self.env.settle()

    async def edit_thread(self, thread: ChannelHandle, **changes: bool) -> None:
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=changes)
        await self.env.settle()

    def is_archived(self, thread: ChannelHandle) -> bool:
        state = self.env.backend.get_channel(thread.id).thread_metadata
        return bool(state and state.archived)

    async def delete_channel(self, channel: ChannelHandle | discord.Thread) -> None:
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    def delete(self, message: discord.Message) -> None:
        self.env.backend.delete_message(message.channel.id, message.id)

    def roles_of(self, member: MemberActor) -> list[int]:
        return list(self.env.backend.get_member(self.guild.id, member.id).role_ids)

    def pinged(self, message: discord.Message) -> list[int]:
        """Whom it notifies. A silent message mentions people without that."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        return [] if message.flags.suppress_notifications else list(stored.ping_user_ids)

    def card_for(self, who: MemberActor, does: str, **arguments: object) -> discord.Message:
        """The latest public message that mentions them and has a control which does that."""
        fitting = (
            it
            for it in reversed(self.messages())
            if who.mention in it.content and find(it, does, **arguments)
        )
        if (card := next(fitting, None)) is None:
            raise LookupError(f"No card offers {who.name} {does} {arguments}.")
        return card

    async def use(
        self, who: MemberActor, does: str, on: discord.Message | None = None, /, **arguments: object
    ) -> InteractionResult:
        """On that message, or else on the latest public card that asks them."""
        message = on or self.card_for(who, does, **arguments)
        if (control := find(message, does, **arguments)) is None:
            offered = [(it.does, it.arguments) for it in controls(message)]
            raise LookupError(f"Nothing does {does} {arguments} on {message.content!r}, which has {offered}.")
        return await control.use(who)


def labels(message: discord.Message) -> list[str]:
    items = (item for row in message.components for item in getattr(row, "children", ()))
    return [item.label for item in items if isinstance(item, discord.Button) and item.label]


class Simulation:
    def __init__(self, env: simcord.Env, config: Config) -> None:
        self.env = env
        self.config = config
        self.blocked_words: list[str] = []  # by AutoMod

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

    async def dispatch(self, event: str) -> None:
        """One that discord.py raises by itself, such as "disconnect"."""
        with self.env._bot_scope():
            self.bot.dispatch(event)
        await self.env.settle()

    def snapshot(self, folder: Path) -> Config:
        """The database as a crash would leave it now. Make it the `config`, and restart."""
        database = self.config.database
        for file in (database, database.with_name(f"{database.name}-wal")):
            shutil.copy(file, folder)
        return Config(database=folder / database.name)

    async def together(self, *actions: Callable[[], Awaitable[InteractionResult]]) -> list[InteractionResult]:
        """Fire the actions without letting the bot finish one before the next."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action() for action in actions]
        await self.env.settle()
        return results

    def take_errors(self) -> list[BaseException]:
        """Those that reached discord.py's handlers. Any that are left fail the simulation at its end."""
        taken = self.env.errors
        self.env._errors.clear()
        return taken

    def unanswered(self) -> list[object]:
        return [it for it in self.env.backend.interactions.values() if not it.responded or it.loading]


def _posting(ctx: router.RequestContext) -> Any:
    """Embeds and files need their permissions, and a new message reopens its thread."""
    channel = ctx.backend.get_channel(ctx.int_arg("channel_id"))
    if channel.guild_id:
        used = {"embed_links": ctx.body().get("embeds"), "attach_files": ctx.files}
        ctx.require_channel_permissions(channel.id, *filter(used.get, used))
    if channel.thread_metadata and channel.thread_metadata.archived:
        _set_archived(ctx, False)
    return messages.send_message(ctx)


def _editing(ctx: router.RequestContext) -> Any:
    state = ctx.backend.get_channel(ctx.int_arg("channel_id")).thread_metadata
    if state and state.archived:
        raise BackendError(400, 50083, "Thread is archived")
    return messages.edit_message(ctx)


def _pinning(pinned: bool, ctx: router.RequestContext) -> None:
    channel = ctx.require_channel_permissions(ctx.int_arg("channel_id"), "pin_messages")
    ctx.require_message(channel.id, ctx.int_arg("message_id"))
    ctx.backend.set_pinned(channel.id, ctx.int_arg("message_id"), pinned)


def _archiving(ctx: router.RequestContext) -> Any:
    """The bot changes nothing else of a channel."""
    return _set_archived(ctx, ctx.fields("archived")["archived"])


def _set_archived(ctx: router.RequestContext, archived: bool) -> Any:
    """A thread's creator needs no permission, unless it is locked."""
    thread = ctx.require_channel_permissions(ctx.int_arg("channel_id"))
    if thread.thread_metadata and thread.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
    ctx.backend.edit_channel(thread.id, {}, thread_metadata={"archived": archived})
    return serializers.channel_payload(ctx.backend, thread)


@contextmanager
def _closer_to_discord(simulation: Simulation) -> Iterator[None]:
    """What Discord's docs say, where simcord does otherwise."""
    better: dict[router.Handler, router.Handler] = {
        messages.send_message: _posting,
        messages.edit_message: _editing,
        channels.edit_channel: _archiving,
        messages.pin_message: partial(_pinning, True),
        messages.unpin_message: partial(_pinning, False),
    }
    required_intent = intents.required_intent

    def moderated(handler: router.Handler, ctx: router.RequestContext) -> Any:
        if "channel_id" in ctx.args and any(word in str(ctx.json) for word in simulation.blocked_words):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")
        return better.get(handler, handler)(ctx)

    def intent_for(event: str, payload: Mapping[str, Any]) -> str | None:
        """A bot always hears of changes to itself."""
        own = (
            event == "GUILD_MEMBER_UPDATE"
            and int(payload["user"]["id"]) == simulation.env.backend.bot_user.id
        )
        return None if own else required_intent(event, payload)

    routes = {
        method: [(path, partial(moderated, handler)) for path, handler in found]
        for method, found in router._ROUTES.items()
    }
    with patch.dict(router._ROUTES, routes), patch.object(intents, "required_intent", intent_for):
        yield


@asynccontextmanager
async def simulate(config: Config) -> AsyncIterator[Simulation]:
    # simcord waits this long for the bot to go idle, which has to cover pairing on a slow machine.
    env = simcord.Env(create_bot(config), settle_timeout=25)
    simulation = Simulation(env, config)
    env.backend.bot_user.name = "Roundkeeper"
    await env.start()
    try:
        with _closer_to_discord(simulation):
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
