"""A match card's buttons. Those that make the move come first, and none is there only to be refused."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import assert_never

from bot.cogs.games import amendments, result_cards, scheduling_cards
from bot.cogs.games.no_shows import claim_buttons
from bot.cogs.sites import game_cards
from bot.render.message import Button, Row, Style, action, more
from bot.views.buttons import calendar_button, more_time_button, report_button
from bot.views.game import Move, Question, Task
from core.errors import Refusal
from core.language import say
from core.league.change import Change, Member, Rule
from core.league.model import Amendment, Claim, Game, Offer, Report
from core.league.rules import scheduling
from core.league.rules.deadlines import reminders
from core.league.rules.no_shows import claims
from core.league.rules.open_play.weeks import can_be_started
from core.league.rules.results import reports
from core.league.state import League


def is_open(league: League, game: Game) -> bool:
    return game.id in league.undecided and not league.ended


def answers(league: League, game: Game, move: Move, entry: int, now: int) -> Row:
    """These answer the question that makes it the player's move, or else one that they are free to leave."""
    if entry in move.owners and move.question:
        return _answers_to(league, game, move.question, now)
    if is_open(league, game) and not game.reports and (choices := game_cards.choice_row(league, game, entry)):
        return choices if len(choices) <= 2 else more(say("Which was your league game?"), choices)
    if question := _left_open(league, game, entry, now):
        return _answers_to(league, game, question, now)
    if is_open(league, game) and game.claim and game.claim.by == entry and not game.claim.objected:
        return claim_buttons(league, game, game.claim)[1:]
    return []


def _left_open(league: League, game: Game, entry: int, now: int) -> Question | None:
    """The most pressing of the opponent's questions that can still be answered."""
    if league.ended:
        return None
    opponent = game.opponent_of(entry)
    questions: list[Question | None] = [game.amendment]
    if reports.can_be_disputed(league, game):
        questions.append(game.report_by(opponent))
    if not (game.decision or game.reports):
        if game.claim is None:
            questions += scheduling.open_offers(league, game, now)
        elif not game.claim.objected:
            questions.append(game.claim)
    return next((question for question in questions if question and question.by == opponent), None)


def _answers_to(league: League, game: Game, question: Question, now: int) -> Row:
    match question:
        case Amendment():
            return amendments.answer_row(league, game, question)
        case Report():
            return result_cards.answer_buttons(league, game, question.id)
        case Claim():
            return claim_buttons(league, game, question)[:1]
        case Offer():
            return scheduling_cards.choice_row(league, game, question, now, most_buttons=2)
        case _:
            assert_never(question)


def steps(league: League, game: Game, move: Move, viewer: int | None, now: int) -> list[Button]:
    """What a player can do unasked, the likeliest first. Without a viewer, what either of them can."""
    if not is_open(league, game):
        return game_cards.dispute_row(league, game) or result_cards.amend_row(league, game)
    report = report_button(league, game)
    call = Button(say("Call a moderator"), action("ask_call", league.id, game.id))
    if game.reports:
        again = replace(report, label=say("Report again"), style=Style.secondary)
        return [again, result_cards.evidence_button(league, game), call]
    players = [viewer] if viewer else game.sides
    offer, here = _offer_row(league, game, players, now), _here_row(league, game, players, now)
    claim, more_time = claim_row(league, game, players, now), _more_time_row(league, game, players, now)
    if can_be_started(league, game) and league.settings.threads:
        start = Button(say("Open our thread"), action("start_game", league.id, game.id), Style.primary)
        likely = [start, _plain(report), *offer]
    elif move.task is Task.AGREE_TIME:
        likely = [*(replace(button, style=Style.primary) for button in offer), _plain(report)]
    elif move.task is Task.KEEP_TIME and not here:
        likely = [calendar_button(league, game), _plain(report), *offer]
    elif move.task is Task.REPORT_LATE:
        likely = [report, *more_time, call]
    else:
        likely = [*here, report, *(claim if viewer and game.arrival_of(viewer) else ()), *offer]
    concede = _concede_row(league, game, players, now)
    buttons = list(dict.fromkeys([*likely, *here, *claim, *more_time, call, *concede]))
    return game_cards.with_site_buttons(league, game, viewer, buttons, move.task is not Task.REPORT_LATE)


def _plain(button: Button) -> Button:
    return replace(button, style=Style.secondary)


def _offer_row(league: League, game: Game, players: Iterable[int], now: int) -> list[Button]:
    any_left = any(scheduling.has_offers_left(game, player) for player in players)
    possible = any_left and not scheduling.is_past_arranging(league, game, now)
    return [Button(say("Offer times"), action("ask_time", league.id, game.id))] if possible else []


def _here_row(league: League, game: Game, players: Iterable[int], now: int) -> list[Button]:
    awaited = (player for player in players if game.time_to_keep and not game.arrival_of(player))
    possible = _allows(scheduling.arrive, league, game, awaited, now)
    return [scheduling_cards.here_button(league, game)] if possible else []


def claim_row(league: League, game: Game, players: Iterable[int], now: int) -> list[Button]:
    possible = _allows(claims.claim, league, game, players, now)
    return [scheduling_cards.claim_button(league, game)] if possible else []


def _more_time_row(league: League, game: Game, players: Iterable[int], now: int) -> list[Button]:
    yet_to_ask = (player for player in players if player not in game.want_time)
    possible = _allows(reminders.ask_for_time, league, game, yet_to_ask, now)
    return [more_time_button(league, game.round, game)] if possible else []


def _concede_row(league: League, game: Game, players: Iterable[int], now: int) -> list[Button]:
    possible = _allows(reports.concede, league, game, players, now)
    return [Button(say("Give up the game"), action("ask_concede", league.id, game.id))] if possible else []


def _allows(rule: Rule[[int], object], league: League, game: Game, players: Iterable[int], now: int) -> bool:
    """Whether one of those players could take that step. The rule is tried, and nothing is kept."""
    for player in players:
        for account in league.accounts_of(player)[:1]:
            with suppress(Refusal):
                rule(Change(league, Member(account, ""), now, Random(0)), game.id)
                return True
    return False
