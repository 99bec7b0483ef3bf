"""The forms in which players give a result, evidence or a dispute."""

from dataclasses import replace

from bot.render.message import Field, Form, Input, action
from bot.render.text import shorten
from core import limits
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.results.amendments import is_theirs_to_correct
from core.league.rules.results.reports import can_be_disputed
from core.league.state import League

EVIDENCE = Field("evidence", "A link to the game", "https://…", False, limits.NOTE_LENGTH)
SCORE = Field("score", "The score, your own number first", "2-1, or 1-1-1 with a drawn game", length=30)
SCREENSHOT = Field(
    "screenshot", "Or a screenshot", required=False, hint="It is posted with the game", input=Input.FILE
)
_VERDICTS = {Verdict.WIN: "I won", Verdict.DRAW: "We drew", Verdict.LOSS: "I lost"}


def result(league: League, game: Game, entry: int, now: int) -> Form:
    """For a game that is decided, it proposes a correction."""
    settings, draws = league.settings, league.stage_of(game.round).has_draws
    options = [(it.value, label) for it, label in _VERDICTS.items() if draws or it is not Verdict.DRAW]
    correcting = _is_a_correction(league, game, entry)
    if correcting:
        options.append((Verdict.FORFEIT_WIN.value, "My opponent never came"))
    question = f"Against {shorten(league.name(game.opponent_of(entry)), 30)}"
    hint = league.round_title(game.round)
    if correcting:
        between_them = is_theirs_to_correct(league, game, now)
        hint += ". Your opponent is asked to agree." if between_them else ". A moderator will rule on it."
    fields = [Field("verdict", question, hint=hint, options=options)]
    if (
        settings.require_score
        or settings.match_length
        or settings.awarded_score
        or any(it.result.score for it in game.reports)
    ):
        fields.append(replace(SCORE, required=settings.require_score and not correcting))
    title = "What is the right result?" if correcting else "Report your result"
    return Form(title, action("result", league.id, game.id, int(correcting)), [*fields, EVIDENCE, SCREENSHOT])


def _is_a_correction(league: League, game: Game, entry: int) -> bool:
    return game.decision is not None and not (
        game.report_by(game.opponent_of(entry)) and can_be_disputed(league, game)
    )


def score(league: League, game: int) -> Form:
    """No new card opens this form, but cards that are already posted do."""
    return Form("Report a score", action("score", league.id, game), [SCORE, EVIDENCE])


def verdict(league: League, game: Game, verdict: Verdict) -> Form:
    """For retrying a refused /report. For a game that is decided, it proposes a correction."""
    title, handler = ("Propose your", "amend") if game.decision else ("Report your", "report")
    score = replace(SCORE, required=league.settings.require_score)
    return Form(f"{title} {verdict.value}", action(handler, league.id, game.id, verdict), [score, EVIDENCE])


def evidence(league: League, game: int) -> Form:
    link = replace(EVIDENCE, label="A link, or what happened")
    return Form("Add evidence", action("evidence", league.id, game), [link, SCREENSHOT])


def dispute(league: League, game: int, report: int) -> Form:
    why = Field("reason", "What is wrong with the report?", "I won 2-1", length=limits.NOTE_LENGTH)
    return Form("Dispute the report", action("dispute", league.id, game, report), [why, EVIDENCE, SCREENSHOT])
