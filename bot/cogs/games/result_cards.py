"""The cards that tell two players of reports and results, and the forms in which they give them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.sites import game_cards
from bot.render.message import Button, Field, Form, Input, Message, Style, action, more
from bot.render.notices import shows
from bot.render.text import clip, shorten, when
from bot.views.buttons import find_row, report_button
from bot.views.game import evidence_for, game_state, reason, result_words
from bot.views.people import accounts, mention, name, to_both
from bot.views.scoring import number_fields
from core import limits
from core.language import Saying, say
from core.league import notices
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.deadlines.windows import open_window, window_from
from core.league.rules.results import amendments
from core.league.rules.results.amendments import is_theirs_to_correct
from core.league.rules.results.checks import terms_of
from core.league.rules.results.reports import can_be_disputed, reportable_until
from core.league.rules.rulings.cases import ruled_by_the_clock
from core.league.state import League
from core.league.text.outcomes import own_title

_VERDICTS = {Verdict.WIN: Saying("I won"), Verdict.DRAW: Saying("We drew"), Verdict.LOSS: Saying("I lost")}
_REPORTING = {
    Verdict.WIN: Saying("Report your win"),
    Verdict.DRAW: Saying("Report your draw"),
    Verdict.LOSS: Saying("Report your loss"),
}
_PROPOSING = {
    Verdict.WIN: Saying("Propose your win"),
    Verdict.DRAW: Saying("Propose your draw"),
    Verdict.LOSS: Saying("Propose your loss"),
}
_ANY_RESULT = Saying("Report your result")


def link_field() -> Field:
    return Field("evidence", say("A link to the game"), "https://…", False, limits.NOTE_LENGTH)


def screenshot_field() -> Field:
    hint = say("It is posted with the game")
    return Field("screenshot", say("Or a screenshot"), required=False, hint=hint, input=Input.FILE)


def answer_buttons(league: League, game: Game, report: int) -> list[Button]:
    confirm = Button(say("Confirm", "a button"), action("confirm", league.id, game.id, report), Style.success)
    dispute = Button(
        say("Dispute", "a button"), action("ask_dispute", league.id, game.id, report), Style.danger
    )
    return [dispute] if game.decision else [confirm, dispute]


def amend_row(league: League, game: Game) -> list[Button]:
    buttons = []
    if reportable_until(league, game) > league.logged_at:
        buttons.append(replace(report_button(league, game), label=say("We played: report it")))
    if amendments.can_be_questioned(league, game):
        buttons.append(Button(say("Wrong result?"), action("ask_amend", league.id, game.id)))
    return buttons


def time_to_correct(league: League, game: Game, now: int) -> str:
    """It is empty unless its players can still correct the result without a moderator."""
    if game.amendment and game.amendment.late_until:
        return ""
    if (limit := reportable_until(league, game)) > now:
        if ruled_by_the_clock(game):
            return say(
                "If you did play, report it by {time}. A result that you both agree replaces the forfeit.",
                time=when(limit, "f"),
            )
        return say("If you have played, or still do, report it by {time}.", time=when(limit, "f"))
    if league.ended or game.amendment or not amendments.is_theirs_to_correct(league, game, now):
        return ""
    until = when(amendments.answer_by(game), "f")
    return say(
        "If it is wrong, you two can correct it until {time}. After that it takes a moderator.", time=until
    )


def state_and_limit(league: League, game: Game, now: int) -> str:
    return f"{game_state(league, game)}\n{time_to_correct(league, game, now)}".strip()


def evidence_button(league: League, game: Game) -> Button:
    return Button(say("Add evidence"), action("ask_evidence", league.id, game.id))


def answer_by(league: League, game: Game, now: int) -> int | None:
    """When silence grants the report or claim. Its window opens as the card is delivered."""
    window = open_window(league, game) or window_from(league, game, now)
    return window.until // 60 * 60 if window else None  # to the minute, so that the card needs no edit


@shows(notices.ReportCard)
def report_card(league: League, notice: notices.ReportCard, now: int) -> Message:
    game = league.games[notice.game]
    report = game.report(notice.report)
    if report is None:
        return Message(say("A moderator took this report back."), outdated=True)
    opponent = game.opponent_of(report.by)
    said = result_words(league, game, report.result)
    claim = f"{league.round_title(game.round)}: " + say(
        "{player} reports: **{result}**.", player=name(league, report.by), result=said
    )
    if report != game.report_by(report.by):
        return Message(f"~~{claim}~~\n" + say("Replaced by a newer report."), outdated=True)
    if not can_be_disputed(league, game):
        upheld = game.decision and game.decision.result.agrees_with(report.result)
        settled = f"{league.round_title(game.round)}. {state_and_limit(league, game, now)}"
        return Message(settled if upheld else f"~~{claim}~~", outdated=True)
    lines = [claim, evidence_for(league, game), *game_cards.seen_lines(league, game)]
    if not league.accounts_of(opponent):
        return Message("\n".join(filter(None, [*lines, say("Against a guest, a moderator confirms.")])))
    return Message(
        "\n".join(filter(None, [*lines, _ask(league, game, mention(league, opponent), now)])),
        rows=[answer_buttons(league, game, report.id)],
        pings=accounts(league, [opponent]),
    )


def _ask(league: League, game: Game, player: str, now: int) -> str:
    if game.decision:
        coming = game.decision.during + 1
        if coming <= league.planned_rounds:
            return say(
                "{player}, this stands. If it is wrong, dispute it before the start of {round}.",
                player=player,
                round=league.round_words(coming),
            )
        if league.cut_to_come:
            return say(
                "{player}, this stands. If it is wrong, dispute it before the knockout starts.", player=player
            )
        return say("{player}, this stands. If it is wrong, dispute it before the league ends.", player=player)
    if game.dispute:
        return say(
            "{player}, a moderator will rule on the dispute. Confirming would still settle it.", player=player
        )
    return f"{say('{player}, is that right?', player=player)} {what_follows(league, game, now)}".strip()


def what_follows(league: League, game: Game, now: int) -> str:
    """For a report that awaits its answer."""
    if game.manual:
        return say("It stands only if it is confirmed. Otherwise a moderator rules.")
    until = answer_by(league, game, now)
    return say("Without an answer, it stands {in_time}.", in_time=when(until, "R")) if until else ""


def _public_note(league: League, game: Game) -> int | None:
    """The reason for a disqualified side's forfeit would tell why they were disqualified."""
    if game.decision is None:
        return None
    losers = game.forfeited_by(game.decision.result)
    sides = {*losers, *map(league.competitor_for, losers)}
    return None if any(league.entries[side].disqualified for side in sides) else game.decision.note


@shows(notices.ResultGiven)
def result_given(league: League, notice: notices.ResultGiven, now: int) -> Message:
    game = league.games[notice.game]
    note = _public_note(league, game)
    if notice.upheld:
        news = say("A moderator has looked at it, and the result stands.")
    else:
        news = say("Your result is corrected.") if notice.corrected else ""
    state = state_and_limit(league, game, now) if reportable_until(league, game) else game_state(league, game)
    told = to_both(league, game, news, state, clip(reason(league, note), 600))
    return replace(told, rows=[amend_row(league, game), find_row(league, game.sides)])


@shows(notices.OpponentLeft)
def opponent_left(league: League, notice: notices.OpponentLeft, _now: int) -> Message:
    game = league.games[notice.game]
    stayer = game.opponent_of(notice.entry)
    text = say(
        "{player}, your opponent in {round}, {opponent}, is out of the league.",
        player=mention(league, stayer),
        round=league.round_words(game.round),
        opponent=name(league, notice.entry),
    )
    return Message(
        f"{text}\n{game_state(league, game)}",
        pings=accounts(league, [stayer]) if league.entries[stayer].active else [],
        rows=[find_row(league, [stayer])],
    )


def which_game(league: League, games: Sequence[Game], entry: int, proposal: int) -> Message:
    buttons = [
        Button(
            clip(own_title(league, game, entry), 80),
            action("report_for", league.id, proposal, game.id),
            Style.primary,
        )
        for game in games[-25:]
    ]
    if len(games) > 5:
        return Message(
            say("**Which game is this result for?**"), rows=[more(say("Your open games"), buttons)]
        )
    if len(games) == 1 and league.without_rounds:
        cancel = Button(say("Cancel"), action("cancel", 0))
        return Message(say("**Is this result for that game?**"), rows=[[*buttons, cancel]])
    if len(games) > 1:
        return Message(
            say("You have more than one game open. **Which one is this result for?**"), rows=[buttons]
        )
    return Message(
        say(
            "Your game in {round} has its result already. **Is this one for your earlier game?**",
            round=league.round_words(league.round),
        ),
        rows=[[*buttons, Button(say("Cancel"), action("cancel", 0))]],
    )


def result_form(league: League, game: Game, entry: int, now: int, is_late_report: bool = False) -> Form:
    """For a game that is decided, it otherwise proposes a correction."""
    options = _verdicts(league, game)
    correcting = _is_a_correction(league, game, entry) and not is_late_report
    if correcting:
        options.append((Verdict.FORFEIT_WIN.value, say("My opponent never came")))
    question = say("Against {opponent}", opponent=shorten(league.name(game.opponent_of(entry)), 30))
    hint = league.round_title(game.round)
    if correcting:
        between_them = is_theirs_to_correct(league, game, now)
        hint += ". " + (
            say("Your opponent is asked to agree.") if between_them else say("A moderator will rule on it.")
        )
    fields = [Field("verdict", question, hint=hint, options=options)]
    if terms_of(league, game).takes_scores or any(report.result.score for report in game.reports):
        fields += _numbers(league, game, entry)
    title = say("What is the right result?") if correcting else say("Report your result")
    return Form(title, action("result", league.id, game.id, int(correcting)), [*fields, *_proof(league)])


def result_fields(league: League, game: Game, entry: int) -> list[Field]:
    """For a game that the league does not have yet, and so has no place for a screenshot."""
    numbers = _numbers(league, game, entry) if league.settings.takes_scores else []
    return [Field("verdict", say("How did it go?"), options=_verdicts(league, game)), *numbers, link_field()]


def _verdicts(league: League, game: Game) -> list[tuple[str, str]]:
    draws = league.stage_of(game.round).has_draws
    return [
        (verdict.value, label())
        for verdict, label in _VERDICTS.items()
        if draws or verdict is not Verdict.DRAW
    ]


def _numbers(league: League, game: Game, entry: int) -> list[Field]:
    """A correction may be to a forfeit, which has none."""
    score, *tallies = number_fields(
        league,
        game,
        say("your own number first", "how to write a score"),
        not _is_a_correction(league, game, entry),
    )
    return [replace(score, required=score.required and terms_of(league, game).needs_score), *tallies]


def _proof(league: League) -> list[Field]:
    hint = say("This league needs a link or a screenshot") if league.settings.require_evidence else ""
    return [replace(link_field(), hint=hint), screenshot_field()]


def _is_a_correction(league: League, game: Game, entry: int) -> bool:
    return game.decision is not None and not (
        game.report_by(game.opponent_of(entry)) and can_be_disputed(league, game)
    )


def score_form(league: League, game: Game) -> Form:
    """No new card opens this form, but cards that are already posted do."""
    fields = number_fields(league, game, say("your own number first", "how to write a score"), required=True)
    return Form(say("Report a score"), action("score", league.id, game.id), [*fields, *_proof(league)])


def verdict_form(league: League, game: Game, entry: int, verdict: Verdict) -> Form:
    """This form retries a refused /report. For a game that is decided, it proposes a correction."""
    correcting = game.decision and league.logged_at >= reportable_until(league, game)
    titles, handler = (_PROPOSING, "amend") if correcting else (_REPORTING, "report")
    fields = [*_numbers(league, game, entry), *([link_field()] if correcting else _proof(league))]
    return Form(titles.get(verdict, _ANY_RESULT)(), action(handler, league.id, game.id, verdict), fields)


def evidence_form(league: League, game: int) -> Form:
    link = replace(link_field(), label=say("A link, or what happened"))
    return Form(say("Add evidence"), action("evidence", league.id, game), [link, screenshot_field()])


def dispute_form(league: League, game: int, report: int) -> Form:
    why = Field("reason", say("What is wrong with the report?"), say("I won 2-1"), length=limits.NOTE_LENGTH)
    return Form(
        say("Dispute the report"),
        action("dispute", league.id, game, report),
        [why, link_field(), screenshot_field()],
    )
