"""Holidays. Round 1 comes out on Thursday 1 January, as Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules import scheduling
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.rulings.cases import trouble
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club


def january(day, hour=0, minute=0):
    return START + (day - 1) * DAY + hour * HOUR + minute * MINUTE


@pytest.fixture
def club():
    return Club(rounds=3, auto_rule="on").next_round()


@pytest.fixture
def weekly():
    return Club(rounds=3, auto_rule="on", deadline="Sunday 23:59", auto_advance="Monday 12:00").next_round()


def test_only_a_moderator_pauses(club):
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", extensions.pause, january(12))


def test_the_deadline_keeps_the_time_that_was_left_and_nobody_is_nagged_meanwhile(club):
    club.wait_until(january(3))
    club.mod(extensions.pause, january(13))
    told = len(club.sent)
    club.wait_until(january(13))
    assert len(club.sent) == told and club.league.rounds[1].deadline == january(18)
    club.wait_until(january(18))
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS and club.replayed() == club.league


def test_a_weekly_deadline_moves_by_whole_weeks(weekly):
    weekly.mod(extensions.pause, january(12))
    weekly.wait_until(january(19, 12))
    assert weekly.league.rounds[1].deadline == january(18, 23, 59)
    assert weekly.league.rounds[2].published == january(19, 12) and not weekly.notices(notices.LateRound)


@pytest.mark.parametrize("paused_at", [january(2), january(5, 11, 30)])
@pytest.mark.parametrize(("until", "day"), [(january(12), 12), (january(12, 12), 12), (january(14), 19)])
def test_the_next_round_takes_the_first_slot_after_it(weekly, paused_at, until, day):
    weekly.finish_round().wait_until(paused_at)
    weekly.mod(extensions.pause, until)
    weekly.wait_until(january(day, 12))
    assert weekly.league.rounds[2].published == january(day, 12) and not weekly.notices(notices.LateRound)


def test_the_last_result_brings_no_round_out_during_it(club):
    club.set(auto_advance="results")
    club.mod(extensions.pause, january(12))
    club.finish_round().wait_until(january(12) - 1)
    assert club.league.round == 1
    club.wait(HOUR + 1)
    assert club.league.round == 2


def test_the_time_to_answer_a_report_does_not_run(club):
    club.report("Ann")
    club.wait(10 * HOUR)
    club.mod(extensions.pause, january(12))
    club.report("Bob")
    for name, stands in (("Ann", january(12, 14)), ("Bob", january(13))):
        club.wait_until(stands - 1)
        assert club.outcome(name) is None
        club.wait(1)
        assert club.outcome(name) is Outcome.WIN


def test_silence_during_it_is_no_ground_for_a_claim(club):
    club.mod(extensions.pause, january(12))
    club.wait_until(january(6))
    club.do("Ann", claims.claim, None)
    club.wait_until(january(14))  # two days of the round's seven have run
    assert club.outcome("Cat") is None


def test_a_deadline_that_has_passed_is_not_brought_back(weekly):
    weekly.play("Bob")
    weekly.write("Ann")
    weekly.wait_until(january(5, 9))
    weekly.mod(extensions.pause, january(12))
    assert weekly.league.rounds[1].deadline == january(4, 23, 59) and trouble(
        weekly.league, weekly.game("Ann")
    )
    weekly.wait_until(january(12, 12))
    assert weekly.league.round == 2


@pytest.mark.parametrize("how", ["ended", "undone"])
@pytest.mark.parametrize("league", ["club", "weekly"])
def test_one_taken_back_at_once_leaves_the_deadline_as_it_was(request, league, how):
    club = request.getfixturevalue(league)
    deadline = club.league.rounds[1].deadline
    club.mod(extensions.pause, START + 4 * WEEK)
    if how == "undone":
        club.undo()
    else:
        club.mod(extensions.pause, club.now)
    assert club.league.rounds[1].deadline == deadline and club.replayed() == club.league


@pytest.mark.parametrize("how", ["ended", "undone"])
def test_one_taken_back_at_once_leaves_the_time_to_answer_as_it_was(club, how):
    club.report("Ann")
    club.mod(extensions.pause, START + 4 * WEEK)
    if how == "undone":
        club.undo()
    else:
        club.mod(extensions.pause, club.now)
    club.wait(DAY)
    assert club.outcome("Ann") is Outcome.WIN


def test_a_time_agreed_for_the_holiday_forfeits_nobody(club):
    offer = club.offer("Ann", january(4)).offers[-1]
    club.do("Cat", scheduling.accept, club.game("Cat").id, offer.id)
    club.mod(extensions.pause, january(12))
    club.wait_until(january(4, 0, 20))
    club.do("Ann", claims.claim, None)
    club.wait_until(january(25))
    assert club.outcome("Cat") is None and trouble(club.league, club.game("Cat"))


def test_a_first_round_that_comes_out_by_itself_is_put_off_by_its_setting():
    with pytest.raises(Refusal, match="/league set starts"):
        Club(starts="Monday 19:00").mod(extensions.pause, january(14))
