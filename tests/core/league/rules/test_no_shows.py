"""No-show claims and strikes. Ann plays Cat."""

import pytest

from core.errors import Refusal
from core.league.model import Status
from core.league.results import Verdict
from core.league.rules import scheduling
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.registration import leaving
from core.league.rules.results import reports
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

TIME = START + 2 * DAY


@pytest.fixture
def club():
    return Club(rounds=4).next_round()


def agree_a_time(club):
    for name in ("Ann", "Cat"):
        club.offer(name, TIME)


def claim_silence(club):
    """Half the round goes by, and Ann claims. Returns the IDs of the game and the claim."""
    club.wait(WEEK // 2)
    game = club.do("Ann", claims.claim, None)
    return game.id, game.claim.id


def strikes_of(club, name):
    return strikes(club.league, club.id(name))[club.id(name)]


def test_a_missed_time_can_be_claimed_after_15_minutes(club):
    agree_a_time(club)
    club.wait_until(TIME + 15 * MINUTE)
    assert club.do("Ann", claims.claim, None).claim.missed


def test_an_offer_can_be_claimed_on_once_it_is_unanswered_for_claim_hours(club):
    club.offer("Ann", TIME)
    club.wait(DAY)
    assert club.do("Ann", claims.claim, None).claim.by == club.id("Ann")


def test_there_is_no_claim_against_an_opponent_who_turned_up(club):
    agree_a_time(club)
    club.wait_until(TIME)
    club.do("Cat", scheduling.arrive, club.game("Cat").id)
    club.wait(15 * MINUTE)
    with pytest.raises(Refusal, match="I'm here"):
        club.do("Ann", claims.claim, None)


def test_there_is_no_claim_on_a_reported_game(club):
    club.wait(WEEK // 2)
    club.report("Cat")
    with pytest.raises(Refusal, match="reported"):
        club.do("Ann", claims.claim, None)


def test_an_unanswered_claim_is_granted_after_claim_hours(club):
    claim_silence(club)
    club.wait(DAY - 1)
    assert club.outcome("Ann") is None
    club.wait(1)
    assert club.outcome("Ann") is Outcome.FORFEIT_WIN
    assert (strikes_of(club, "Ann"), strikes_of(club, "Cat")) == (0, 1)


def test_an_objection_hands_the_claim_to_the_moderators(club):
    ids = claim_silence(club)
    club.do("Cat", claims.object_to, *ids, "I wrote twice")
    club.wait(2 * DAY)
    assert trouble(club.league, club.game("Ann")) is Trouble.CONTESTED
    with pytest.raises(Refusal, match="contested"):
        club.do("Ann", claims.withdraw, *ids)


@pytest.mark.parametrize(("name", "rule"), [("Ann", claims.object_to), ("Cat", claims.withdraw)])
def test_neither_side_can_press_the_others_button(club, name, rule):
    ids = claim_silence(club)
    with pytest.raises(Refusal, match=f"is for {club.opponent(name)}"):
        club.do(name, rule, *ids)


def test_a_withdrawn_claim_is_never_granted(club):
    club.do("Ann", claims.withdraw, *claim_silence(club))
    club.wait(2 * DAY)
    assert club.outcome("Ann") is None


@pytest.mark.parametrize(("ahead", "left"), [(DAY, None), (MINUTE, Trouble.CONTESTED)])
def test_a_real_offer_ends_a_claim_of_silence_and_a_token_one_does_not(club, ahead, left):
    claim_silence(club)
    club.offer("Cat", club.now + ahead)
    club.wait(2 * DAY)
    assert club.outcome("Ann") is None
    assert trouble(club.league, club.game("Ann")) is left


def test_conceding_and_leaving_are_not_strikes(club):
    club.do("Ann", reports.concede, None)
    club.do("Bob", leaving.drop)
    assert strikes_of(club, "Ann") == strikes_of(club, "Bob") == 0


def test_the_second_strike_leaves_a_player_out_until_they_are_back(club):
    club.rule("Cat", Verdict.FORFEIT_LOSS)
    assert club.entry("Cat").active
    club.finish_round().next_round().rule("Cat", Verdict.FORFEIT_LOSS)
    assert club.finish_round().next_round().game("Cat") is None
    assert club.join("Cat").active


def test_a_correction_lifts_a_strike_and_what_it_cost(club):
    club.set(strike_limit=1)
    club.rule("Cat", Verdict.FORFEIT_LOSS)
    assert club.entry("Cat").status is Status.BENCHED
    club.rule("Cat", Verdict.LOSS)
    assert (strikes_of(club, "Cat"), club.entry("Cat").status) == (0, Status.ACTIVE)
