"""/league cut."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs.knockout import buttons
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message
from core import limits


class Knockout(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def cut(
        self,
        ctx: Context,
        size: app_commands.Range[int, 2, limits.PLAYERS],
        elimination: Literal["single", "double"] | None = None,
        third_place: bool | None = None,
    ) -> Message:
        """Seed a knockout from the final table

        Args:
            size: How many players go through; the top seeds get any byes
            elimination: Out after one loss, or two; as the league's settings have it if left out
            third_place: The losing semi-finalists play for third place
        """
        double = None if elimination is None else elimination == "double"
        return await buttons.cut_or_ask(ctx, buttons.Asked(size, (), double, third_place))
