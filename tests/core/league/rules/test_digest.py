"""The moderators' digest, and undoing what the clock ruled. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.rulings import decisions
from core.league.rules.rulings.cases import trouble
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.support.rules import MOD, Club


def reopen(club, game, by=MOD):
    club.do(by, decisions.reopen, game.id, game.decided_in)


@pytest.fixture
def club():
    """All four have forfeited."""
    club = Club(auto_rule="on", rounds=3, strike_limit=1).next_round()
    club.wait(WEEK)
    return club.go_ahead()


def test_one_digest_serves_the_deadline(club):
    assert len(club.notices(notices.Digest)) == 1 and not club.notices(notices.RulingCard)


@pytest.mark.parametrize("by_the_log", [False, True])
def test_an_undo_lifts_the_strikes_and_the_clock_does_not_rule_again(club, by_the_log):
    game = club.game("Bob")
    if by_the_log:
        club.undo(game.decided_in)
    else:
        reopen(club, game)
    club.wait(2 * WEEK)
    assert club.outcome("Bob") is None and trouble(club.league, club.game("Bob"))
    assert not strikes(club.league, *game.sides) and club.entry("Bob").active
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS and not club.entry("Ann").active
    assert club.replayed() == club.league


def test_an_undo_takes_a_moderator_and_works_once(club):
    game = club.game("Ann")
    with pytest.raises(Refusal, match="Only moderators"):
        reopen(club, game, by="Ann")
    reopen(club, game)
    club.play("Ann")
    with pytest.raises(Refusal, match="already"):
        reopen(club, game)


def test_an_undo_after_the_next_round_is_out_holds_up_nobody():
    club = Club(auto_rule="on", rounds=3).next_round()
    club.wait(WEEK)
    reopen(club.go_ahead().next_round(), club.game("Ann", 1))
    club.finish_round().next_round().play("Ann", round=1)
    assert club.outcome("Ann", 1) is Outcome.WIN and club.replayed() == club.league


def test_a_granted_claim_is_in_a_digest_and_stays_undone():
    club = Club().next_round()
    club.wait(4 * DAY)
    club.do("Ann", claims.claim, None)
    club.wait(DAY)
    assert len(club.notices(notices.Digest)) == 1
    reopen(club, club.game("Ann"))
    club.wait(WEEK)
    assert club.outcome("Ann") is None and trouble(club.league, club.game("Ann"))
