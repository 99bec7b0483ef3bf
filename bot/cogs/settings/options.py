"""What /league set suggests."""

from discord import app_commands

from bot.interactions.context import Context
from bot.interactions.options import Choices, Suggesting, Zones, containing
from core.league.settings import kinds
from core.league.settings.catalogue import SETTINGS, find_setting


class _Settings(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return containing(typed, [(f"{name}: {setting.help}", name) for name, setting in SETTINGS.items()])


class _Values(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        kind = find_setting(ctx.interaction.namespace.setting or "").kind
        if kind is kinds.ZONE:
            return await Zones().suggest(ctx, typed)
        choices = [(value, value) for value in kind.suggestions]
        if kind is kinds.ROLE:
            choices += [(f"@{role.name}", role.mention) for role in ctx.guild.roles if not role.is_default()]
        if kind in (kinds.CHANNEL, kinds.CHANNEL_OR_FORUM):
            choices += [(f"#{channel.name}", channel.mention) for channel in ctx.guild.text_channels]
        if kind is kinds.CHANNEL_OR_FORUM:
            choices += [(f"#{channel.name}", channel.mention) for channel in ctx.guild.forums]
        return containing(typed, choices)


SettingName = app_commands.Transform[str, _Settings]
SettingValue = app_commands.Transform[str, _Values]
