"""/league set."""

import re
from collections.abc import Sequence

import discord
from discord.ext import commands

from bot.cogs.settings import buttons
from bot.cogs.settings.options import SettingName, SettingValue
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal
from core.league.settings import kinds
from core.league.settings.catalogue import find_setting
from core.typed import folded, quoted


def _find_id(text: str, known: Sequence[discord.Role | discord.abc.GuildChannel], what: str) -> str:
    wanted = re.sub(r"^<(?:@&|#)(\d+)>$|^[@#]", lambda found: found[1] or "", folded(text))
    fitting = [it for it in known if wanted in (str(it.id), folded(it.name))]
    if len(fitting) == 1:
        return str(fitting[0].id)
    if not fitting and wanted in ("off", "none"):
        return "off"
    problem = "more than one" if fitting else "no"
    raise Refusal(f"This server has {problem} {what} called {quoted(text)}. Pick one from the list.")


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
        if found.kind is kinds.ROLE:
            value = _find_id(value, [role for role in ctx.guild.roles if not role.is_default()], "role")
        elif found.kind is kinds.CHANNEL:
            value = _find_id(value, ctx.guild.text_channels, "text channel")
        elif found.kind is kinds.CHANNEL_OR_FORUM:
            value = _find_id(value, [*ctx.guild.text_channels, *ctx.guild.forums], "text channel or forum")
        return await buttons.set_or_ask(ctx, found, value)
