"""Moderators deciding games and adjusting points."""

from fractions import Fraction

from msgspec import Struct

from core.errors import Refusal
from core.league.change import Change, moderators_only
from core.league.events import Adjusted, Decided
from core.league.lookup import game_by_id
from core.league.model import Adjustment, Basis, Decision, Game
from core.league.notices import ResultGiven
from core.league.phrases import result_sentence
from core.league.results import Result, check_length


class Ruling(Struct, frozen=True):
    game: int
    result: Result
    reason: str | None = None
    replaces: Result | None = None  # the result that the moderator saw, and means to correct


@moderators_only
def rule(change: Change, ruling: Ruling) -> Game:
    league = change.league
    game = game_by_id(league, ruling.game)
    standing = game.decision.result if game.decision else None
    if standing != ruling.replaces or (standing and _says_the_same(ruling.result, standing)):
        if standing is None:
            raise Refusal("That game has been reopened since you looked. /mod queue shows it.")
        raise Refusal(
            f"That game is already decided: {result_sentence(league, game, standing)}. "
            "To correct it, give another result with /mod result."
        )
    check_length(ruling.result.score, league.settings.match_length)
    decide(change, game, _with_reported_score(game, ruling.result), change.note(ruling.reason))
    change.notify(ResultGiven(game.id, change.number, corrected=standing is not None))
    return league.games[game.id]


def decide(change: Change, game: Game, result: Result, note: int | None) -> None:
    own = change.league.entry_of(change.member.account)
    basis = Basis.OWN_RULING if own and own.id in game.sides else Basis.RULING
    change.record(Decided(game.id, Decision(result, basis, note)))


@moderators_only
def adjust(change: Change, entry: int, points: Fraction, reason: str) -> None:
    note = change.note(reason)
    if note is None:
        raise Refusal("Give a reason: it is shown with the standings.")
    if not 0 < abs(points) <= 1000:
        raise Refusal("Give the points to add, like 1, or to take, like -0.5; at most 1000.")
    change.record(Adjusted(entry, Adjustment(points, change.league.round, note)))


def _says_the_same(given: Result, standing: Result) -> bool:
    return given.outcomes == standing.outcomes and given.score in (None, standing.score)


def _with_reported_score(game: Game, result: Result) -> Result:
    """Upholding a report keeps its score."""
    reported = {report.result for side in game.sides if (report := game.report_by(side))}
    upheld = [it for it in reported if _says_the_same(result, it)]
    return upheld[0] if len(upheld) == 1 else result
