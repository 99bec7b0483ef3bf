"""Making a slash command of a function that takes a Visit and returns the answer.

The docstring's first line describes the command, and its Args the options.
"""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from discord import app_commands

from bot.cogs import options
from bot.cogs.choosing import choose_league
from bot.visit import Answer, Interaction, Visit

Handler = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]

# No default_permissions: they would hide these from a league's moderator role. The check is in code.
LEAGUE = app_commands.Group(name="league", description="Create and set up leagues")
ROUND = app_commands.Group(name="round", description="Pair and publish rounds")
MOD = app_commands.Group(name="mod", description="Rule on games and look after players")
CALC = app_commands.Group(name="calc", description="Work out tie-breaks without a league")
COMMANDS: list[Command | app_commands.Group] = [LEAGUE, ROUND, MOD, CALC]
_LEAGUE_OPTION = inspect.Parameter(
    "league", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=str | None
)


def command(
    group: app_commands.Group | None = None, *, in_league: bool = True, opens_form: bool = False
) -> Callable[[Handler], Command]:
    """A command `in_league` gains the `league` option and, in a group, is for that league's moderators."""

    def declare(handler: Handler) -> Command:
        @wraps(handler)
        async def callback(interaction: Interaction, league: str | None = None, **values: object) -> None:
            visit = Visit(interaction)

            async def handle() -> Answer:
                if in_league:
                    await visit.enter(await choose_league(visit, league))
                    if group:
                        visit.require_moderator()
                return await handler(visit, **values)

            await visit.serve(handle, opens_form)

        parameters = list(inspect.signature(handler).parameters.values())
        if in_league:
            parameters.append(_LEAGUE_OPTION)
        callback.__dict__["__signature__"] = inspect.Signature(parameters)
        options.describe_shared(callback, [it.name for it in parameters], handler.__doc__ or "")
        made: Command = app_commands.command(name=handler.__name__.rstrip("_"))(callback)
        made.extras["moderators"] = group in (LEAGUE, ROUND, MOD)
        if group:
            group.add_command(made)
        else:
            COMMANDS.append(made)
        return made

    return declare
