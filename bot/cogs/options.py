"""Options that several commands share: their descriptions, and what autocomplete suggests."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice
from typing import Any

from discord import app_commands

from bot.cogs.choosing import choose_league, picked
from bot.render.match import own_title
from bot.render.text import clip
from bot.visit import Interaction, Visit
from core import limits
from core.errors import Refusal
from core.league import lookup, setting_values
from core.league.crosstable import start_order
from core.league.diary import describe, is_told
from core.league.rules.undo import standing_entries
from core.league.setting_table import SETTINGS, find_setting
from core.league.state import League
from core.times import suggest_zones
from core.typed import folded
from storage import leagues

RoundNumber = app_commands.Range[int, 1, limits.ROUNDS]
Rating = app_commands.Range[int, 0, limits.RATING]

Choices = Iterable[tuple[str, str | int]]  # what is shown, and what is sent
Source = Callable[[Visit], Awaitable[Choices]]


async def _league_of(visit: Visit) -> League:
    await visit.enter(await choose_league(visit, visit.interaction.namespace.league))
    return visit.league


async def _leagues(visit: Visit) -> Choices:
    listings = await leagues.listings(visit.service.reader, visit.guild.id)
    choices = []
    for it in sorted(listings, key=lambda it: (it.ended, -it.id)):
        where = "ended" if it.ended else f"#{visit.guild.get_channel(it.home.channel)}"
        choices.append((f"{it.home.name} ({where})", picked(it)))
    return choices


async def _players(visit: Visit) -> Choices:
    league = await _league_of(visit)
    numbers = {entry: f"#{number} " for number, entry in enumerate(start_order(league), 1)}
    return (
        (numbers.get(it, "") + league.name(it), lookup.picked(it)) for it in {**numbers, **league.entries}
    )


async def _players_or_bye(visit: Visit) -> Choices:
    return [("The bye", "bye"), *await _players(visit)]


async def _games(visit: Visit) -> Choices:
    league = await _league_of(visit)
    entry = visit.member.entry_in(league).id
    return ((own_title(league, game, entry), f"round {game.round}") for game in league.open_games_of(entry))


async def _zones(visit: Visit) -> Choices:
    typed = visit.interaction.namespace.timezone or visit.interaction.namespace.value or ""
    return [(zone.replace("_", " "), zone) for zone in await asyncio.to_thread(suggest_zones, typed)]


async def _log_entries(visit: Visit) -> Choices:
    await _league_of(visit)
    visit.require_moderator()
    log = await leagues.read_log(visit.service.reader, visit.league.id, latest=200)
    league = await visit.service.league(visit.league.id)
    return (
        (f"{it.number}: {describe(league, it)}", it.number)
        for it in reversed(standing_entries(log))
        if is_told(it)
    )


async def _settings(_visit: Visit) -> Choices:
    return [(f"{name}: {setting.help}", name) for name, setting in SETTINGS.items()]


async def _values(visit: Visit) -> Choices:
    kind = find_setting(visit.interaction.namespace.setting or "").kind
    if kind is setting_values.ZONE:
        return await _zones(visit)
    choices = [(value, value) for value in kind.suggestions]
    if kind is setting_values.ROLE:
        choices += [(f"@{role.name}", role.mention) for role in visit.guild.roles if not role.is_default()]
    if kind is setting_values.CHANNEL:
        choices += [(f"#{channel.name}", channel.mention) for channel in visit.guild.text_channels]
    return choices


def _autocomplete(source: Source) -> Callable[..., Any]:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        try:
            choices = await source(Visit(interaction))
        except Refusal:
            return []
        wanted = folded(str(typed)).removeprefix("@")
        fitting = (
            (shown, value) for shown, value in choices if wanted in shown.casefold() or source is _zones
        )
        return [
            app_commands.Choice(name=clip(shown, 100), value=value) for shown, value in islice(fitting, 25)
        ]

    return suggest


_DESCRIPTIONS = {
    "league": "Which league, if it is not this channel's",
    "player": "A name, mention or start number",
    "round": "Which round; the current one if left out",
    "game": "Which of your games, by round or opponent, if not this round's",
    "rating": "A rating, for seeding; 0 is unrated",
    "game_name": "The name used in the game itself, shown to opponents",
    "reason": "Why; the players and the log get to see it",
}
_SOURCES: dict[str, Source] = {
    "league": _leagues,
    "like": _leagues,
    "player": _players,
    "versus": _players,
    "first": _players,
    "second": _players_or_bye,
    "game": _games,
    "timezone": _zones,
    "entry": _log_entries,
    "setting": _settings,
    "value": _values,
}


def describe_shared(callback: Callable[..., Any], names: list[str], docstring: str) -> None:
    """A command's docstring overrides the shared description."""
    shared = {
        name: _DESCRIPTIONS[name]
        for name in names
        if name in _DESCRIPTIONS and not re.search(rf"^\s+{name}:", docstring, re.MULTILINE)
    }
    suggesters = {name: _autocomplete(_SOURCES[name]) for name in names if name in _SOURCES}
    app_commands.describe(**shared)(callback)
    app_commands.autocomplete(**suggesters)(callback)
