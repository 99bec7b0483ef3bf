"""The league's own rule for a game that was not played, where neither player is clearly to blame."""

from core.league import events, notices
from core.league.change import Change
from core.league.model import Basis, Game
from core.league.results import Verdict
from core.league.rules.no_shows import fair_chance
from core.league.rules.results.reports import give_result
from core.league.settings import UnplayedRule

_VERDICTS = {UnplayedRule.DRAW: Verdict.UNPLAYED_DRAW, UnplayedRule.NOTHING: Verdict.NO_POINTS}


def apply(change: Change, game: Game) -> None:
    league = change.league
    if not fair_chance.was_warned(league, game) or fair_chance.obstacle(league, game):
        return
    if verdict := _VERDICTS.get(league.settings.unplayed_at_deadline):
        give_result(change, game, verdict.result(), Basis.UNPLAYED)
        return
    is_last = league.round >= league.table_rounds
    change.record(
        events.PutOff(game.id, change.now + league.timings(game).nominal_length if is_last else None)
    )
    if league.is_in_no_round(game):
        change.notify(notices.RuledAtTheEnd(game.sides, change.number))
    else:
        change.notify(notices.Postponement(game.id, change.number, None))
