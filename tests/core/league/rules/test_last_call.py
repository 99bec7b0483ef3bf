"""The warning before any forfeit, and the answers to it. Four players start Ann-Cat and Bob-Dan."""

from contextlib import suppress

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules.deadlines import extensions, reminders
from core.league.rules.rulings import decisions
from core.league.rules.rulings.cases import trouble
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

DEADLINE = START + WEEK


def with_one_game_open(**settings):
    club = Club(**settings).next_round()
    club.play("Bob")
    return club


@pytest.fixture
def club():
    return with_one_game_open(auto_rule="on")


def forfeits_at(club, moment):
    club.wait_until(moment - 1)
    before = club.outcome("Ann")
    club.wait(1)
    return before is None and club.outcome("Ann") is Outcome.FORFEIT_LOSS


def ask_for_time(club, *names):
    for name in names:
        club.do(name, reminders.ask_for_time, club.game(name).id)


@pytest.mark.parametrize(("days", "hours"), [(14, 30), (7, 30), (6, 12), (2, 12), (1, 12)])
def test_it_comes_before_the_deadline_and_delays_nothing(days, hours):
    club = Club(auto_rule="on", round_length=f"{days}d").next_round()
    club.play("Bob")
    club.wait(days * DAY - hours * HOUR - 1)
    assert not club.notices(notices.LastCall)
    club.wait(1)
    assert [it.games for it in club.notices(notices.LastCall)] == [(club.game("Ann").id,)]
    assert forfeits_at(club, START + days * DAY)


def test_without_auto_rule_nobody_is_threatened():
    club = Club().next_round()
    club.wait(2 * WEEK)
    assert not club.notices(notices.LastCall)


def test_a_league_without_threads_relies_on_it():
    club = with_one_game_open(auto_rule="on", threads="off")
    assert forfeits_at(club, DEADLINE) and club.notices(notices.LastCall) and not club.league.threads


@pytest.mark.parametrize(("back", "ruled"), [(-13, 0), (-12, 0), (-11, 1), (-7, 5)])
def test_one_that_an_outage_made_late_still_gives_twelve_hours(club, back, ruled):
    club.wait_until(DEADLINE - 31 * HOUR)
    club.outage((31 + back) * HOUR)
    assert forfeits_at(club, DEADLINE + ruled * HOUR)
    assert len(club.notices(notices.LastCall)) == 1 and club.replayed() == club.league


@pytest.mark.parametrize("back", [0, 30])
def test_after_an_outage_of_over_a_day_that_outlasts_the_round_a_moderator_decides(club, back):
    club.wait_until(DEADLINE - 31 * HOUR)
    club.outage((31 + back) * HOUR)
    club.wait(WEEK)
    assert club.outcome("Ann") is None and trouble(club.league, club.game("Ann"))


def test_its_time_starts_when_it_is_delivered(club):
    club.delivering = False
    club.wait_until(DEADLINE + 2 * DAY)
    club.deliver()
    assert forfeits_at(club, DEADLINE + 2 * DAY + 12 * HOUR)


def test_a_deadline_brought_forward_still_gives_twelve_hours(club):
    club.wait_until(DEADLINE - 25 * HOUR)
    club.mod(extensions.move_round, club.now + 2 * HOUR)
    assert forfeits_at(club, DEADLINE - 13 * HOUR)


def test_turning_auto_rule_on_after_the_deadline_gives_twelve_hours():
    club = with_one_game_open()
    club.wait_until(DEADLINE + DAY)
    club.set(auto_rule="on")
    assert forfeits_at(club, DEADLINE + DAY + 12 * HOUR)


def test_an_extended_round_gets_another(club):
    club.wait_until(DEADLINE - HOUR)
    club.mod(extensions.extend_round, 3 * DAY)
    assert forfeits_at(club, DEADLINE + 3 * DAY) and len(club.notices(notices.LastCall)) == 2


def test_a_short_round_that_was_extended_to_days_gives_twelve_hours():
    club = Club(auto_rule="on", round_length="50m").next_round()
    club.offer("Ann", START + 30 * MINUTE)
    club.mod(extensions.move_round, START + 3 * DAY)
    club.wait_until(START + 3 * DAY - 12 * HOUR)
    assert club.notices(notices.LastCall)


@pytest.mark.parametrize("name", ["Ann", "Cat"])
def test_we_played_from_either_player_keeps_the_clock_off(club, name):
    club.offer("Ann", START + 2 * DAY)
    club.wait_until(DEADLINE - 1)
    club.do(name, reminders.say_played, club.game(name).id)
    club.wait(WEEK)
    assert club.outcome("Ann") is None and trouble(club.league, club.game("Ann"))


def test_more_time_takes_both_players_and_works_once(club):
    club.wait_until(DEADLINE - HOUR)
    ask_for_time(club, "Ann", "Ann")
    assert club.league.deadline_of(club.game("Ann")) == DEADLINE
    ask_for_time(club, "Cat")
    assert club.league.deadline_of(club.game("Ann")) == DEADLINE + 2 * DAY
    assert club.league.deadline_of(club.game("Bob")) == DEADLINE
    with pytest.raises(Refusal, match="already"):
        ask_for_time(club, "Cat")
    assert club.replayed() == club.league


def test_whoever_asked_for_time_in_vain_does_not_forfeit(club):
    club.wait_until(DEADLINE - HOUR)
    ask_for_time(club, "Ann")
    club.wait(WEEK)
    assert club.outcome("Ann") is not Outcome.FORFEIT_LOSS


def test_more_time_puts_no_deadline_on_a_postponed_game(club):
    club.wait_until(DEADLINE - HOUR)
    club.mod(decisions.postpone, club.game("Ann").id)
    with suppress(Refusal):
        ask_for_time(club, "Ann", "Cat")
    assert club.league.deadline_of(club.game("Ann")) is None
