"""Putting right a result that stands: the proposal, its card and the answers to it."""

from dataclasses import replace

from bot import service
from bot.cogs.games import result_cards
from bot.interactions.access import Access
from bot.interactions.context import REMEDIES, Context
from bot.interactions.router import button
from bot.render.message import Button, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape, when
from bot.views.buttons import undo_button
from bot.views.game import game_state, result_words
from bot.views.people import accounts, mention, name
from core.language import say
from core.league import notices
from core.league.model import Amendment, Game
from core.league.results import Result, Verdict
from core.league.rules.results import amendments
from core.league.rules.results.reports import AlreadyDecided
from core.league.state import League


def _way_out(ctx: Context, refusal: AlreadyDecided) -> list[Button]:
    command = ctx.interaction.command
    if ctx.retry and command and command.name == "report":
        # Retrying /report on a decided game proposes a correction, with the score and link as typed.
        ctx.retry = replace(ctx.retry, label=say("Wrong result?"))
        return []
    own = ctx.league.side_of(ctx.member.account)
    return result_cards.amend_row(ctx.league, refusal.game) if own and own.id in refusal.game.sides else []


REMEDIES[AlreadyDecided] = _way_out


@button("ask_amend", Access.PLAYER, opens_form=True)
async def ask_amend(ctx: Context, game_id: int) -> Form:
    return result_cards.result_form(ctx.league, *ctx.preview(amendments.decided_game, game_id), service.now())


@button("amend", Access.PLAYER, opened_by="ask_report")
async def amend(
    ctx: Context,
    game_id: int,
    verdict: Verdict,
    score: str | None = None,
    evidence: str | None = None,
    tallies: str | None = None,
) -> Message:
    return _outcome(
        ctx.league, await ctx.apply(amendments.propose, game_id, verdict, score, evidence, tallies)
    )


@button("answer_amend", Access.PLAYER)
async def answer_amend(ctx: Context, game_id: int, amendment: int, agreed: bool) -> Message:
    return _outcome(ctx.league, await ctx.apply(amendments.answer, game_id, amendment, agreed))


def _outcome(league: League, game: Game) -> Message:
    if game.amendment is None:
        return Message(say("You both agree, so it is corrected.") + f" {game_state(league, game)}")
    return Message(amendment_state(league, game, game.amendment, service.now()))


def proposal(league: League, game: Game, amendment: Amendment) -> str:
    text = _version(league, game, amendment.by, amendment.result)
    if amendment.rival and not amendment.agreed:
        return f"{_version(league, game, game.opponent_of(amendment.by), amendment.rival)}\n{text}"
    if amendment.agreed is None:
        return text
    other = name(league, game.opponent_of(amendment.by))
    reply = (
        say("{player} agrees.", player=other)
        if amendment.agreed
        else say("{player} disagrees.", player=other)
    )
    return f"{text} {reply}"


def _version(league: League, game: Game, entry: int, result: Result) -> str:
    return say(
        "{player} says that the right result is: **{result}**.",
        player=name(league, entry),
        result=result_words(league, game, result),
    )


def amendment_state(league: League, game: Game, amendment: Amendment, now: int) -> str:
    return f"{proposal(league, game, amendment)} {_next_step(league, game, amendment, now)}"


def _next_step(league: League, game: Game, amendment: Amendment, now: int) -> str:
    if amendment.late_until and amendments.agreeing_settles(league, game, amendment, now):
        return say("If you both agree, that replaces the forfeit. Otherwise a moderator rules.")
    if amendments.is_between_its_players(league, game) and now >= amendments.answer_by(game):
        return say(
            "Players have a day to correct a result themselves. That is over, so a moderator will rule."
        )
    if amendment.referred:
        return say("A moderator will rule on it, and until then the result stands.")
    until = when(amendments.answer_by(game), "f")
    return say("It is corrected if you both agree by {time}; if not, a moderator rules.", time=until)


def answer_row(league: League, game: Game, amendment: Amendment) -> list[Button]:
    """A player who has answered is offered only the other answer."""
    yes = say("Yes, that is right")
    if amendment.rival:  # their own version is on the card too
        yes = say("{player} is right", player=league.name(amendment.by))
    answers = ((yes, True, Style.success), (say("No"), False, Style.danger))
    return [
        Button(label, action("answer_amend", league.id, game.id, amendment.id, int(agreed)), style)
        for label, agreed, style in answers
        if agreed != amendment.agreed
    ]


@shows(notices.AmendmentCard)
def amendment_card(league: League, notice: notices.AmendmentCard, now: int) -> Message:
    game = league.games[notice.game]
    amendment = game.amendment
    if not (amendment and game.decision) or amendment.id != notice.amendment or league.ended:
        return Message(
            say("{round}: this proposal is closed.", round=league.round_title(game.round)), outdated=True
        )
    opponent = game.opponent_of(amendment.by)
    stands = result_words(league, game, game.decision.result)
    asked = amendment.agreed is None and league.accounts_of(opponent)
    text = say(
        "{player}, your game in {round} stands as: {result}.",
        player=mention(league, opponent),
        round=league.round_words(game.round),
        result=stands,
    )
    return Message(
        f"{text}\n{amendment_state(league, game, amendment, now)}",
        rows=[answer_row(league, game, amendment)] if asked else [],
        pings=accounts(league, [opponent]),
    )


@shows(notices.ResultAmended)
def amended(league: League, notice: notices.ResultAmended, _now: int) -> Message:
    game = league.games.get(notice.game)
    if game is None:
        return Message(say("This game is no longer part of the league."), outdated=True)
    text = say(
        "For moderators: both players of {round}, {game}, have corrected their result.",
        round=league.round_words(game.round),
        game=escape(league.title(game)),
    )
    return Message(f"{text} {game_state(league, game)}", rows=[[undo_button(league, notice.log)]])
