"""The types of option that several commands share. A type decides what autocomplete suggests."""

import asyncio
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from discord import AppCommandOptionType, app_commands

from bot.delivery.permissions import is_hidden
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league, known_leagues, picked
from bot.interactions.context import Context, Interaction
from bot.render.text import clip
from core import limits
from core.errors import Refusal
from core.language import say
from core.league import search
from core.league.rules.open_play.games import why_not
from core.league.seeding import start_order
from core.league.state import League
from core.league.text.outcomes import own_title
from core.times import suggest_zones
from core.typed import folded, parse_whole, quoted

Choices = Iterable[tuple[str, str | int]]  # what is shown, and what is sent


class Suggesting(app_commands.Transformer[Any]):
    """Autocomplete only suggests: any text can arrive, and so can a choice's label instead of its value."""

    kind = AppCommandOptionType.string

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        raise NotImplementedError

    async def is_a_name(self, ctx: Context, typed: str) -> bool:
        """Whether that label is also somebody's name, which the command then looks up itself."""
        return False

    async def read(self, ctx: Context, text: str) -> Any:
        """What the command is given for a choice's value, or for text that is no choice."""
        return text

    @property
    def type(self) -> AppCommandOptionType:
        return self.kind

    async def transform(self, _interaction: Interaction, value: Any, /) -> Any:
        return Typed(value, self) if isinstance(value, str) else value

    async def autocomplete(
        self, interaction: Interaction, typed: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        ctx = Context(interaction)
        ctx.joining = bool(interaction.command and interaction.command.extras["access"] is Access.NEWCOMER)
        try:
            choices = await self.suggest(ctx, str(typed))
        except Refusal:
            return []
        return [
            app_commands.Choice(name=clip(shown, 100), value=value) for shown, value in islice(choices, 25)
        ]


class Typed(NamedTuple):
    """An option as it arrived. It is read only after the defer, as reading it may load a league."""

    text: str
    option: Suggesting


async def meant(ctx: Context, given: Any) -> Any:
    """The value behind a label. Anything else is for the command to read."""
    if not isinstance(given, Typed):
        return given
    return await given.option.read(ctx, await _behind_the_label(ctx, given))


async def _behind_the_label(ctx: Context, given: Typed) -> str:
    text = given.text
    try:
        choices = await given.option.suggest(ctx, text.removesuffix("…"))
        values = [str(value) for shown, value in choices if folded(clip(shown, 100)) == folded(text)]
    except Refusal:
        return text
    return values[0] if len(values) == 1 and not await given.option.is_a_name(ctx, text) else text


def containing(typed: str, choices: Choices) -> Choices:
    wanted = folded(typed).removeprefix("@")
    return ((shown, value) for shown, value in choices if wanted in folded(shown))


async def league_of(ctx: Context) -> League:
    if not ctx.league_id:
        named = ctx.interaction.namespace.league
        await ctx.enter(await choose_league(ctx, named and await meant(ctx, Typed(named, _Leagues()))))
    return ctx.league


class _Leagues(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        choices = []
        for other in sorted(await known_leagues(ctx), key=lambda listing: (listing.ended, -listing.id)):
            if other.ended:
                where = say("ended", "a league")
            elif ctx.sees(other.home.channel) and not is_hidden(ctx.guild.get_channel(other.home.channel)):
                where = f"#{ctx.guild.get_channel(other.home.channel)}"
            else:
                where = say("private", "a league")
            choices.append((f"{other.home.name} ({where})", picked(other)))
        return containing(typed, choices)


class _Players(Suggesting):
    async def is_a_name(self, ctx: Context, typed: str) -> bool:
        named = any(folded(ctx.league.name(entry)) == folded(typed) for entry in ctx.league.entries)
        if named and typed.startswith("#"):
            raise Refusal(
                say(
                    "{typed} is one player's name, and also in the list. Give a start number instead.",
                    typed=quoted(typed),
                )
            )
        return named

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        numbers = {entry: f"#{number} " for number, entry in enumerate(start_order(league), 1)}
        entries = {**numbers, **league.entries}  # in start order, and then those without a number
        choices = ((numbers.get(entry, "") + league.name(entry), search.picked(entry)) for entry in entries)
        return containing(typed, choices)


class _PlayersOrBye(_Players):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [*containing(typed, [(say("The bye"), search.THE_BYE)]), *await super().suggest(ctx, typed)]


class _OwnGames(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        entry = ctx.member.side_in(league).id
        games = league.open_games_of(entry)
        return containing(
            typed, ((own_title(league, game, entry), search.picked_game(game)) for game in games)
        )


class _Opponents(_Players):
    """Those of their open games, and in open play whoever they could meet."""

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        entry = ctx.member.side_in(league).id
        paired = [game.opponent_of(entry) for game in league.open_games_of(entry)]
        others = league.competitors() if league.in_open_play else []
        named = containing(
            typed, ((league.name(own), own) for own in (*paired, *(other.id for other in others)))
        )
        return (
            (name, search.picked(int(own)))
            for name, own in dict.fromkeys(named)
            if own in paired or (league.accounts_of(int(own)) and not why_not(league, entry, int(own)))
        )


class _Rounds(Suggesting):
    """Rounds go by name too, as nothing shows the number of a knockout's round."""

    def titles(self, league: League) -> dict[int, str]:
        return {number: league.round_title(number) for number in sorted(league.rounds)}

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        titles, wanted = self.titles(await league_of(ctx)), folded(typed)
        choices = [(title, str(number)) for number, title in titles.items()]
        numbered = (choice for choice in choices if choice[1] == wanted)
        return dict.fromkeys([*numbered, *containing(typed, choices)])

    async def read(self, ctx: Context, text: str) -> int:
        if number := re.fullmatch(r"(?:r|r[ou]+nd[ae]?|rodada|tour)? ?([0-9]+)", folded(text)):
            return parse_whole(number[1], 1, limits.ROUNDS)
        fitting = list(await self.suggest(ctx, text))
        if len(fitting) != 1:
            raise Refusal(
                say(
                    "I cannot tell which round {text} is. Pick one from the list, or give its number.",
                    text=quoted(text),
                )
            )
        return int(fitting[0][1])


class _ComingRounds(_Rounds):
    def titles(self, league: League) -> dict[int, str]:
        return {
            number: say("Round {number}", number=number)
            for number in range(league.round + 1, league.table_rounds + 1)
        }


class _PlannedRounds(_Rounds):
    def titles(self, league: League) -> dict[int, str]:
        return {number: league.round_title(number) for number in range(1, league.planned_rounds + 1)}


class _Categories(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return containing(
            typed, ((f"U{under}", f"U{under}") for under in (await league_of(ctx)).settings.categories)
        )


class _Teams(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        league = await league_of(ctx)
        names = (league.name(team) for team in league.teams if not league.entries[team].left)
        return containing(typed, ((team, team) for team in names))


class Zones(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [(zone.replace("_", " "), zone) for zone in await asyncio.to_thread(suggest_zones, typed)]


LeagueName = app_commands.Transform[str, _Leagues]
Player = app_commands.Transform[str, _Players]
PlayerOrBye = app_commands.Transform[str, _PlayersOrBye]
Opponent = app_commands.Transform[str, _Opponents]
OwnGame = app_commands.Transform[str, _OwnGames]
PairedRound = app_commands.Transform[int, _Rounds]
PlannedRound = app_commands.Transform[int, _PlannedRounds]
ComingRound = app_commands.Transform[int, _ComingRounds]
Category = app_commands.Transform[str, _Categories]
TeamName = app_commands.Transform[str, _Teams]
Zone = app_commands.Transform[str, Zones]
RoundNumber = app_commands.Range[int, 1, limits.ROUNDS]
Reason = app_commands.Range[str, 1, limits.NOTE_LENGTH]
Rating = app_commands.Range[int, 0, limits.RATING]

A_PLAYER = "A name, mention or start number"
_DESCRIPTIONS = {
    "league": "Which league, if it is not this channel's",
    "player": A_PLAYER,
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
