"""Changing a league's days. It is Thursday 1 January, so Monday 5 January is the first slot."""

from itertools import islice
from random import Random

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.change import Change
from core.league.rules import days, settings
from core.league.rules.days import Surprise
from core.league.rules.deadlines import extensions
from core.league.rules.rounds.forecast import coming_rounds
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.league.settings.catalogue import SETTINGS
from core.league.settings.rhythm import rhythm_of
from core.times import Slot
from tests.support.rules import START, Club

WEEKLY = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00"}
MONDAY_NOON = START + 4 * DAY + 12 * HOUR


def running(**typed):
    club = Club(rounds=6, **WEEKLY | typed)
    club.wait_until(MONDAY_NOON)
    return club.next_round()


def judged(club, setting_up=False, **typed):
    """The surprise, and the remedy for it."""
    change = Change(club.league, None, club.now, club.chance)
    settings.configure_all(change, typed)
    length = SETTINGS["round_length"].kind.parse(typed.get("round_length", "off"))
    found = days.surprise(club.league, change.league, club.now, length, setting_up)
    remedy = days.remedy(club.league.settings, change.league.settings, typed, length)
    return found, remedy if found is Surprise.LENGTH else {}


@pytest.mark.parametrize(
    ("typed", "length", "weeks"),
    [
        ({}, 6 * DAY + 12 * HOUR - MINUTE, 1),
        ({"deadline": "Tuesday 20:00"}, 32 * HOUR, 1),
        ({"deadline": "Monday 20:00"}, WEEK + 8 * HOUR, 2),
        ({"round_length": "14d"}, 13 * DAY + 12 * HOUR - MINUTE, 2),
        ({"deadline": "off", "round_length": "10d"}, WEEK - 2 * HOUR, 1),
        ({"deadline": "off", "round_length": "3d"}, 3 * DAY, 1),
    ],
)
def test_how_long_rounds_really_last(typed, length, weeks):
    assert rhythm_of(Club(0, **WEEKLY | typed).league.settings) == (length, weeks, 1)


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ({"deadline": "Tuesday 20:00"}, {"auto_advance": "Wednesday 12:00"}),
        ({"deadline": "Monday 20:00"}, {"auto_advance": "Tuesday 12:00"}),
        ({"deadline": "Friday 18:00"}, {"auto_advance": "Saturday 12:00"}),
        ({"auto_advance": "Friday 12:00"}, {"deadline": "Thursday 23:59"}),
        ({"auto_advance": "Sunday 20:00"}, {"deadline": "Saturday 23:59"}),
        ({"round_length": "3d"}, {"deadline": "Thursday 23:59"}),
        ({"round_length": "10d"}, {}),
    ],
)
def test_another_length_is_asked_about_and_the_other_day_offered(typed, remedy):
    assert judged(running(), **typed) == (Surprise.LENGTH, remedy)


@pytest.mark.parametrize(
    "typed",
    [
        {"deadline": "Sunday 18:00"},
        {"deadline": "Saturday 23:59"},
        {"deadline": "off"},
        {"deadline": "Tuesday 20:00", "auto_advance": "Wednesday 12:00"},
        {"auto_advance": "off"},
        {"round_length": "14d"},
        {"timezone": "Tokyo"},
    ],
)
def test_a_change_that_does_what_it_says_is_not(typed):
    assert judged(running(), **typed) == (None, {})


def test_a_first_choice_is_asked_about_only_if_it_is_not_sensible():
    club = Club(**WEEKLY)
    assert judged(club, setting_up=True, deadline="Friday 18:00")[0] is None
    assert judged(club, deadline="Friday 18:00")[0] is Surprise.LENGTH
    assert judged(club, setting_up=True, deadline="Tuesday 20:00")[0] is Surprise.LENGTH
    assert judged(Club(deadline="Tuesday 20:00"), auto_advance="Monday 12:00")[0] is Surprise.LENGTH
    assert judged(Club().next_round(), deadline="Tuesday 20:00")[0] is None
    assert judged(Club().next_round(), auto_advance="Monday 12:00")[0] is None


def test_going_back_to_whole_weeks_is_asked_about_and_needs_no_other_day():
    assert judged(running(deadline="Tuesday 20:00"), deadline="Sunday 23:59") == (Surprise.LENGTH, {})


def test_a_zone_whose_slot_falls_before_the_open_deadline_would_cost_a_week():
    assert judged(running(), timezone="Auckland")[0] is Surprise.NEXT_ROUND


def test_without_a_slot_a_new_deadline_stretches_the_next_round():
    assert judged(running(auto_advance="results"), deadline="Wednesday 23:59")[0] is Surprise.NEXT_ROUND


def test_short_rounds_get_their_reminders_and_last_call_while_they_run():
    club = running(auto_rule="on").finish_round()
    club.set(deadline="Tuesday 20:00")
    club.wait_until(MONDAY_NOON + WEEK + 20 * HOUR - 1)
    assert club.league.round == 2 and not club.notices(notices.LastCall)
    club.wait(1)
    assert club.notices(notices.LastCall)
    club.play("Ann")
    club.wait(12 * HOUR)
    assert club.league.round_complete  # the clock has ruled the silent game


@pytest.mark.parametrize(
    ("then", "length"),
    [
        ({"deadline": "Sunday 23:59"}, WEEK),
        ({"auto_advance": "Wednesday 12:00"}, WEEK),
        ({"deadline": "Monday 20:00"}, WEEK),
        ({"deadline": "off"}, WEEK),
        ({"auto_advance": "results"}, WEEK),
        ({"deadline": "Wednesday 20:00"}, 56 * HOUR),
        ({"round_length": "14d"}, 2 * WEEK),
    ],
)
def test_the_length_follows_short_days_and_follows_back(then, length):
    club = running(deadline="Tuesday 20:00")
    assert club.league.settings.round_length == 32 * HOUR > club.league.settings.claim_hours * 4 * HOUR
    club.set(**then)
    assert (club.league.settings.round_length, club.league.settings.claim_hours) == (length, 24)


def test_a_weekly_evening_stays_an_evening():
    club = Club(round_length="3h", auto_advance="Monday 19:00", deadline="Monday 22:00")
    club.set(deadline="Monday 23:00")
    assert rhythm_of(club.league.settings) == (4 * HOUR, 1, 1)


def test_one_day_is_not_undone_from_under_the_other():
    club = running()
    club.set(deadline="Saturday 23:59")
    first = len(club.log)
    club.set(auto_advance="Sunday 12:00")
    with pytest.raises(Refusal, match="depend"):
        club.undo(first)


@pytest.mark.parametrize("seed", range(120))
def test_the_dates_foretold_are_those_that_the_timers_keep(seed):
    chance = Random(seed)

    def a_day():
        return str(Slot(chance.randrange(7), chance.randrange(48) * 30))

    club = Club(6, rounds=5, strike_limit="off", auto_rule="on", **WEEKLY)
    club.wait(chance.choice([0, 58 * DAY, 72 * DAY, 285 * DAY]))  # some run over a change of clocks
    if chance.random() < 0.25:
        club.set(starts="in 50 hours")
    else:
        club.next_round().wait(chance.randrange(3 * DAY))
        if chance.random() < 0.3:
            club.finish_round()
        if chance.random() < 0.2:
            club.mod(extensions.pause, club.now + chance.randrange(HOUR, 20 * DAY))
    changes = {
        "deadline": chance.choice([a_day(), a_day(), "off"]),
        "auto_advance": a_day(),
        "timezone": chance.choice(["Berlin", "New York", "Auckland"]),
        "round_length": chance.choice(["2d", "7d", "10d", "14d"]),
    }
    club.set(**dict(chance.sample(sorted(changes.items()), chance.randint(1, 4))))
    foretold = list(islice(coming_rounds(club.league, club.now), 3))
    assert len(foretold) == 3
    for number, start, deadline in foretold:
        club.wait_until(start)
        assert club.league.round == number
        assert (club.league.rounds[number].published, club.league.rounds[number].deadline) == (
            start,
            deadline,
        )
