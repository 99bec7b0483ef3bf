"""Agreeing a time, and turning up for it. Ann plays Cat."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules import scheduling
from core.league.settings import DAY, HOUR, WEEK
from tests.support.rules import START, Club

TIME = START + 2 * DAY


@pytest.fixture
def club():
    return Club().next_round()


def offer(club, name, time=TIME):
    return club.offer(name, time).offers[-1].id


def accept(club, name, offer_id):
    return club.do(name, scheduling.accept, club.game("Ann").id, offer_id)


def test_a_time_is_agreed_once_the_opponent_accepts_it(club):
    offered = offer(club, "Ann")
    assert club.game("Ann").agreed is None
    assert accept(club, "Cat", offered).agreed.time == TIME
    assert len(club.notices(notices.TimeAgreed)) == 1


def test_offering_the_opponents_time_accepts_it(club):
    offer(club, "Ann")
    offer(club, "Cat")
    assert club.game("Ann").agreed.time == TIME


@pytest.mark.parametrize(("name", "why"), [("Ann", "your own offer"), ("Bob", "for the players")])
def test_only_the_opponent_can_accept(club, name, why):
    offered = offer(club, "Ann")
    with pytest.raises(Refusal, match=why):
        accept(club, name, offered)


def test_a_time_can_be_offered_up_to_the_deadline(club):
    offer(club, "Ann", START + WEEK)
    with pytest.raises(Refusal, match="deadline"):
        offer(club, "Ann", START + WEEK + 1)


def test_a_replaced_offer_cannot_be_accepted(club):
    old = offer(club, "Ann")
    offer(club, "Ann", TIME + HOUR)
    with pytest.raises(Refusal, match="no longer stands"):
        accept(club, "Cat", old)


def test_a_time_that_has_passed_cannot_be_accepted(club):
    offered = offer(club, "Ann")
    club.wait_until(TIME + 1)
    with pytest.raises(Refusal, match="passed"):
        accept(club, "Cat", offered)


def test_an_agreed_time_holds_until_another_is_accepted(club):
    accept(club, "Cat", offer(club, "Ann"))
    later = offer(club, "Cat", TIME + DAY)
    assert club.game("Ann").agreed.time == TIME
    assert accept(club, "Ann", later).agreed.time == TIME + DAY


def test_players_are_reminded_an_hour_before_their_time(club):
    accept(club, "Cat", offer(club, "Ann"))
    club.wait_until(TIME - HOUR - 1)
    assert not club.notices(notices.TimeReminder)
    club.wait(1)
    assert [it.game for it in club.notices(notices.TimeReminder)] == [club.game("Ann").id]


def test_a_player_can_say_that_they_are_here_from_the_reminder_on(club):
    accept(club, "Cat", offer(club, "Ann"))
    club.wait_until(TIME - HOUR - 1)
    with pytest.raises(Refusal, match="too soon"):
        club.do("Ann", scheduling.arrive, club.game("Ann").id)
    club.wait(1)
    game = club.do("Ann", scheduling.arrive, club.game("Ann").id)
    assert [it.entry for it in game.arrivals] == [club.id("Ann")]


@pytest.mark.parametrize(("agreed", "why"), [(False, "No time is agreed"), (True, "long past")])
def test_nobody_arrives_without_an_agreed_time_or_a_day_after_it(club, agreed, why):
    offered = offer(club, "Ann")
    if agreed:
        accept(club, "Cat", offered)
    club.wait_until(TIME + DAY)
    with pytest.raises(Refusal, match=why):
        club.do("Ann", scheduling.arrive, club.game("Ann").id)


def test_a_decided_game_takes_no_offer(club):
    club.play("Ann")
    with pytest.raises(Refusal, match="already decided"):
        offer(club, "Cat")
