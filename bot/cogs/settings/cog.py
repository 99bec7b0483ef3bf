"""/league set."""

from discord.ext import commands

from bot.cogs.settings import buttons
from bot.cogs.settings.options import SettingName, SettingValue
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal
from core.league.settings.catalogue import find_setting, section_of


class Settings(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def set_(
        self, ctx: Context, setting: SettingName | None = None, value: SettingValue | None = None
    ) -> Message:
        """Change one of the league's settings, or browse them all

        Args:
            setting: Which setting; type a word to search, or leave it out to see them in sections
            value: Its new value
        """
        found = find_setting(setting) if setting else None
        if found and value:
            return await buttons.change(ctx, {found.name: value})
        if value:
            raise Refusal("Say which setting that value is for.")
        return await buttons.section(ctx, section_of(found) if found else "")
