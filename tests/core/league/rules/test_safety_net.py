"""When the clock would forfeit most of a round, it asks the moderators first."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Barrier
from core.league.rules.deadlines import extensions, forfeits
from core.league.rules.no_shows import claims
from core.league.rules.rulings.cases import Trouble, ruled_by_the_clock, trouble
from core.league.settings import DAY, HOUR, WEEK
from tests.support.rules import NAMES, Club


def with_silent_games(silent, of, **settings):
    """Those of Ann, Bob and so on."""
    club = Club(2 * of, rounds=3, auto_rule="on", **settings).next_round()
    for name in NAMES[silent:of]:
        club.play(name)
    return club


def forfeited(club):
    return sum(map(ruled_by_the_clock, club.league.games_in(1)))


def held(club):
    return sum(trouble(club.league, game) is Trouble.HELD for game in club.league.games_in(1))


@pytest.mark.parametrize(
    ("silent", "of", "holds"),
    [(1, 1, False), (1, 2, False), (2, 2, True), (2, 3, True), (2, 4, False), (3, 4, True), (3, 6, False)],
)
def test_it_takes_over_half_of_the_games_and_at_least_two(silent, of, holds):
    club = with_silent_games(silent, of)
    club.wait(3 * WEEK)
    assert (held(club), forfeited(club)) == ((silent, 0) if holds else (0, silent))
    assert len(club.notices(notices.HeldForfeits)) == holds and club.replayed() == club.league


def test_the_moderators_get_one_message_and_one_tap_goes_ahead():
    club = with_silent_games(3, 4)
    club.wait(WEEK + DAY)
    (asked,) = club.notices(notices.ModeratorNotice)
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", forfeits.go_ahead, asked.round, asked.log)
    assert forfeited(club.go_ahead()) == 3 and len(club.notices(notices.Digest)) == 1
    assert len({game.decided_in for game in club.league.games_in(1)}) == 4  # each can be undone alone
    with pytest.raises(Refusal, match="waiting any more"):
        club.go_ahead()


def test_going_ahead_spares_whoever_has_come_forward_meanwhile():
    club = with_silent_games(3, 4)
    club.wait(WEEK + HOUR)
    club.report("Ann")
    club.write("Bob")
    assert forfeited(club.go_ahead()) == 1 and club.outcome("Ann") is club.outcome("Bob") is None


def test_the_next_round_goes_out_meanwhile_and_the_tap_still_works():
    club = with_silent_games(3, 4, auto_advance="Thursday 00:00")
    club.wait(WEEK + DAY)
    assert club.league.round == 2 and forfeited(club) == 0
    assert forfeited(club.go_ahead()) == 3


@pytest.mark.parametrize(("played_since", "expected"), [(0, (3, 0, 2)), (1, (0, 2, 1))])
def test_after_an_extension_it_counts_afresh(played_since, expected):
    club = with_silent_games(3, 4)
    club.wait(WEEK)
    club.mod(extensions.extend_round, 2 * DAY)
    assert held(club) == 0
    for name in NAMES[:played_since]:
        club.play(name)
    club.wait(WEEK)
    assert (held(club), forfeited(club), len(club.notices(notices.HeldForfeits))) == expected


def test_it_holds_after_a_last_call_that_came_late():
    club = with_silent_games(2, 2)
    club.set(auto_rule="off")
    club.wait(WEEK + DAY)
    club.set(auto_rule="on")
    club.wait(DAY)
    assert held(club) == 2 and forfeited(club.go_ahead()) == 2


def test_claims_count_and_their_players_keep_their_time_to_object():
    club = with_silent_games(3, 4)
    club.wait(4 * DAY)
    for name in NAMES[:3]:
        club.do(name, claims.claim, None)
        club.wait(HOUR)
    club.wait(21 * HOUR)
    assert held(club) == len(club.notices(notices.ClaimReferred)) == 3
    assert len(club.notices(notices.HeldForfeits)) == 1 and forfeited(club.go_ahead()) == 1
    club.wait(2 * HOUR)
    assert forfeited(club) == 3


def test_forfeits_that_the_clock_gave_earlier_in_the_round_count():
    club = with_silent_games(3, 4)
    club.wait(4 * DAY)
    for name in NAMES[:2]:
        club.do(name, claims.claim, None)
    club.wait(WEEK)
    assert (forfeited(club), held(club)) == (2, 1)


def test_an_objection_to_a_claim_that_is_held_back_gets_its_own_card():
    club = with_silent_games(2, 2)
    club.wait(4 * DAY)
    for name in NAMES[:2]:
        club.do(name, claims.claim, None)
    club.wait(DAY)
    game = club.game("Cat")
    club.do("Cat", claims.object_to, game.id, game.claim.id)
    assert len(club.notices(notices.RulingCard)) == 1 and forfeited(club.go_ahead()) == 1


def test_a_barrier_that_comes_after_the_deadline_changes_nothing():
    club = with_silent_games(2, 2)
    club.wait(WEEK + 2 * HOUR)
    club.change_permissions({"Ann": {Barrier.THREADS_SHUT: None}})
    assert held(club) == 2 and forfeited(club.go_ahead()) == 2


def test_a_go_ahead_does_not_wait_for_a_pause():
    club = with_silent_games(2, 2)
    club.wait(WEEK + HOUR)
    club.mod(extensions.pause, club.now + WEEK)
    assert forfeited(club.go_ahead()) == 2
