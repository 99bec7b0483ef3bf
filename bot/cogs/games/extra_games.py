"""/round add and friendlies: a game for those who were left without one."""

from dataclasses import replace

from discord.ext import commands

from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Player
from bot.interactions.router import button
from bot.render.message import Button, Message, action
from bot.render.notices import shows
from bot.render.text import escape, when
from bot.service import now
from bot.views.buttons import find_row, match_button
from bot.views.people import accounts, mention, name, to_both
from core.language import say
from core.league import notices
from core.league.model import Game
from core.league.rules import extra_games
from core.league.rules.no_shows.strikes import struck
from core.league.rules.open_play import games as open_games
from core.league.search import find_entry, find_side
from core.league.settings import timings
from core.league.state import League
from core.typed import listed


class ExtraGames(commands.Cog):
    """These commands are part of /round."""

    @command(Access.MODERATOR)
    async def add(self, ctx: Context, first: Player, second: Player) -> Message:
        """Pair two players who were left without a game, in place of their forfeit win or bye

        Args:
            first: The first player, who has White if colours are on
            second: Their opponent
        """
        one, other = (find_entry(ctx.league, typed).id for typed in (first, second))
        if ctx.league.in_open_play:
            game = await ctx.apply(
                open_games.pair, *(find_side(ctx.league, typed) for typed in (first, second))
            )
            return Message(
                say("{players} have a game, and are pinged.", players=escape(ctx.league.title(game)))
            )
        game = await ctx.apply(extra_games.add, one, other)
        return added(ctx.league, game, now())


@button("seek", Access.PLAYER)
async def seek(ctx: Context) -> Message:
    found = await ctx.apply(extra_games.seek)
    stop = [] if found else [Button(say("Stop waiting"), action("stop_seeking", ctx.league.id))]
    return Message(friendly_line(ctx.league, ctx.member.entry_in(ctx.league).id), rows=[stop])


@button("stop_seeking", Access.PLAYER, in_place=True)
async def stop_seeking(ctx: Context) -> Message:
    await ctx.apply(extra_games.stop_seeking)
    return Message(say("You are no longer waiting for a game."))


@button("count", Access.MODERATOR)
async def count(ctx: Context, friendly: int) -> Message:
    game = await ctx.apply(extra_games.count_friendly, friendly)
    return added(ctx.league, game, now())


def _stakes(may_count: bool) -> str:
    if not may_count:
        return say("You keep your points.")
    return say(
        "You keep your points, unless a moderator makes it count. "
        "Then you are pinged, and its result replaces what you have for the round."
    )


def friendly_line(league: League, entry: int) -> str:
    if friendly := extra_games.friendly_of(league, entry):
        other = next(side for side in friendly.sides if side != entry)
        opponent, thread = name(league, other), league.threads.get(friendly.id)
        if thread:
            text = say(
                "You have a friendly against **{opponent}**, in {thread}.",
                opponent=opponent,
                thread=f"<#{thread}>",
            )
        else:
            text = say("You have a friendly against **{opponent}**.", opponent=opponent)
        return f"{text} {_stakes(extra_games.can_count(league, friendly))}"
    if not (extra_games.can_seek(league, entry) and entry in league.rounds[league.round].seeking):
        return ""
    stakes = _stakes(may_count=not league.stage.has_fixtures)
    return say("You are waiting for a friendly, and will be pinged when somebody else asks.") + f" {stakes}"


@shows(notices.FriendlyCard)
def friendly_card(league: League, notice: notices.FriendlyCard, _now: int) -> Message:
    friendly = league.friendlies.get(notice.game)
    if friendly is None:
        return Message(say("That round was withdrawn."), outdated=True)
    both = listed(mention(league, side) for side in friendly.sides)
    counts = friendly.id in league.games and not league.games[friendly.id].void
    if not counts and not extra_games.is_on(league, friendly):
        return Message(
            say("Round {number}, {names}: this friendly is over or off.", number=friendly.round, names=both),
            outdated=True,
        )
    if counts:
        news = say("Round {number}, {names}: this game now counts.", number=friendly.round, names=both)
    else:
        news = say(
            "Round {number}, {names}: you have a **friendly**, with nothing to report. Agree a time here.",
            number=friendly.round,
            names=both,
        )
        news += f" {_stakes(extra_games.can_count(league, friendly))}"
    return Message(news, pings=accounts(league, friendly.sides))


@shows(notices.GameOff)
def game_off(league: League, notice: notices.GameOff, _now: int) -> Message:
    who = listed(mention(league, entry) for entry in notice.entries)
    return Message(
        say("{names}: your extra game is called off, and you keep what you had for the round.", names=who),
        rows=[find_row(league, notice.entries)],
        pings=accounts(league, notice.entries),
    )


@shows(notices.FriendlyToCount)
def to_count(league: League, notice: notices.FriendlyToCount, _now: int) -> Message:
    friendly = league.friendlies.get(notice.game)
    if friendly is None or not extra_games.can_count(league, friendly):
        return Message(say("That friendly has been dealt with."), outdated=True)
    return Message(
        say(
            "For moderators: {players} are playing a friendly in round {number}. "
            "If it counts, it replaces the points that both have for the round.",
            players=escape(league.title(friendly)),
            number=friendly.round,
        ),
        rows=[[Button(say("Make it count"), action("count", league.id, friendly.id))]],
    )


def added(league: League, game: Game, now: int) -> Message:
    met = any(
        other.id != game.id
        and {*other.sides} == {*game.sides}
        and other.decision
        and other.decision.result.played
        for other in league.table_stage.games()
    )
    just_now = any(
        other.replaced
        and {*other.sides} & {*game.sides}
        and not struck(other)
        and now <= other.decided_at + timings.SLIP
        for other in league.games.values()
    )
    text = say(
        "{game} now counts in round {number}, in place of what both had. "
        "Whoever stood them up has a missed round, and keeps the strike.",
        game=escape(league.title(game)),
        number=game.round,
    )
    if met:
        text += " ⚠️ " + say("It is a rematch.")
    if just_now:
        text += " ⚠️ " + say("One of them left or conceded only just now, and can no longer call it a slip.")
    return Message(f"{text} " + say("`/mod undo` takes that back."))


@shows(notices.AddedGame)
def added_game(league: League, notice: notices.AddedGame, _now: int) -> Message:
    game = league.games[notice.game]
    deadline = league.deadline_of(game)
    told = to_both(
        league,
        game,
        say("A moderator has paired you, and **this game counts** in place of what you had for the round."),
        say("{player} has White.", player=name(league, game.first)) if league.settings.colours else "",
        say("Report it by {time}.", time=when(deadline)) if deadline else "",
    )
    return replace(told, rows=[[match_button(league, game.id)]])
