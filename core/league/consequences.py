"""Running a rule, and what follows from any change whichever rule made it."""

from collections.abc import Callable
from typing import TypeVar

from core.league import events, notices
from core.league.announcements import announce
from core.league.change import Change
from core.league.model import Basis
from core.league.rules import groups, knockout, privacy, set_times
from core.league.rules.deadlines.windows import awaited
from core.league.rules.no_shows import strikes
from core.league.rules.no_shows.fair_chance import doubt_about_the_claim
from core.league.rules.open_play import challenges, closing
from core.league.rules.pods import open_play as pods_in_open_play
from core.league.rules.registration import byes, leaving, seats
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.rules.seasons import series
from core.league.rules.teams import rosters
from core.league.state import League

T = TypeVar("T")


def run(change: Change, rule: Callable[[Change], T]) -> T:
    answer = rule(change)
    follow(change)
    return answer


def follow(change: Change) -> None:
    if not change.events:
        return
    knockout.require_same_winners(change)
    if not isinstance(change.events[0], events.Undone):
        privacy.follow_disqualifications(change)
        leaving.drop_deserted_teams(change)
        seats.review_strikes(change)
        seats.fill_seats(change)
        if change.league.played_out and change.league.round < len(change.league.rounds):
            change.record(events.Skipped(len(change.league.rounds)))
    closing.follow(change)
    set_times.follow(change)
    challenges.follow(change)
    pods_in_open_play.follow(change)
    rosters.reunite(change)
    groups.place_newcomers(change)
    series.end_bans(change)
    strikes.refer(change)
    privacy.follow_renames(change)
    games = _games_touched(change)
    byes.review_claims(change, games)
    _escalate(change, games)
    announce(change, games)


def _games_touched(change: Change) -> list[int]:
    touched: set[int] = set()
    for event in change.events:
        if isinstance(event, events.Published | events.Ended | events.Resumed | events.Restored):
            touched.update(_open_to_dispute(change.before))
        match event:
            case events.GameEvent() | events.GameMark():
                touched.add(event.game)
            case events.ForfeitsHeld() | events.ForfeitsReleased():
                touched.update(event.games)
            case events.BarriersChanged() | events.Checked(outages=[_, *_]) | events.Paused():
                touched.update(game.id for game in change.league.open_games() if game.claim or game.expired)
            case events.Replaced():
                touched.update(game.id for game in change.league.open_games_of(event.entry))
            case events.Unimported():
                touched.update(change.before.undecided)
            case events.GameAdded() | events.Arranged():
                touched.add(event.game.id)
            case events.Announced() | events.RoundWithdrawn():
                published = change.league.rounds.get(event.round) or change.before.rounds[event.round]
                touched.update(published.games)
            case (
                events.RoundExtended()
                | events.Ended()
                | events.Resumed()
                | events.Configured()
                | events.Restored()
                | events.CarriedOn()
            ):
                touched.update(game for game in change.league.undecided if _is_live(change, game))
                touched.update(change.league.amending)
    return sorted(touched)


def _open_to_dispute(league: League) -> list[int]:
    """Results that stand on one player's word, whose cards say until when."""
    decided = ((game.id, game.decision) for game in league.games.values() if game.decision)
    return [game for game, made in decided if made.basis is Basis.UNOPPOSED and made.during >= league.round]


def _is_live(change: Change, game_id: int) -> bool:
    game = change.league.games[game_id]
    return game.round <= change.league.round or bool(game.reports or game.offers or game.agreed)


def _needs_a_ruling(league: League, game_id: int) -> bool:
    """Forfeits that are held back share one card instead."""
    return game_id in league.games and trouble(league, league.games[game_id]) not in (None, Trouble.HELD)


def _escalate(change: Change, games: list[int]) -> None:
    for game in games:
        if _needs_a_ruling(change.league, game) and not _needs_a_ruling(change.before, game):
            change.record(events.Escalated(game))
        _refer_claim(change, game)


def _refer_claim(change: Change, game_id: int) -> None:
    """A claim that comes into doubt stays with the moderators, even if the doubt passes."""
    before, league = change.before, change.league
    was, game = before.games.get(game_id), league.games.get(game_id)
    if not (game and game.claim and trouble(league, game)) or game.decision or awaited(league, game):
        return
    if not game.claim.doubted and doubt_about_the_claim(league, game):
        change.record(events.ClaimDoubted(game.id))
    # Both were told that silence would grant it, and an edit would reach neither.
    if was and was.claim and awaited(before, was):
        own = league.side_of(change.actor.account) if change.actor else None
        change.notify(notices.ClaimReferred(game.id, game.claim.id, own.id if own else None))
