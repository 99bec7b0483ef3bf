"""Running a rule, and what follows from any change whichever rule made it."""

from collections.abc import Callable
from typing import TypeVar

from core.league import events
from core.league.change import Change, Member
from core.league.notices import Pairings, ReportCard, RoundStandings, SignUpCard
from core.league.state import League

T = TypeVar("T")


def run(league: League, actor: Member | None, now: int, rule: Callable[[Change], T]) -> tuple[Change, T]:
    change = Change(league, actor, now)
    answer = rule(change)
    if change.events:
        _refresh_cards(change)
        _post_standings(change)
    return change, answer


def _refresh_cards(change: Change) -> None:
    for event in change.events:
        match event:
            case events.GameEvent():
                _refresh_reports(change, event.game)
            case events.Published():
                change.notify(Pairings(event.round, change.number), SignUpCard())
            case events.Drafted() | events.Paired():
                pass
            case _:
                change.notify(SignUpCard())


def _refresh_reports(change: Change, game: int) -> None:
    # Each player's latest report has a live card, and the one just replaced needs its buttons taken off.
    reports = change.league.games[game].reports
    latest = {report.by: place for place, report in enumerate(reports[:-1])}
    places = {*latest.values(), len(reports) - 1} - {-1}
    change.notify(*(ReportCard(game, place) for place in sorted(places)))


def _post_standings(change: Change) -> None:
    before, league = change.before, change.league
    was_posted = before.round == league.round and before.round_complete
    if league.revision != before.revision and (league.round_complete or was_posted):
        change.notify(RoundStandings(league.round))
