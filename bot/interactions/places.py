"""Settings that name a role or a channel: which there are to choose from, and who may choose each."""

import re

import discord
from msgspec.structs import replace

from bot.delivery.permissions import HOW_TO_ADD_ME, is_hidden
from bot.interactions import powers
from bot.interactions.context import Context
from core.errors import Refusal
from core.language import Saying, say
from core.league.records import Home
from core.league.settings import kinds
from core.league.settings.catalogue import SETTINGS
from core.league.settings.setting import Setting
from core.typed import folded, quoted
from storage import leagues

Place = discord.Role | discord.abc.GuildChannel
NOUNS = {
    kinds.ROLE: Saying("This server has no role called {text}."),
    kinds.CHANNEL: Saying("This server has no text channel called {text}."),
    kinds.CHANNEL_OR_FORUM: Saying("This server has no text channel or forum called {text}."),
}


def on_offer(ctx: Context, setting: Setting) -> list[Place]:
    if setting.kind is kinds.ROLE:
        return [role for role in ctx.guild.roles if not role.is_default()]
    return [channel for channel in _channels(ctx, setting) if ctx.sees(channel.id) and not is_hidden(channel)]


def _channels(ctx: Context, setting: Setting) -> list[discord.abc.GuildChannel]:
    forums = ctx.guild.forums if setting.kind is kinds.CHANNEL_OR_FORUM else []
    return [*ctx.guild.text_channels, *forums]


async def vetted(ctx: Context, setting: Setting, text: str) -> str:
    """The ID of the place that the text names, or off."""
    wanted = re.sub(r"^<(?:@&|#)(\d+)>$|^[@#]", lambda found: found[1] or "", folded(text))
    fitting = [role for role in on_offer(ctx, setting) if wanted in (str(role.id), folded(role.name))]
    if not fitting and wanted in ("off", "none"):
        return "off"
    if not fitting and setting.kind is not kinds.ROLE:
        _explain_if_hidden(ctx, setting, wanted, text)
    if len(fitting) != 1:
        problem = Saying("This server has more than one called {text}.") if fitting else NOUNS[setting.kind]
        raise Refusal(" ".join([problem(text=quoted(text)), say("Pick one from the list.")]))
    await _require_own_power(ctx, setting, fitting[0])
    return str(fitting[0].id)


def _explain_if_hidden(ctx: Context, setting: Setting, wanted: str, text: str) -> None:
    """A mention names the channel. A typed name may be that of any which is hidden from the bot."""
    hidden = {str(channel.id): channel for channel in _channels(ctx, setting) if is_hidden(channel)}
    powers.require_visible(hidden.get(wanted))
    if hidden and not text.startswith("<"):
        hidden_one = say("I cannot see a channel called {text}. Is it private?", text=quoted(text))
        raise Refusal(" ".join([hidden_one, HOW_TO_ADD_ME(), say("Then pick it from the list.")]))


async def _require_own_power(ctx: Context, setting: Setting, place: Place) -> None:
    if not isinstance(place, discord.Role):
        powers.require_posting(ctx.user, place)
        return
    hands_out = setting.name == "player_role"
    listings = await leagues.listings(ctx.service.reader, ctx.guild.id)
    homes = [
        listing.home for listing in listings if hands_out or not listing.ended
    ]  # an ended league keeps its moderators
    if any(place.id == (home.moderator_role if hands_out else home.player_role) for home in homes):
        raise Refusal(
            say(
                "That would make every player a moderator, here or in another league. "
                "Use two different roles."
            )
        )
    (powers.require_giving if hands_out else powers.require_pinging)(ctx.user, place)


async def copied(ctx: Context, earlier: Home, home: Home) -> tuple[Home, list[str]]:
    """Copy the earlier league's places that this member could set, and say why not the others."""
    left_out = []
    for setting in SETTINGS.values():
        if setting.kind in NOUNS and setting.name != "channel" and (place := getattr(earlier, setting.name)):
            try:
                powers.require_visible(ctx.guild.get_channel(place))
                if place not in (role.id for role in on_offer(ctx, setting)):
                    raise Refusal(say("It is gone, or hidden from you."))
                await vetted(ctx, setting, str(place))
                home = replace(home, **{setting.name: place})
            except Refusal as refusal:
                left_out.append(say("{setting} is not copied.", setting=setting.name) + f" {refusal}")
    return home, left_out


def caution(ctx: Context) -> str:
    """Warn if players can see the moderator channel that has just been set."""
    home = ctx.league.home
    channel = ctx.guild.get_channel(home.moderator_channel or 0)
    if channel and (
        channel.id == home.channel or channel.permissions_for(ctx.guild.default_role).view_channel
    ):
        return "\n⚠️ " + say(
            "Players can see {channel}, and so would see drafts and disputes. "
            "Pick a private channel, and add me to it.",
            channel=channel.mention,
        )
    return ""
