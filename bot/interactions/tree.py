"""What comes before a command's handler. A command that fails there still gets an answer."""

import asyncio
from typing import Any

from discord import app_commands

from bot.interactions.client import Client
from bot.interactions.context import Answer, Context, Interaction
from bot.turns import Asker, asker
from core.errors import Refusal

AT_ONCE = 8  # interactions that start in one turn of the event loop


class Tree(app_commands.CommandTree[Client]):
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
                    "I could not use one of those options: a member must be in this server. "
                    "Nothing was changed; pick it from the list and try again."
                )
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Reload Discord, and try again.")
            raise error

        await Context(interaction).serve(explain)
