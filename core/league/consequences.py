"""Running a rule, and what follows from any change whichever rule made it."""

from collections.abc import Callable
from typing import TypeVar

from core.league import events
from core.league.announcements import announce
from core.league.change import Change
from core.league.rules import groups, privacy
from core.league.rules.registration import leaving, seats
from core.league.rules.rulings.cases import trouble
from core.league.rules.seasons import series
from core.league.rules.teams import rosters

T = TypeVar("T")


def run(change: Change, rule: Callable[[Change], T]) -> T:
    answer = rule(change)
    follow(change)
    return answer


def follow(change: Change) -> None:
    if not change.events:
        return
    if not isinstance(change.events[0], events.Undone):
        privacy.follow_disqualifications(change)
        leaving.drop_deserted_teams(change)
        seats.review_strikes(change)
        seats.fill_seats(change)
        if change.league.played_out and change.league.round < len(change.league.rounds):
            change.record(events.Skipped(len(change.league.rounds)))
    rosters.reunite(change)
    groups.place_newcomers(change)
    series.end_bans(change)
    games = _games_touched(change)
    _escalate(change, games)
    announce(change, games)


def _games_touched(change: Change) -> list[int]:
    touched: set[int] = set()
    for event in change.events:
        match event:
            case events.GameEvent() | events.GameMark():
                touched.add(event.game)
            case events.Unimported():
                touched.update(change.before.undecided)
            case events.GameAdded():
                touched.add(event.game.id)
            case events.Announced() | events.RoundWithdrawn():
                published = change.league.rounds.get(event.round) or change.before.rounds[event.round]
                touched.update(published.games)
            case events.RoundExtended() | events.Ended() | events.Resumed() | events.Configured():
                touched.update(game for game in change.league.undecided if _is_live(change, game))
                touched.update(change.league.amending)
    return sorted(touched)


def _is_live(change: Change, game_id: int) -> bool:
    game = change.league.games[game_id]
    return game.round <= change.league.round or bool(game.reports or game.offers)


def _escalate(change: Change, games: list[int]) -> None:
    before, league = change.before, change.league
    for game in games:
        was = game in before.games and trouble(before, before.games[game])
        if game in league.games and trouble(league, league.games[game]) and not was:
            change.record(events.Escalated(game))
