"""Running a rule, and what follows from any change whichever rule made it."""

from collections.abc import Callable
from typing import TypeVar

from core.league import events
from core.league.change import Change
from core.league.notices import (
    AdjustmentNews,
    Bracket,
    Farewell,
    Pairings,
    ReportCard,
    Rescored,
    RoundStandings,
    SignUpCard,
    Withdrawal,
)
from core.league.setting_table import SETTINGS

T = TypeVar("T")


def run(change: Change, rule: Callable[[Change], T]) -> T:
    answer = rule(change)
    if change.events:
        _refresh_cards(change)
        _post_standings(change)
        if ending := change.before.ended_by or change.league.ended_by:
            change.notify(Farewell(ending))
    return answer


def _refresh_cards(change: Change) -> None:
    for event in change.events:
        match event:
            case events.GameEvent():
                _refresh_reports(change, event.game)
            case events.Published():
                change.notify(Pairings(event.round, change.number), SignUpCard())
            case events.RoundWithdrawn():
                withdrawn = change.before.rounds[event.round]
                change.notify(Pairings(event.round, withdrawn.log), Withdrawal(event.round, change.number))
                change.notify(SignUpCard())
            case events.Configured() if change.before.round:
                if scoring := tuple(name for name in event.changed if SETTINGS[name].scoring):
                    change.notify(Rescored(scoring, change.number))
                change.notify(SignUpCard())
            case events.Adjusted() | events.AdjustmentLifted():
                change.notify(AdjustmentNews(event.entry, event.adjustment.note))
            case events.Ended() | events.Resumed():
                change.notify(SignUpCard())
                for game in change.league.undecided:
                    _refresh_reports(change, game)
            case events.Drafted() | events.Paired() | events.Unpaired():
                pass
            case _:
                change.notify(SignUpCard())


def _refresh_reports(change: Change, game_id: int) -> None:
    """Each player's latest report has a live card, which loses its buttons when it is replaced."""
    for league in (change.before, change.league):
        if game := league.games.get(game_id):
            change.notify(
                *(ReportCard(game_id, it.id) for side in game.sides if (it := game.report_by(side)))
            )


def _post_standings(change: Change) -> None:
    """A round's last result posts its table, and a correction mends the tables already posted."""
    before, league = change.before, change.league
    if league.revision == before.revision:
        return
    games = (league.games.get(it.game) for it in change.events if isinstance(it, events.GameEvent))
    corrected = [game.round for game in games if game]
    corrected += [it.round for it in change.events if isinstance(it, events.ByeGiven)]
    if cut := before.cut or league.cut:
        change.notify(Bracket((league if league.cut else before).rounds[cut.after + 1].log))
        corrected += [cut.after] * (before.cut != league.cut)
    change.notify(*map(RoundStandings, range(min(corrected, default=league.round), league.round)))
    if league.round_complete or (before.round == league.round and before.round_complete):
        change.notify(RoundStandings(league.round))
