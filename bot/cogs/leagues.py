"""/league: creating a league, its settings, and its end."""

import re
from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.cogs.choosing import choose_league, new_home
from bot.cogs.declare import LEAGUE, command
from bot.cogs.options import RoundNumber
from bot.components import configuring, cutting, moderating
from bot.render import leagues as cards
from bot.render.message import Button, Message, Style, action
from bot.render.text import escape, prose
from bot.visit import Visit
from core import limits
from core.errors import Refusal
from core.league import setting_values
from core.league.change import Change
from core.league.presets import PRESETS
from core.league.rules import lifecycle
from core.league.setting_table import find_setting
from core.league.settings import LeagueFormat, Settings
from core.numbers import counted
from core.pairing import crowding
from core.typed import folded, quoted
from storage import leagues


@command(LEAGUE, in_league=False)
async def create(
    visit: Visit,
    name: str,
    format: Literal["swiss", "round-robin", "double-round-robin"] | None = None,
    preset: Literal["chess", "magic", "pokemon", "football"] | None = None,
    rounds: RoundNumber | None = None,
    like: str | None = None,
    invite: bool = False,
) -> Message:
    """Start a league in this channel and post its sign-up card

    Args:
        name: What the league is called
        format: Swiss if left out
        preset: Sets points, colours, match length and tie-breaks for that game
        rounds: How many rounds; left out, it fits the size of the field
        like: An earlier league whose settings to start from
        invite: Ping that league's players to join this one
    """
    home, settings = new_home(visit, name), Settings()
    earlier = await visit.service.league(await choose_league(visit, like)) if like else None
    if earlier:
        home = replace(earlier.home, name=home.name, channel=home.channel)
        settings = replace(earlier.settings, sign_ups=True, check_in=False)
    elif invite:
        raise Refusal("Pick the league whose players to invite in the like option.")
    if format:
        settings = replace(settings, format=LeagueFormat(format))
    kept_rounds = None if settings.format.cycles else settings.rounds
    settings = replace(settings, rounds=rounds or kept_rounds, **PRESETS.get(preset or "", {}))

    def found(change: Change) -> None:
        lifecycle.create(change, settings)
        if earlier and invite:
            lifecycle.invite(change, earlier)

    visit.league = await visit.service.create(home, visit.member, found)
    visit.require_moderator()
    crowded = rounds and crowding(None, rounds)
    return Message(
        f"**{escape(home.name)}** is open for sign-ups in <#{home.channel}>.\n"
        "`/league set` changes its rules, and `/round pair` drafts round 1 when everyone is in."
        + (f"\n⚠️ {prose(crowded)}" if crowded else "")
    )


@command(LEAGUE)
async def set_(visit: Visit, setting: str, value: str) -> Message:
    """Change one of the league's settings

    Args:
        setting: Which setting
        value: Its new value
    """
    found = find_setting(setting)
    if found.kind is setting_values.ROLE:
        value = _find_id(value, [role for role in visit.guild.roles if not role.is_default()], "role")
    elif found.kind is setting_values.CHANNEL:
        value = _find_id(value, visit.guild.text_channels, "text channel")
    return await configuring.set_or_ask(visit, found, value)


def _find_id(text: str, known: Sequence[discord.Role | discord.TextChannel], what: str) -> str:
    wanted = re.sub(r"^<(?:@&|#)(\d+)>$|^[@#]", lambda found: found[1] or "", folded(text))
    fitting = [it for it in known if wanted in (str(it.id), folded(it.name))]
    if len(fitting) == 1:
        return str(fitting[0].id)
    if not fitting and wanted in ("off", "none"):
        return "off"
    problem = "more than one" if fitting else "no"
    raise Refusal(f"This server has {problem} {what} called {quoted(text)}. Pick one from the list.")


@command(LEAGUE, in_league=False)
async def list_(visit: Visit) -> Message:
    """List this server's leagues"""
    return cards.listing(await leagues.listings(visit.service.reader, visit.guild.id))


@command(LEAGUE)
async def cut(visit: Visit, size: app_commands.Range[int, 2, limits.PLAYERS]) -> Message:
    """Seed a knockout from the final table

    Args:
        size: How many players go through; the top seeds get any byes
    """
    return await cutting.cut_or_ask(visit, size, [])


@command(LEAGUE)
async def end(visit: Visit) -> Message:
    """End the league and post its final standings"""
    waiting = visit.league.open_games()
    if not waiting or visit.league.ended:
        return await moderating.end(visit)
    return Message(
        f"{counted(len(waiting), 'game')} would stay without a result. `/mod queue` lets you rule first.",
        rows=[[Button("End it anyway", action("end", visit.league.id), Style.danger)]],
    )
