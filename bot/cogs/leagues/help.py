"""/help and /rules."""

from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.cogs.leagues import rules_card
from bot.cogs.standings.standings_cards import standings_button
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league
from bot.interactions.commands import Scope, command, listed_for_moderators
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page
from bot.views.buttons import match_button, panel_button
from core.errors import Refusal
from core.language import Saying, say, spoken
from core.league.state import League

_FOR_PLAYERS = (
    Saying("`/match` shows your game and whose move it is. Its buttons do the rest."),
    Saying("`/standings` shows where you are, and `/why` explains it."),
    Saying("Not in yet? `/register`. The league's pinned card has all of this as buttons."),
)
_FOR_GAMES_OF_TWO = (
    "",
    Saying("**Quick ways**"),
    Saying("`/schedule` offers a time, `/report` gives a result, `/noshow` claims the game."),
    Saying("`/availability` gets you times that suit you both. `/notify` tells you by direct message too."),
    "",
    Saying("**If you cannot play**"),
    Saying("`/concede` gives up this game, and `/drop` leaves. In a Swiss, `/bye` takes a round off."),
    "",
    Saying("**To look at**"),
    Saying(
        "`/rules`, `/pairings`, `/player`, `/ratings`, `/crosstable`, `/whatif`, and your data in `/privacy`."
    ),
    Saying("`/calc` works out tie-breaks without a league."),
)
_FOR_PODS = (
    Saying("`/notify` tells you by direct message too."),
    "",
    Saying("**If you cannot play**"),
    Saying("Tell your table. `/drop` leaves, and with rounds, `/bye` takes one off."),
    "",
    Saying("**To look at**"),
    Saying("`/rules`, `/pairings`, `/player`, and your data in `/privacy`."),
)
_FOR_OPEN_PLAY = (
    Saying("`/challenge` asks somebody for a game. `/report opponent:` enters one that you played."),
)
_FOR_TEAMS = (
    "",
    Saying("**Teams**"),
    Saying("`/team create`, `/team join`, `/team leave`, `/team show`, and for captains `/team lineup`"),
)


class Help(commands.Cog):
    @command(Access.ANYONE)
    async def rules(self, ctx: Context) -> Message:
        """Read the league's rules"""
        return rules_card.rules(ctx.league)

    @command(Access.ANYONE, Scope.NONE)
    async def help_(self, ctx: Context) -> Message:
        """See what you can do"""
        moderator = ctx.member.manages_server
        with suppress(Refusal):
            await ctx.enter(await choose_league(ctx, None))
            moderator = ctx.member.moderates(ctx.league)
        return help_for_players(ctx.league if ctx.league_id else None, moderator)


@button("moderator_help", Access.ANYONE, in_place=True)
async def moderator_help(ctx: Context, page: int = 0) -> Message:
    commands = (
        command for command in ctx.bot.tree.walk_commands() if isinstance(command, app_commands.Command)
    )
    return help_for_moderators(
        (
            (command.qualified_name, spoken().translate(command.description))
            for command in commands
            if listed_for_moderators(command)
        ),
        page,
    )


@button("rules", Access.ANYONE, in_place=True)
async def rules(ctx: Context, page: int = 0) -> Message:
    return rules_card.rules(ctx.league, page)


def help_for_players(league: League | None, moderator: bool) -> Message:
    buttons = [match_button(league), standings_button(league)] if league and league.round else []
    teams = _FOR_TEAMS if league and league.settings.boards else ()
    finding = _FOR_OPEN_PLAY if league and league.in_open_play else ()
    of_pods = league and league.settings.has_pods
    lines = (*_FOR_PLAYERS, *_FOR_PODS) if of_pods else (*finding, *_FOR_PLAYERS, *_FOR_GAMES_OF_TWO, *teams)
    embed = card(say("How to play", "the title of /help"), "\n".join(map(str, lines)))
    if not moderator:
        return Message(embed=embed, rows=[buttons])
    lead = say("**As a moderator:** `/league create` opens a league, and `/league panel` runs it by taps.")
    own = [panel_button(league)] if league else []
    own.append(Button(say("Moderators' commands"), action("moderator_help", 0)))
    return Message(lead, embed, [own, buttons])


def help_for_moderators(commands: Iterable[tuple[str, str]], page: int) -> Message:
    shown = Page([f"`/{name}` {description}" for name, description in commands], page, 10)
    embed = card(say("Moderators' commands"), *shown.items, footer=shown.label)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("moderator_help", 0, to))])
