"""Running a rule, and what follows from any change whichever rule made it."""

from collections.abc import Callable
from typing import TypeVar

from core.league import events
from core.league.change import Change, Member
from core.league.notices import Farewell, Pairings, ReportCard, RoundStandings, SignUpCard, Withdrawal
from core.league.state import League

T = TypeVar("T")


def run(league: League, actor: Member | None, now: int, rule: Callable[[Change], T]) -> tuple[Change, T]:
    change = Change(league, actor, now)
    answer = rule(change)
    if change.events:
        _refresh_cards(change)
        _post_standings(change)
        if ending := change.before.ended_by or change.league.ended_by:
            change.notify(Farewell(ending))
    return change, answer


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
            case events.Ended() | events.Resumed():
                change.notify(SignUpCard())
                for game in change.league.undecided:
                    _refresh_reports(change, game)
            case events.Drafted() | events.Paired():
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
    before, league = change.before, change.league
    was_posted = before.round == league.round and before.round_complete
    if league.revision != before.revision and (league.round_complete or was_posted):
        change.notify(RoundStandings(league.round))
