"""Making a slash command of a Cog's method that takes a Context and returns the answer.

The docstring's first line describes the command, and its Args the options.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from enum import Enum, auto
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.interactions import options
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league, league_in_channel
from bot.interactions.client import Client
from bot.interactions.context import Answer, Context, Interaction
from bot.turns import Asker, asker
from core.errors import Refusal
from core.language import say

Handler = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]

_LEAGUE_OPTION = inspect.Parameter(
    "league", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=options.LeagueName | None
)


class Scope(Enum):
    """Which league a command is about."""

    LEAGUE = auto()  # the one that is meant; the command gains a `league` option
    OWN = auto()  # the same, but one that they play in goes before this channel's
    CHANNEL = auto()  # the one running in this channel, if there is one
    NONE = auto()


AT_ONCE = 8  # interactions that start in one turn of the event loop


def command(
    access: Access, scope: Scope = Scope.LEAGUE, opens_form: bool = False
) -> Callable[[Handler], Command]:
    names_a_league = scope in (Scope.LEAGUE, Scope.OWN)

    def declare(handler: Handler) -> Command:
        @wraps(handler)
        async def callback(
            cog: Cog, interaction: Interaction, league: object = None, **values: object
        ) -> None:
            ctx = Context(interaction)
            ctx.joining = access is Access.NEWCOMER

            async def handle() -> Answer:
                if names_a_league:
                    named = await options.meant(ctx, league)
                    await ctx.enter(await choose_league(ctx, named, own_first=scope is Scope.OWN))
                elif scope is Scope.CHANNEL and (here := await league_in_channel(ctx)):
                    await ctx.enter(here)
                access.check(ctx)
                meant = {name: await options.meant(ctx, value) for name, value in values.items()}
                return await handler(cog, ctx, **meant)

            await ctx.serve(handle, opens_form)

        parameters = list(inspect.signature(handler).parameters.values())
        if names_a_league:
            parameters.append(_LEAGUE_OPTION)
        callback.__dict__["__signature__"] = inspect.Signature(parameters)
        options.describe_shared(callback, [parameter.name for parameter in parameters], handler.__doc__ or "")
        return app_commands.command(
            name=handler.__name__.rstrip("_"), extras={"access": access, "handler": handler}
        )(callback)

    return declare


def listed_for_moderators(command: Command) -> bool:
    """The help and the manual keep a group's commands together."""
    return _any_for_moderators(command.parent.commands if command.parent else [command])


def _any_for_moderators(commands: Iterable[Command | app_commands.Group]) -> bool:
    return any(command.extras["access"] is Access.MODERATOR for command in commands)


def hide_moderator_groups(tree: app_commands.CommandTree[Any]) -> None:
    """Hide them from members without Manage Server.

    An admin can show them to a role again, under Integrations.
    """
    for group in tree.get_commands():
        if isinstance(group, app_commands.Group) and _any_for_moderators(group.commands):
            group.default_permissions = discord.Permissions(manage_guild=True)


class Tree(app_commands.CommandTree[Client]):
    """It runs before a command's handler. A command that fails there still gets an answer."""

    def __init__(self, client: Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._door = asyncio.Semaphore(AT_ONCE)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Note who is asking, and let a crowd in a few at a time, so that it does not stall the loop."""
        asker.set(Asker(interaction.guild_id, interaction.user.id))
        async with self._door:
            await asyncio.sleep(0)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        async def explain() -> Answer:
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(
                    say(
                        "I could not use one of those options: a member must be in this server. "
                        "Nothing was changed; pick it from the list and try again."
                    )
                )
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal(say("That command has changed. Reload Discord, and try again."))
            raise error

        await Context(interaction).serve(explain)
