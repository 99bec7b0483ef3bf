"""A simulated server: its members and its channels."""

from collections.abc import Sequence
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle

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
        return await who.slash(self.channel, command, **self._as_typed(command, options))

    def _as_typed(self, command: str, options: dict[str, Any]) -> dict[str, Any]:
        """Discord sends a number that is typed into a text option as text."""
        texts = {
            option.name
            for known in self.env.bot.tree.walk_commands()  # type: ignore[attr-defined]
            if known.qualified_name == command
            for option in known.parameters
            if option.type is discord.AppCommandOptionType.string
        }
        return {name: str(value) if name in texts else value for name, value in options.items()}

    async def mod(self, command: str, /, **options: Any) -> InteractionResult:
        return await self.run(self.moderator, command, **options)

    def places(self) -> list[ChannelHandle]:
        return [self.channel, *self.channel.threads]

    def messages(self) -> list[discord.Message]:
        """Everything public in the channel and its threads, oldest first."""
        found = [
            message
            for place in self.places()
            for message in place.history()
            if not message.flags.ephemeral and not message.is_system()
        ]
        return sorted(found, key=lambda message: message.id)

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)

    async def give_role(self, role: RoleHandle, member: MemberActor | None = None) -> None:
        """Without a member, the bot gets the role."""
        backend = self.env.backend
        backend.add_member_role(self.guild.id, (member or backend.bot_user).id, role.id)
        await self.env.settle()

    def is_archived(self, thread: ChannelHandle) -> bool:
        state = self.env.backend.get_channel(thread.id).thread_metadata
        return bool(state and state.archived)

    def card_for(self, who: MemberActor, does: str, **arguments: object) -> discord.Message:
        """The latest public message that mentions them and has a control which does that."""
        fitting = (
            message
            for message in reversed(self.messages())
            if who.mention in message.content and find(message, does, **arguments)
        )
        if (card := next(fitting, None)) is None:
            raise LookupError(f"No card offers {who.name} {does} {arguments}.")
        return card

    async def use(
        self, who: MemberActor, does: str, on: discord.Message | None = None, /, **arguments: object
    ) -> InteractionResult:
        """Use the control on that message, or else on the latest public card that asks them."""
        message = on or self.card_for(who, does, **arguments)
        if (control := find(message, does, **arguments)) is None:
            offered = [(offer.does, offer.arguments) for offer in controls(message)]
            raise LookupError(f"Nothing does {does} {arguments} on {message.content!r}, which has {offered}.")
        return await control.use(who)
