"""Holidays. Round 1 comes out on Thursday 1 January, as Ann-Cat and Bob-Dan."""

from contextlib import suppress
from random import Random

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules import knockout, scheduling
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.rulings import decisions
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
    club.play("Bob")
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


def test_six_days_before_a_weekly_pause_are_six_or_more_after_it(weekly):
    weekly.finish_round().wait_until(january(5, 23, 59))
    weekly.mod(extensions.pause, january(15, 23, 59))  # 18 January would leave three days
    assert weekly.league.rounds[2].deadline == january(25, 23, 59)


def test_a_pause_lengthened_by_the_hour_adds_no_week_each_time(weekly):
    for hour in range(5):
        weekly.mod(extensions.pause, january(12, hour))
    assert weekly.league.rounds[1].deadline == january(18, 23, 59)


@pytest.mark.parametrize("how", ["ended", "undone"])
def test_a_pause_of_a_minute_costs_the_season_no_week(weekly, how):
    weekly.mod(extensions.pause, january(12))
    weekly.wait(MINUTE)
    weekly.undo() if how == "undone" else weekly.mod(extensions.pause, weekly.now)
    assert weekly.league.rounds[1].deadline == january(4, 23, 59)


def test_the_hour_that_spring_takes_costs_the_season_no_week():
    club = Club(timezone="Berlin", deadline="Sunday 23:59", auto_advance="Monday 12:00")
    club.wait_until(january(75, 11))  # Monday 16 March, 12:00 in Berlin
    club.next_round().mod(extensions.pause, club.now + WEEK)
    assert club.league.rounds[1].deadline == january(88, 21, 59)  # 29 March, 23:59 in summer time


def test_undoing_one_that_has_run_for_days_does_not_take_those_days(club):
    club.mod(extensions.pause, january(20))
    club.wait_until(january(10))
    club.undo()
    assert club.league.rounds[1].deadline == january(17)


def test_undoing_its_end_brings_back_its_deadline_and_stops_the_time_to_answer(weekly):
    weekly.report("Ann")
    weekly.mod(extensions.pause, january(15))
    weekly.wait_until(january(4))
    weekly.mod(extensions.pause, weekly.now)
    assert weekly.league.rounds[1].deadline == january(11, 23, 59)
    weekly.undo()
    assert (weekly.league.paused_until, weekly.league.rounds[1].deadline) == (
        january(15),
        january(18, 23, 59),
    )
    weekly.wait_until(january(16) - 1)
    assert weekly.outcome("Ann") is None


@pytest.mark.parametrize("step", ["round", "cut"])
def test_undoing_a_round_brings_back_the_pause_that_it_ended(step):
    club = Club(rounds=3 if step == "round" else 1, auto_advance="Monday 12:00").next_round().finish_round()
    club.mod(extensions.pause, january(20))
    club.next_round() if step == "round" else club.mod(knockout.cut, 4)
    assert not club.league.paused_until
    club.wait(HOUR)
    club.undo()
    assert (club.league.round, club.league.paused_until) == (1, january(20))
    assert club.replayed() == club.league


def test_undoing_a_round_brings_back_no_pause_that_is_over(club):
    club.finish_round().mod(extensions.pause, january(2))
    club.next_round().wait_until(january(3))
    club.undo()
    assert not club.league.paused_until


def test_the_hours_after_a_late_last_call_do_not_run_out_in_it(club):
    club.play("Bob")
    club.wait_until(january(6, 12))
    club.delivering = False
    club.wait_until(january(7, 23))
    club.deliver()  # an hour before the deadline, so they have until 11:00
    club.delivering = True
    club.wait_until(january(8, 1))
    club.mod(extensions.pause, january(12))
    club.wait_until(january(12, 10) - 1)
    assert club.outcome("Ann") is None and club.game("Ann").rule_at == january(12, 10)


def time_left(club):
    """For each open game, once any pause is over."""
    league = club.league
    resumption = max(club.now, league.paused_until)
    return {game.id: league.deadline_of(game) - resumption for game in league.open_games()}


@pytest.mark.parametrize("seed", range(150))
def test_no_pause_leaves_anybody_less_time_than_they_had(seed):
    chance = Random(seed)
    calendar = chance.choice(
        [
            {},
            {"round_length": "3d"},
            {"deadline": "Friday 18:00"},
            {"round_length": "14d", "auto_advance": "Monday 12:00"},
            {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00"},
        ]
    )
    club = Club(6, rounds=1, **calendar).next_round()
    if chance.random() < 0.3:
        club.mod(decisions.postpone, club.game("Bob").id)
        club.mod(extensions.extend_game, club.game("Bob").id, 5 * DAY)
    owed, pauses = time_left(club), []
    for _ in range(14):
        paused, had = club.league.paused_until > club.now, time_left(club)
        step = chance.choice(["wait", "wait", "pause", "pause", "end", "undo", "extend"])
        if step == "wait":
            resumption = max(club.now, club.league.paused_until)
            club.wait(chance.randrange(HOUR, 3 * DAY))
            owed = {game: left - max(0, club.now - resumption) for game, left in owed.items()}
        elif step == "extend":
            game = club.game(chance.choice(["Ann", "Bob"]))
            club.mod(extensions.extend_game, game.id, chance.randrange(HOUR, 4 * DAY))
            owed[game.id] = time_left(club)[game.id]
        elif step == "undo" and pauses:
            with suppress(Refusal):  # a later extension may depend on it
                club.undo(pauses[-1][0])
                _, spare = pauses.pop()
                owed = {game: owed[game] - spare[game] for game in owed}
        elif step == "pause" or (step == "end" and paused):
            club.mod(
                extensions.pause, club.now + (chance.randrange(HOUR, 20 * DAY) if step == "pause" else 0)
            )
            # A new pause owes them all that they have, with what whole weeks had added to an earlier one.
            spare = {game: 0 if paused or had[game] <= 0 else had[game] - owed[game] for game in owed}
            pauses.append((len(club.log), spare))
            owed = {game: owed[game] + spare[game] for game in owed}
        left = time_left(club)
        assert all(left[game] >= owed[game] for game in left if owed[game] > 0), step
    assert club.replayed() == club.league


def test_a_league_whose_pause_comes_back_by_an_undo_still_resumes_by_itself(weekly):
    weekly.finish_round().mod(extensions.pause, january(18))
    weekly.next_round().undo()
    weekly.wait_until(january(19, 12))
    assert weekly.league.round == 2
