"""After a no-show, the odd bye has to be claimed. Five players start Ann-Cat and Bob-Dan; Eve has the bye."""

import pytest

from core.errors import Refusal
from core.league.model import Barrier
from core.league.notices import Alert, Problem
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.no_shows import claims
from core.league.rules.registration import byes
from core.league.rules.results import reports
from core.league.rules.rounds import drafts
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    club = Club(5, rounds=4, strike_limit="off").next_round()
    club.play("Bob")
    return club


def give_the_bye(club, name="Cat"):
    club.draft((name, None))
    club.mod(drafts.publish)
    return club


@pytest.fixture
def absent(club):
    club.rule("Cat", Verdict.FORFEIT_LOSS)
    return give_the_bye(club)


def test_it_scores_once_it_is_claimed_however_often(absent):
    assert absent.points()["Cat"] == 0
    for _ in range(2):
        absent.do("Cat", byes.claim, 2)
    assert absent.points()["Cat"] == 1 and absent.outcome("Cat") is Outcome.PAIRING_BYE
    assert absent.replayed() == absent.league


def test_nobody_else_can_claim_it(absent):
    with pytest.raises(Refusal, match="who has the bye"):
        absent.do("Ann", byes.claim, 2)


@pytest.mark.parametrize("ended", [False, True])
def test_by_the_next_round_it_is_too_late(absent, ended):
    absent.finish_round()
    absent.mod(leagues.end) if ended else absent.next_round()
    with pytest.raises(Refusal, match="too late"):
        absent.do("Cat", byes.claim, 2)
    assert absent.points()["Cat"] == 0


@pytest.mark.parametrize(("claimed", "points"), [(False, 0), (True, 2)])
def test_a_second_bye_needs_claiming_only_if_the_first_was_not(absent, claimed, points):
    if claimed:
        absent.do("Cat", byes.claim, 2)
    assert give_the_bye(absent.finish_round()).points()["Cat"] == points


@pytest.mark.parametrize("how", ["lost", "conceded", "was stood up"])
def test_whoever_was_there_needs_no_tap(club, how):
    if how == "lost":
        club.play("Ann")
    elif how == "conceded":
        club.do("Cat", reports.concede, None)
    else:
        club.rule("Ann", Verdict.FORFEIT_LOSS)
    assert give_the_bye(club).outcome("Cat") is Outcome.PAIRING_BYE


def test_only_the_latest_game_counts(club):
    club.rule("Cat", Verdict.FORFEIT_LOSS)
    give_the_bye(club, "Dan").finish_round()
    assert give_the_bye(club).outcome("Cat") is Outcome.PAIRING_BYE


@pytest.mark.parametrize("later", [False, True])
def test_it_scores_by_itself_if_the_no_show_is_corrected(absent, later):
    if later:
        absent.finish_round().next_round()
    absent.rule("Cat", Verdict.LOSS, round=1)
    assert absent.outcome("Cat", 2) is Outcome.PAIRING_BYE


def test_what_a_moderator_gives_instead_cannot_be_claimed(absent):
    absent.mod(byes.give, absent.id("Cat"), 2, Outcome.HALF_BYE)
    with pytest.raises(Refusal):
        absent.do("Cat", byes.claim, 2)
    assert absent.outcome("Cat") is Outcome.HALF_BYE


def test_a_claim_does_not_stop_the_round_from_being_withdrawn(absent):
    absent.do("Cat", byes.claim, 2)
    absent.undo()
    assert absent.league.round == 1 and absent.points()["Cat"] == 0


@pytest.mark.parametrize("claimed", [False, True])
def test_a_no_show_that_is_not_ruled_yet_counts_too(claimed):
    """Both of round 1's games are silent, so their forfeits are held back."""
    club = Club(5, rounds=3, auto_rule="on", auto_advance="Thursday 00:00").next_round()
    club.wait(WEEK - DAY // 2)
    for name in ("Ann", "Bob") if claimed else ():
        club.do(name, claims.claim, None)
    club.wait_until(club.league.rounds[1].published + WEEK)
    (holder,) = club.names(club.league.rounds[2].byes)
    assert club.outcome(holder, 1) is None and club.points()[holder] == 0
    club.play(holder, Verdict.LOSS, round=1)
    assert club.points()[holder] == 1


@pytest.mark.parametrize("timed_out", [False, True])
def test_the_moderators_hear_of_one_that_its_holder_could_not_claim(absent, timed_out):
    absent.change_permissions({"Cat": {Barrier.TIMED_OUT: absent.now + WEEK}} if timed_out else {})
    absent.finish_round().next_round()
    assert [alert.problem for alert in absent.notices(Alert)] == [Problem.BYE_UNCLAIMED] * timed_out
