"""What the two players of a game are told: reports, and results given to them."""

from bot.render.audience import to_both
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import accounts, escape, evidence, mention, name, reason, when
from core import limits
from core.league import notices
from core.league.model import Basis, Game
from core.league.results import Result
from core.league.rules.deadlines.windows import awaited, open_window
from core.league.rules.results import can_be_disputed
from core.league.state import League
from core.league.text.results import result_sentence

_BASES = {
    Basis.AGREED: "Confirmed",
    Basis.UNOPPOSED: "Recorded",
    Basis.DROP: "Unplayed, as a player is out",
    Basis.CONCESSION: "Conceded",
    Basis.NO_SHOW: "No-show, with no objection",
    Basis.AUTOMATIC: "Ruled at the deadline",
    Basis.IMPORTED: "Imported",
    Basis.RULING: "Ruled by a moderator",
    Basis.OWN_RULING: "Ruled by a moderator in their own game",
}


def sentence(league: League, game: Game, result: Result) -> str:
    return escape(result_sentence(league, game, result))


def state(league: League, game: Game) -> str:
    """Where the game stands, in a line."""
    if game.decision:
        return f"{_BASES[game.decision.basis]}: **{sentence(league, game, game.decision.result)}**."
    if league.ended:
        return "The league ended before this game had a result."
    if game.dispute:
        return f"Disputed by {name(league, game.dispute.by)}. A moderator will rule on it."
    if game.reports:
        report = game.reports[-1]
        opponent = game.opponent_of(report.by)
        waiting_for = name(league, opponent) if league.player(opponent).account else "a moderator"
        return f"Reported: **{sentence(league, game, report.result)}**. Waiting for {waiting_for} to confirm."
    return "Postponed: report it whenever it is played." if game.postponed else "No result yet."


def answer_buttons(league: League, game: Game, report: int) -> list[Button]:
    confirm = Button("Confirm", action("confirm", league.id, game.id, report), Style.success)
    dispute = Button("Dispute", action("ask_dispute", league.id, game.id, report), Style.danger)
    return [dispute] if game.decision else [confirm, dispute]


def answer_by(league: League, game: Game, now: int) -> int | None:
    """When silence grants the report or claim. Its window opens as the card is delivered."""
    window, waiting = open_window(league, game), awaited(league, game)
    until = window.until if window else waiting and now + waiting[1]
    return until // 60 * 60 if until else None  # to the minute, so that the card needs no edit


@shows(notices.ReportCard)
def report_card(league: League, notice: notices.ReportCard, now: int) -> Message:
    game = league.games[notice.game]
    report = game.report(notice.report)
    if report is None:
        return Message("A moderator took this report back.", outdated=True)
    opponent = game.opponent_of(report.by)
    said = sentence(league, game, report.result)
    claim = f"Round {game.round}: {name(league, report.by)} reports that **{said}**."
    if report != game.report_by(report.by):
        return Message(f"~~{claim}~~\nReplaced by a newer report.", outdated=True)
    if not can_be_disputed(league, game):
        upheld = game.decision and game.decision.result.agrees_with(report.result)
        return Message(
            f"Round {game.round}. {state(league, game)}" if upheld else f"~~{claim}~~", outdated=True
        )
    if game.decision:
        ask = "this stands. If it is wrong, dispute it before the next round."
    elif game.dispute:
        ask = "a moderator will rule on the dispute. Confirming would still settle it."
    elif until := answer_by(league, game, now):
        ask = f"is that right? Without an answer, it stands {when(until, 'R')}."
    else:
        ask = "is that right?"
    lines = [claim, evidence(league, report.evidence)]
    if league.player(opponent).account is None:
        return Message("\n".join(filter(None, [*lines, "Against a guest, a moderator confirms."])))
    return Message(
        "\n".join(filter(None, [*lines, f"{mention(league, opponent)}, {ask}"])),
        rows=[answer_buttons(league, game, report.id)],
        pings=accounts(league, [opponent]),
    )


_EVIDENCE = Field("evidence", "A link to evidence, if you have one", "https://", required=False, length=300)


def score_form(league: League, game: int) -> Form:
    score = Field("score", "The score, your own number first", "2-1, or 1-1-1 with a drawn game", length=30)
    return Form("Report a score", action("score", league.id, game), [score, _EVIDENCE])


def dispute_form(league: League, game: int, report: int) -> Form:
    why = Field("reason", "What is wrong with the report?", "I won 2-1", length=limits.NOTE_LENGTH)
    return Form("Dispute the report", action("dispute", league.id, game, report), [why, _EVIDENCE])


@shows(notices.ResultGiven)
def result_given(league: League, notice: notices.ResultGiven, _now: int) -> Message:
    game, corrected = league.games[notice.game], notice.corrected
    note = game.decision.note if game.decision else None
    news = "Your result is corrected." if corrected else ""
    return to_both(league, game, news, state(league, game), reason(league, note))


@shows(notices.OpponentLeft)
def opponent_left(league: League, notice: notices.OpponentLeft, _now: int) -> Message:
    game = league.games[notice.game]
    stayer = game.opponent_of(notice.entry)
    return Message(
        f"{mention(league, stayer)}, your round {game.round} opponent {name(league, notice.entry)} is out "
        "of the league.\n" + state(league, game),
        pings=accounts(league, [stayer]) if league.entries[stayer].active else [],
    )
