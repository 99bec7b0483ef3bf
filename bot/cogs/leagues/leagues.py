"""/league create, list and end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import msgspec
from discord import app_commands
from discord.ext import commands

from bot.cogs.leagues import setup_cards
from bot.cogs.players import odd_bye
from bot.cogs.standings.standings_cards import posted_standings
from bot.interactions import places
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league, known_leagues, new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context, with_undo
from bot.interactions.options import LeagueName, RoundNumber
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action, card
from bot.render.notices import shows
from bot.render.paging import fitted
from bot.render.text import escape, prose
from bot.views.buttons import panel_button
from bot.views.game import corrections_warning
from bot.views.people import name
from bot.views.standings import class_prizes
from core import limits
from core.errors import Refusal
from core.language import language_of, say, speak
from core.league import notices, ranks
from core.league.change import Change, require_running
from core.league.matches import unsettled
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.settings import LeagueFormat, Settings, presets
from core.league.state import League
from core.numbers import say_n
from core.pairing import crowding
from core.typed import listed
from storage.leagues import Listing


class Leagues(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR, Scope.NONE)
    async def create(
        self,
        ctx: Context,
        name: str,
        format: Literal["swiss", "round-robin", "double-round-robin", "knockout", "open"] | None = None,
        preset: Literal[
            "chess",
            "magic",
            "melee",
            "pokemon",
            "football",
            "best-of",
            "score",
            "commander",
            "board-game",
            "race",
        ]
        | None = None,
        rounds: RoundNumber | None = None,
        like: LeagueName | None = None,
        invite: bool = False,
        boards: app_commands.Range[int, 1, limits.BOARDS] | None = None,
    ) -> Message:
        """Start a league in this channel and set it up by taps

        Args:
            name: What the league is called
            format: Swiss if left out
            preset: Sets points, colours, match length and tie-breaks for that game
            rounds: How many rounds; left out, it fits the size of the field
            like: An earlier league whose settings to start from
            invite: Ping that league's players to join this one
            boards: For teams: how many boards a match has; 1 if a team plays as one side
        """
        home = new_home(ctx, name)
        earlier = await ctx.service.league(await choose_league(ctx, like)) if like else None
        if invite and not earlier:
            raise Refusal(say("Pick the league whose players to invite in the like option."))
        start = earlier.settings if earlier else Settings(language=ctx.own_language.code)
        start = msgspec.structs.replace(start, boards=boards or start.boards)
        settings = presets.chosen(start, LeagueFormat(format) if format else None, preset, rounds)
        return await found(ctx, home, settings, earlier, invite)

    @command(Access.ANYONE, Scope.NONE)
    async def list_(self, ctx: Context) -> Message:
        """List this server's leagues"""
        return listing(await known_leagues(ctx))

    @command(Access.MODERATOR)
    async def end(self, ctx: Context) -> Message:
        """End the league and post its final standings"""
        return await ask_end(ctx)


async def found(
    ctx: Context, home: Home, settings: Settings, earlier: League | None, invite: bool
) -> Message:
    speak(language_of(settings.language))  # the warnings go on the new league's card
    warnings: list[str] = []
    if earlier:
        home = msgspec.structs.replace(home, about=earlier.home.about, how_to_play=earlier.home.how_to_play)
        home, warnings = await places.copied(ctx, earlier.home, home)
        settings = league_rules.afresh(settings)
    if settings.rounds and (crowded := crowding(None, settings.rounds)):
        warnings.append(crowded)

    def rule(change: Change) -> None:
        league_rules.create(change, settings)
        if earlier and invite:
            league_rules.invite(change, earlier)

    ctx.league = await ctx.service.create(home, ctx.member, rule)
    ctx.require_moderator()
    opened = say(
        "**{league}** is open for sign-ups in {channel}.",
        league=escape(home.name),
        channel=f"<#{home.channel}>",
    )
    return setup_cards.set_up(
        ctx.league, "\n".join([opened, *(f"⚠️ {prose(warning)}" for warning in warnings)])
    )


@button("ask_end", Access.MODERATOR)
async def ask_end(ctx: Context) -> Message:
    league = ctx.league
    require_running(league)
    if league.played_out and not (league.cut_to_come or league.amending or odd_bye.warning(league)):
        return await end(ctx)
    after = ctx.outcome_of(league_rules.end)
    won = await ctx.bot.turns.run(winners, after)
    embed = card(
        say("End {league} now?", league=escape(league.home.name)),
        *_unfinished(league, after),
        say("Everyone would be told: {announcement}", announcement=won) if won else "",
        footer=say("Nothing has changed yet."),
    )
    ruling = (
        [Button(say("Rule on them"), action("queue", league.id, 0), Style.primary)]
        if league.undecided or league.open_pods or league.amending
        else []
    )
    answers = [
        Button(say("Cancel"), action("cancel", 0)),
        Button(say("End it anyway"), action("end", league.id), Style.danger),
    ]
    return Message(embed=embed, rows=[[*ruling, *answers]])


def _unfinished(league: League, after: League) -> Iterator[str]:
    """`after` is the league once it has ended."""
    if not league.round:
        yield say("No round has been played.")
        return
    if league.in_open_play and not league.field_closed:
        yield say("No more games could be made.")
    if unconfirmed := sum(own.report is not None for own in league.challenges.values()):
        yield say_n(
            "{count} reported game would never be confirmed, and so would not count.",
            "{count} reported games would never be confirmed, and so would not count.",
            unconfirmed,
        )
    if left := league.planned_rounds - league.round:
        yield say_n("{count} round would not be played.", "{count} rounds would not be played.", left)
    if league.cut_to_come:
        yield say("The top {count} that was announced would not be played.", count=league.settings.cut_size)
    reported = len(league.undecided) - len(after.undecided)
    games = [
        say_n("{count} unconfirmed report would stand.", "{count} unconfirmed reports would stand.", reported)
        if reported
        else "",
        say_n(
            "{count} game would stay without a result.",
            "{count} games would stay without a result.",
            len(after.undecided),
        )
        if after.undecided
        else "",
    ]
    yield " ".join(filter(None, games))
    if left := len(after.pods_to_play()):
        yield say_n(
            "{count} table would stay without a result.", "{count} tables would stay without a result.", left
        )
    yield odd_bye.warning(league)
    yield corrections_warning(league)
    if unsettled(league):
        yield say("A level match would stay without a winner.")


@button("end", Access.MODERATOR, in_place=True)
async def end(ctx: Context) -> Message:
    await ctx.apply(league_rules.end)
    league = ctx.league
    title = escape(league.home.name)
    ended = say("**{league}** has ended.", league=title)
    if 0 < league.round < league.planned_rounds:
        ended = say(
            "**{league}** has ended after round {number} of {total}, with rounds unplayed.",
            league=title,
            number=league.round,
            total=league.planned_rounds,
        )
    won = await ctx.bot.turns.run(winners, league)
    text = " ".join(filter(None, [ended, won, say("Its results stay in `/standings`.")]))
    return with_undo(ctx, text, panel_button(league))


def listing(leagues: Sequence[Listing]) -> Message:
    if not leagues:
        return Message(
            say("This server has no league yet, or none that you can see. `/league create` starts one.")
        )
    lines = [f"- {_listed(other)}" for other in sorted(leagues, key=lambda own: (own.ended, -own.id))]
    return Message(embed=card(say("Leagues in this server"), fitted(lines, 4096)))


def _listed(league: Listing) -> str:
    title, channel = escape(league.home.name), f"<#{league.home.channel}>"
    if league.ended:
        return say("**{league}** in {channel} (ended)", league=title, channel=channel)
    return say("**{league}** in {channel}", league=title, channel=channel)


@shows(notices.Farewell)
def farewell(league: League, _notice: notices.Farewell, _now: int) -> Message | list[Message]:
    if not league.ended:
        return Message(say("**{league}** goes on after all.", league=escape(league.home.name)), outdated=True)
    text = say("**{league}** has ended.", league=escape(league.home.name))
    if not league.round:
        return Message(text)
    text = f"{text} {winners(league)}".strip()
    # A league that was played out has had its final standings.
    first, *others = [Message()] if league.played_out else posted_standings(league)
    return [replace(first, content=text), *others]


def winners(league: League) -> str:
    names = [name(league, entry) for entry in ranks.winners(league)] if league.round else []
    if not names:
        return ""
    if len(names) == 1 and league.settings.boards:
        won = say("{team} win.", "the league", team=names[0])
    elif len(names) == 1:
        won = say("{player} wins.", "the league", player=names[0])
    elif league.settings.groups and league.stage.has_table:
        won = say("{names} win their groups.", names=listed(names, most=8))
    else:
        won = say("{names} share first place.", names=listed(names, most=8))
    return " ".join(["🏆", won, *class_prizes(league)])
