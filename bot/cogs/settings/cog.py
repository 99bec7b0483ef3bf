"""/league set."""

from discord.ext import commands

from bot.cogs.settings import buttons
from bot.cogs.settings.options import SettingName, SettingValue
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message
from core.league.settings.catalogue import find_setting


class Settings(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def set_(self, ctx: Context, setting: SettingName, value: SettingValue) -> Message:
        """Change one of the league's settings

        Args:
            setting: Which setting
            value: Its new value
        """
        found = find_setting(setting)
        return await buttons.set_or_ask(ctx, found, value)
