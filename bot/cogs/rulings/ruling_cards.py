"""What players are told of rulings, and the questions before one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.games import result_cards
from bot.render.message import Button, Field, Form, Message, action, card, more, question
from bot.render.notices import shows
from bot.render.text import escape, shorten_name
from bot.views.buttons import match_button, report_button
from bot.views.game import game_state, reason, result_words
from bot.views.people import accounts, adjusted, mention, name, to_both
from bot.views.ranks import rank_changes
from bot.views.scoring import number_fields
from core import limits
from core.language import say
from core.league import notices
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.results.checks import terms_of
from core.league.state import League
from core.league.text.outcomes import own_title, result_sentence
from core.times import spell_short

_FEW = 3  # games that fit a row of buttons on a phone


@shows(notices.Postponement)
def postponement(league: League, notice: notices.Postponement, _now: int) -> Message:
    game = league.games[notice.game]
    news = say(
        "Your game is postponed, and the league goes on meanwhile. Report it with `/match` when it is played."
    )
    if game.put_off == notice.log:
        told = to_both(
            league, game, say("Your game has no result at the deadline."), game_state(league, game)
        )
        return replace(told, rows=[[match_button(league, game.id)]])
    return to_both(league, game, news, reason(league, notice.note))


def decided(league: League, game: Game) -> str:
    return f"**{league.game_title(game)}** · {game_state(league, game)}"


def postponed(league: League, game: Game) -> str:
    news = say("{game} is postponed, and no longer holds up the league.", game=escape(league.title(game)))
    return f"**{league.game_title(game)}** · {news}"


def match_forfeited(league: League, team: int, round_number: int, both: bool) -> str:
    news = (
        say("{team} and their opponents forfeit every board that was not played.", team=name(league, team))
        if both
        else say("{team} forfeit every board that was not played.", team=name(league, team))
    )
    return f"**{league.round_title(round_number)}** · {news}"


def which_game(league: League, entry: int, games: Sequence[Game], proposal: int) -> Message:
    def stands(game: Game) -> str:
        if game.decision:
            return result_words(league, game, game.decision.result)
        return f"{escape(league.title(game))}, " + say("no result yet")

    choices = [
        Button(
            league.round_title(game.round), action("rule_in_round", league.id, proposal, entry, game.round)
        )
        for game in games
    ]
    embed = card(
        say("Which game of {player} do you mean?", player=name(league, entry)),
        *(f"{league.round_title(game.round)}: {stands(game)}" for game in games[:_FEW]),
        footer=say("Nothing has changed yet. Fill in the round option to skip this question."),
    )
    return Message(embed=embed, rows=[choices[:_FEW], more(say("An earlier round"), choices[_FEW:])])


def which_of_many(
    league: League, entry: int, games: Sequence[Game], proposal: int, new_against: int = 0
) -> Message:
    """It goes by opponent, for a league without rounds."""
    zone = league.settings.timezone
    choices = [
        Button(
            f"{spell_short(game.result_at, zone)}: {result_sentence(league, game, game.decision.result)}"
            if game.decision
            else f"{own_title(league, game, entry)}: " + say("no result yet"),
            action("rule_in_game", league.id, proposal, entry, game.id),
        )
        for game in games
    ]
    new = Button(
        say("A new game"), action("rule_new_game", league.id, proposal, entry, new_against, len(games))
    )
    hint = (
        "" if new_against else " " + say("For a game that is not listed, use /mod result with an opponent.")
    )
    embed = card(
        say("Which game of {player} do you mean?", player=name(league, entry)),
        footer=say("Nothing has changed yet.") + hint,
    )
    return Message(embed=embed, rows=[more(say("Their games"), choices), [new] if new_against else []])


def correction(before: League, after: League, game: int, proposal: int) -> Message:
    old, new = before.games[game], after.games[game]
    assert old.decision and new.decision
    embed = card(
        say("Correct this result, in {round}?", round=before.round_words(old.round)),
        say("Now: {result}", result=result_words(before, old, old.decision.result)),
        say("After: **{result}**", result=result_words(after, new, new.decision.result)),
        rank_changes(before, after),
        footer=say("Nothing has changed yet. Published pairings stay as they are."),
    )
    return question(embed, say("Confirm correction"), action("correct", before.id, proposal))


@shows(notices.AdjustmentNews)
def adjustment_news(league: League, notice: notices.AdjustmentNews, _now: int) -> Message:
    entry = notice.entry
    adjustment = next((made for made in league.entries[entry].adjustments if made.note == notice.note), None)
    if adjustment is None:
        return Message(
            say("An adjustment to the points of {player} was taken back.", player=name(league, entry)),
            outdated=True,
        )
    text = say(
        "{player}, your points are adjusted, {adjustment}",
        "it is like “+1 by a moderator”",
        player=mention(league, entry),
        adjustment=adjusted(league, adjustment),
    )
    return Message(text, pings=accounts(league, [entry]))


def numbers_form(league: League, game: Game, entry: int, verdict: Verdict) -> Form:
    who = shorten_name(league.name(entry), 20)
    score, *tallies = number_fields(
        league, game, say("{player} first", "whose number is typed first", player=who), required=True
    )
    fields = [replace(score, required=terms_of(league, game).needs_score), *tallies]
    title = say("{player} wins", player=who) if verdict is Verdict.WIN else say("A draw", "a result")
    return Form(title, action("rule_numbers", league.id, game.id, entry, verdict), fields)


def call_form(league: League, game: int) -> Form:
    field = Field("reason", say("What do you need?"), length=limits.NOTE_LENGTH)
    return Form(say("Call a moderator"), action("call", league.id, game), [field])


@shows(notices.EvidenceRequest)
def evidence_request(league: League, notice: notices.EvidenceRequest, _now: int) -> Message:
    game = league.games[notice.game]
    text = say(
        "A moderator asks you both what happened. Give the result, and a link to the game or a screenshot."
    )
    buttons = [report_button(league, game), result_cards.evidence_button(league, game)]
    return replace(to_both(league, game, text), rows=[buttons], outdated=game.decision is not None)
