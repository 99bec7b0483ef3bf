"""A command that fails before its handler runs still gets an answer."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.interactions.context import Answer, Context, Interaction
from core.errors import Refusal

if TYPE_CHECKING:
    from bot.app import Roundkeeper  # noqa: F401 (named in a string)


class Tree(app_commands.CommandTree["Roundkeeper"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        async def explain() -> Answer:
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(
                    "I could not use one of those options: a member must be in this server. "
                    "Nothing was changed; pick it from the list and try again."
                )
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Reload Discord, and try again.")
            raise error

        await Context(interaction).serve(explain)
