"""Moderators deciding games and adjusting points."""

from fractions import Fraction

from msgspec import Struct

from core.errors import Refusal
from core.league.change import Change, moderators_only
from core.league.events import Adjusted, Decided, Postponed
from core.league.lookup import game_by_id
from core.league.model import Adjustment, Basis, Decision, Game
from core.league.notices import Postponement, ResultGiven
from core.league.results import Result
from core.league.rules.results import check_result, require_undecided
from core.league.rules.rulings.calls import close_case
from core.league.text.results import result_sentence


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
    check_result(league, game, ruling.result)
    decide(change, game, _with_reported_score(game, ruling.result), change.note(ruling.reason))
    if league.has_been_built_on(game) and game.winner != league.games[game.id].winner:
        raise Refusal("The next knockout round was made from that winner. Take it back with /mod undo first.")
    change.notify(ResultGiven(game.id, change.number, corrected=standing is not None))
    return league.games[game.id]


def decide(change: Change, game: Game, result: Result, note: int | None) -> None:
    own = change.league.entry_of(change.member.account)
    basis = Basis.OWN_RULING if own and own.id in game.sides else Basis.RULING
    change.record(Decided(game.id, Decision(result, basis, note)))


@moderators_only
def postpone(change: Change, game_id: int, reason: str | None = None) -> Game:
    league = change.league
    game = game_by_id(league, game_id)
    require_undecided(league, game)
    if not league.stage_of(game.round).has_postponements:
        raise Refusal("The next knockout round needs this winner, so the game cannot be postponed.")
    if game.postponed:
        raise Refusal("That game is already postponed.")
    note = change.note(reason)
    change.record(Postponed(game.id, change.now, note))
    close_case(change, game.id)
    change.notify(Postponement(game.id, change.number, note))
    return league.games[game.id]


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
