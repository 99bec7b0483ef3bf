"""The types of option that several commands share. A type decides what autocomplete suggests."""

import asyncio
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.interactions.choosing import choose_league, picked
from bot.interactions.context import Context, Interaction
from bot.render.text import clip
from core import limits
from core.errors import Refusal
from core.league import lookup
from core.league.seeding import start_order
from core.league.state import League
from core.league.text.results import own_title
from core.times import suggest_zones
from core.typed import folded
from storage import leagues

Choices = Iterable[tuple[str, str | int]]  # what is shown, and what is sent


class Suggesting(app_commands.Transformer[Any]):
    """Autocomplete only suggests: any text can arrive, and is handed to the command as it is."""

    kind = AppCommandOptionType.string

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        raise NotImplementedError

    @property
    def type(self) -> AppCommandOptionType:
        return self.kind

    async def transform(self, _interaction: Interaction, value: Any, /) -> Any:
        return value

    async def autocomplete(
        self, interaction: Interaction, typed: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        try:
            choices = await self.suggest(Context(interaction), str(typed))
        except Refusal:
            return []
        return [
            app_commands.Choice(name=clip(shown, 100), value=value) for shown, value in islice(choices, 25)
        ]


def containing(typed: str, choices: Choices) -> Choices:
    wanted = folded(typed).removeprefix("@")
    return ((shown, value) for shown, value in choices if wanted in shown.casefold())


async def league_of(ctx: Context) -> League:
    await ctx.enter(await choose_league(ctx, ctx.interaction.namespace.league))
    return ctx.league


class _Leagues(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        listings = await leagues.listings(ctx.service.reader, ctx.guild.id)
        choices = []
        for it in sorted(listings, key=lambda it: (it.ended, -it.id)):
            where = "ended" if it.ended else f"#{ctx.guild.get_channel(it.home.channel)}"
            choices.append((f"{it.home.name} ({where})", picked(it)))
        return containing(typed, choices)


class _Players(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        numbers = {entry: f"#{number} " for number, entry in enumerate(start_order(league), 1)}
        entries = {**numbers, **league.entries}
        return containing(
            typed, ((numbers.get(it, "") + league.name(it), lookup.picked(it)) for it in entries)
        )


class _PlayersOrBye(_Players):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [*containing(typed, [("The bye", lookup.THE_BYE)]), *await super().suggest(ctx, typed)]


class _OwnGames(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        entry = ctx.member.entry_in(league).id
        games = league.open_games_of(entry)
        return containing(typed, ((own_title(league, it, entry), lookup.picked_game(it)) for it in games))


class Zones(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [(zone.replace("_", " "), zone) for zone in await asyncio.to_thread(suggest_zones, typed)]


LeagueName = app_commands.Transform[str, _Leagues]
Player = app_commands.Transform[str, _Players]
PlayerOrBye = app_commands.Transform[str, _PlayersOrBye]
OwnGame = app_commands.Transform[str, _OwnGames]
Zone = app_commands.Transform[str, Zones]
RoundNumber = app_commands.Range[int, 1, limits.ROUNDS]
Reason = app_commands.Range[str, 1, limits.NOTE_LENGTH]
Rating = app_commands.Range[int, 0, limits.RATING]

_DESCRIPTIONS = {
    "league": "Which league, if it is not this channel's",
    "player": "A name, mention or start number",
    "round": "Which round; the current one if left out",
    "game": "Which of your games, by round or opponent, if not this round's",
    "rating": "A rating, for seeding; 0 is unrated",
    "game_name": "The name used in the game itself, shown to opponents",
    "reason": "Why; the players and the log get to see it",
}


def describe_shared(callback: Callable[..., Any], names: list[str], docstring: str) -> None:
    """A command's docstring overrides the shared description."""
    shared = {
        name: _DESCRIPTIONS[name]
        for name in names
        if name in _DESCRIPTIONS and not re.search(rf"^\s+{name}:", docstring, re.MULTILINE)
    }
    app_commands.describe(**shared)(callback)
