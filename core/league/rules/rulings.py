"""Moderators deciding games."""

from core.errors import Refusal
from core.league.change import Change, moderators_only
from core.league.events import Decided
from core.league.lookup import game_by_id
from core.league.model import Basis, Decision, Game
from core.league.notices import ResultGiven
from core.league.phrases import result_sentence
from core.league.results import Result


@moderators_only
def rule(change: Change, game_id: int, result: Result, reason: str | None = None) -> Game:
    league = change.league
    game = game_by_id(league, game_id)
    if game.decision:
        sentence = result_sentence(league, game, game.decision.result)
        raise Refusal(f"That game is already decided: {sentence}.")
    if result.score is None:
        # Upholding a report keeps its score.
        upheld = {report.result for side in game.sides if (report := game.report_by(side))}
        upheld = {reported for reported in upheld if reported.agrees_with(result)}
        result = upheld.pop() if len(upheld) == 1 else result
    change.record(Decided(game.id, Decision(result, Basis.RULING, change.note(reason))))
    change.notify(ResultGiven(game.id, change.number))
    return league.games[game.id]
