"""What can befall a simulated server, and what the bot asked of it."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

import discord
from simcord import ChannelHandle, MemberActor, RoleHandle
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.delivery.permissions import INVITED
from bot.demo.server import Server

WITH_ROLES = INVITED | discord.Permissions(manage_roles=True)


class TroubledServer(Server):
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

    async def edit_role(self, role: RoleHandle, **changes: object) -> None:
        self.env.backend.edit_role(self.guild.id, role.id, changes)
        await self.env.settle()

    async def restrict(
        self, channel: ChannelHandle, whom: RoleHandle | MemberActor | None = None, **allowed: bool
    ) -> None:
        """Replace the channel's overwrite for them, or else for ordinary members."""
        allow, deny = discord.PermissionOverwrite(**allowed).pair()
        kind = OverwriteType.MEMBER if isinstance(whom, MemberActor) else OverwriteType.ROLE
        overwrite = Overwrite((whom or self._everyone).id, kind, allow.value, deny.value)
        self.env.backend.set_overwrite(channel.id, overwrite)
        await self.env.settle()

    async def show_bot(self, channel: ChannelHandle, visible: bool) -> None:
        """Let the bot see the channel, or hide it from the bot alone."""
        allow, deny = discord.PermissionOverwrite(view_channel=visible).pair()
        backend = self.env.backend
        backend.set_overwrite(
            channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allow.value, deny.value)
        )
        await self.env.settle()

    async def time_out(self, member: MemberActor, seconds: float) -> None:
        until = self.env.now() + timedelta(seconds=seconds)  # Discord's clock, whatever the machine's says
        self.env.backend.get_member(self.guild.id, member.id).timed_out_until = until.isoformat()

    async def edit_thread(self, thread: ChannelHandle, **changes: bool) -> None:
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=changes)
        await self.env.settle()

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


def without(permission):
    return discord.Permissions(INVITED.value & ~discord.Permissions(**{permission: True}).value)


async def trust_moderator(club):
    """With Manage Roles, and a role above all that there are so far."""
    role = club.guild.create_role("Trusted", permissions=discord.Permissions(manage_roles=True), position=500)
    await club.give_role(role, club.moderator)


def requests(sim, method, path):
    return [it for it in sim.env.http_requests if it.method == method and re.fullmatch(path, it.path)]
