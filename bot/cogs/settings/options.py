"""What /league set suggests."""

from discord import app_commands

from bot.interactions import places
from bot.interactions.context import Context
from bot.interactions.options import Choices, Suggesting, Typed, Zones, containing, meant
from bot.views.settings import tiebreak_names
from core.league.settings import kinds
from core.league.settings.catalogue import find_setting, search


class _Settings(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [(f"{it.name}: {it.help}", it.name) for it in search(typed.partition(":")[0])]


class _Values(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        setting = find_setting(await meant(ctx, Typed(ctx.interaction.namespace.setting or "", _Settings())))
        if setting.kind is kinds.ZONE:
            return await Zones().suggest(ctx, typed)
        choices = [(value, value) for value in setting.kind.suggestions]
        if setting.kind is kinds.TIEBREAKS:
            choices = [(", ".join(tiebreak_names(setting.kind.parse(it))) or it, it) for it, _ in choices]
        if setting.kind in places.NOUNS:
            sign = "@" if setting.kind is kinds.ROLE else "#"
            choices += [(sign + it.name, it.mention) for it in places.on_offer(ctx, setting)]
        return containing(typed, choices)


SettingName = app_commands.Transform[str, _Settings]
SettingValue = app_commands.Transform[str, _Values]
