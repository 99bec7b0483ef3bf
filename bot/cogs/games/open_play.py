"""/challenge, finding an opponent, and reporting a game that was simply played."""

from discord.ext import commands

from bot.cogs.games import my_games, result_cards
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Opponent
from bot.interactions.router import button
from bot.render.message import SPENT, Field, Form, Message, action
from bot.render.notices import shows
from bot.render.text import clip, escape, linked, when
from bot.views.buttons import match_button, open_play_row, report_played_button
from bot.views.game import game_state, thread_link
from bot.views.people import accounts, mention, name
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.model import Challenge, Game
from core.league.results import Verdict
from core.league.rules.open_play import challenges, games, weeks
from core.league.search import find_side, picked
from core.league.state import League
from core.typed import listed

_MENU_SIZE = 25


class OpenPlay(commands.Cog):
    @command(Access.PLAYER)
    async def challenge(self, ctx: Context, opponent: Opponent) -> Message:
        """In open play, ask somebody for a game

        Args:
            opponent: Their name, or a mention
        """
        games.require_open_play(ctx.league)
        return _outcome(ctx, await ctx.apply(challenges.challenge, find_side(ctx.league, opponent)))


@button("find_opponent", Access.PLAYER)
async def find_opponent(ctx: Context) -> Message:
    return _outcome(ctx, await ctx.apply(challenges.find))


@button("accept_challenge", Access.PLAYER)
async def accept(ctx: Context, challenge: int) -> Message:
    return _outcome(ctx, await ctx.apply(challenges.accept, challenge))


@button("decline_challenge", Access.PLAYER)
async def decline(ctx: Context, challenge: int) -> Message:
    by = ctx.preview(challenges.to_answer, challenge).by
    await ctx.apply(challenges.decline, challenge)
    return Message(say("{player} is told, and nothing counts.", player=name(ctx.league, by)))


@button("withdraw_challenge", Access.PLAYER)
async def withdraw(ctx: Context, challenge: int) -> Message:
    await ctx.apply(challenges.withdraw, challenge)
    return Message(say("That is taken back."), rows=[open_play_row(ctx.league)])


@button("start_game", Access.PLAYER)
async def start_game(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(weeks.start, game_id)
    text = thread_link(ctx.league, game, say("Your thread")) or say(
        "You are both pinged in your thread in a moment."
    )
    return Message(text, rows=[[match_button(ctx.league, game.id)]])


def _outcome(ctx: Context, made: Challenge | Game) -> Message:
    league = ctx.league
    if isinstance(made, Game):
        opponent = name(league, made.opponent_of(ctx.member.side_in(league).id))
        if made.reports:
            return Message(game_state(league, made), rows=[result_cards.amend_row(league, made)])
        text = say("You play **{opponent}**. You are both pinged, to agree a time.", opponent=opponent)
        return Message(text, rows=[[match_button(league, made.id)]])
    until = when(challenges.lapses_at(league, made), "f")
    if made.to is None:
        text = say(
            "Nobody is waiting whom you can play. You are pinged if somebody asks by {time}.", time=until
        )
    elif made.report:
        said = my_games.reported(league, made)
        text = say(
            "You report: **{result}**. It counts only if {opponent} confirms, by {time}.",
            result=said,
            opponent=name(league, made.to),
            time=until,
        )
    else:
        text = say(
            "{opponent} is challenged, and has until {time} to accept.",
            opponent=name(league, made.to),
            time=until,
        )
    return Message(text, rows=[[my_games.withdraw_button(league, made)]])


async def report_played(
    ctx: Context,
    opponent: int,
    verdict: Verdict,
    score: str | None,
    evidence: str | None,
    tallies: str | None,
) -> Message:
    return _outcome(
        ctx, await ctx.apply(challenges.report_played, opponent, verdict, score, evidence, tallies)
    )


@button("ask_played", Access.PLAYER, opens_form=True)
async def ask_played(ctx: Context, opponent: int) -> Form:
    """An `opponent` of 0 is yet to be named."""
    league = ctx.league
    games.require_open_play(league)
    entry = ctx.member.side_in(league).id
    fields = result_cards.result_fields(league, Game(0, 1, entry, opponent or entry), entry)
    if not opponent:
        asked = [game.opponent_of(entry) for game in league.open_games_of(entry)]
        asked += (own.by for own in challenges.sent_to(league, entry))
        if not asked:
            ctx.preview(challenges.own_side)
        others = dict.fromkeys([*asked, *challenges.opponents_for(league, entry)])
        if not others:
            raise Refusal(games.why_no_game(league, entry) or say("There is nobody left whom you can play."))
        options = [(picked(other), clip(league.name(other), 100)) for other in others]
        field = Field(
            "opponent",
            say("Your opponent"),
            say("Their name"),
            options=options if len(others) <= _MENU_SIZE else (),
        )
        fields.insert(0, field)
    return Form(say("Report a game"), action("played_game", league.id, opponent), fields)


@shows(notices.ChallengeCard)
def challenge_card(league: League, notice: notices.ChallengeCard, _now: int) -> Message:
    by, to = notice.entries
    if (game := league.games.get(notice.challenge)) and not game.void:
        state = game_state(league, game) if game.reports else say("The game is on.")
        return Message(f"{escape(league.title(game))} · {state}", outdated=True)
    own = league.challenges.get(notice.challenge)
    if own is None or league.ended:
        return SPENT
    until = when(challenges.lapses_at(league, own), "R")
    if own.report:
        evidence = linked(league.note(own.report.evidence))
        text = say(
            "{player}, {opponent} reports: **{result}**. "
            "It counts only if you confirm, and lapses {in_time}.",
            player=mention(league, to),
            opponent=name(league, by),
            result=my_games.reported(league, own),
            in_time=until,
        )
        if notice.again:
            text = say("**Last call.**") + f" {text}"
        if evidence:
            text += "\n" + say("Evidence: {links}", links=evidence)
    else:
        text = say(
            "{player}, {opponent} **challenges you** to a game. It lapses {in_time}.",
            player=mention(league, to),
            opponent=name(league, by),
            in_time=until,
        )
    return Message(text, rows=[my_games.answer_buttons(league, own)], pings=accounts(league, [to]))


@shows(notices.ChallengeOff)
def challenge_off(league: League, notice: notices.ChallengeOff, _now: int) -> Message:
    by, to = notice.entries
    player, opponent = mention(league, by), name(league, to)
    if not notice.reported:
        news = say("{player}, {opponent} has turned your challenge down.", player=player, opponent=opponent)
    elif notice.declined:
        news = say(
            "{player}, {opponent} says that you did not play, so it does not count. "
            "If it should, ask a moderator.",
            player=player,
            opponent=opponent,
        )
    else:
        news = say(
            "{player}, {opponent} has not confirmed your game, so it does not count. "
            "If it should, ask a moderator.",
            player=player,
            opponent=opponent,
        )
    return Message(news, rows=[open_play_row(league)[:1]], pings=accounts(league, [by]))


@shows(notices.GameLapsed)
def lapsed(league: League, notice: notices.GameLapsed, now: int) -> Message:
    game = league.games.get(notice.game)
    if game is None or not game.void:
        return Message(say("That game is on again."), outdated=True)
    both = listed(mention(league, side) for side in game.sides)
    if notice.undone:
        news = say("{names}: a moderator has taken your game back.", names=both)
    else:
        news = say("{names}: your game has lapsed.", names=both)
    can_report = open_play_row(league) and not challenges.has_ended(league, now)
    way = (
        say("If you played, report it now.")
        if can_report
        else say("If you played, ask a moderator to enter it.")
    )
    return Message(
        " ".join((news, say("Nobody forfeits, and it uses up no game."), way)),
        rows=[[report_played_button(league)] if can_report else []],
        pings=accounts(league, game.sides),
    )
