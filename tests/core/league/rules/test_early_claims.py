"""A claim that comes too early is remembered. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.league import notices
from core.league.rules import scheduling
from core.league.rules.no_shows import claims
from core.league.rules.rulings.cases import trouble
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club


@pytest.fixture
def club():
    return Club(auto_rule="on").next_round()


def agree(club, time):
    game = club.offer("Cat", time)
    club.do("Ann", scheduling.accept, game.id, game.offers[-1].id)


def asked_at(club, moment):
    club.wait_until(moment - 1)
    early = club.notices(notices.ClaimPrompt)
    club.wait(1)
    return not early and [it.entry for it in club.notices(notices.ClaimPrompt)] == [club.id("Ann")]


def test_the_player_is_asked_once_half_the_round_has_gone(club):
    club.wait(DAY)
    club.do("Ann", claims.claim, None)
    club.do("Ann", claims.claim, None)
    assert asked_at(club, START + 84 * HOUR) and not club.notices(notices.ClaimCard)
    assert club.do("Ann", claims.claim, None).claim
    club.wait(DAY)
    assert club.outcome("Ann") is Outcome.FORFEIT_WIN and len(club.notices(notices.ClaimPrompt)) == 1
    assert club.replayed() == club.league


def test_an_offer_brings_the_question_forward(club):
    club.do("Ann", claims.claim, None)
    club.offer("Ann", START + 2 * DAY)
    assert asked_at(club, START + DAY)


def test_the_player_is_asked_a_quarter_of_an_hour_after_an_agreed_time(club):
    agree(club, START + 2 * DAY)
    club.wait(2 * DAY + 5 * MINUTE)
    club.do("Ann", claims.claim, None)
    assert asked_at(club, START + 2 * DAY + 15 * MINUTE)


def test_the_question_outlives_an_outage(club):
    club.do("Ann", claims.claim, None)
    club.outage(5 * DAY)
    assert len(club.notices(notices.ClaimPrompt)) == 1


@pytest.mark.parametrize("since", ["reported", "agreed"])
def test_nobody_is_asked_once_the_opponent_has_turned_up(club, since):
    club.do("Ann", claims.claim, None)
    club.wait(HOUR)
    if since == "reported":
        club.report("Cat")
    else:
        agree(club, START + 6 * DAY)
    club.wait(5 * DAY)
    assert not club.notices(notices.ClaimPrompt)


@pytest.mark.parametrize("threads", ["on", "off"])
@pytest.mark.parametrize("opponent_offered", [False, True])
def test_with_no_second_try_a_moderator_decides(threads, opponent_offered):
    club = Club(auto_rule="on", threads=threads).next_round()
    if opponent_offered:
        club.offer("Cat", START + DAY)
    club.wait(DAY + 20 * MINUTE)
    club.do("Ann", claims.claim, None)
    club.wait(WEEK)
    assert club.outcome("Ann") is None and trouble(club.league, club.game("Ann"))


def test_two_early_claims_go_to_a_moderator(club):
    for name in ("Ann", "Cat"):
        club.do(name, claims.claim, None)
    club.wait(WEEK)
    assert club.outcome("Ann") is None and trouble(club.league, club.game("Ann"))
