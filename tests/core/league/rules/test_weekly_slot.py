"""Dates stay where they were put. Round 1 comes out on Thursday 1 January, as Ann-Cat and Bob-Dan."""

from datetime import datetime

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.results import reports
from core.league.rules.rulings.cases import trouble
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

WEEKLY = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00"}


def utc(text):
    return int(datetime.fromisoformat(f"2026-{text}+00:00").timestamp())


SLOT = utc("01-05 12:00")


def weekly(**settings):
    rounds = {} if "format" in settings else {"rounds": 3}
    return Club(**WEEKLY | rounds | settings).next_round()


def report_on_sunday_night(club, name="Cat"):
    for game in club.league.games_in(club.league.round):
        if club.id(name) not in game.sides:
            club.play(club.league.name(min(game.sides)))
    club.wait_until(utc("01-04 23:00"))
    return club.report(name)


def dates(club, number):
    return club.league.rounds[number].published, club.league.rounds[number].deadline


def test_a_round_keeps_the_timings_that_it_was_published_with():
    club = Club(auto_rule="on").next_round()
    club.set(round_length="50m")
    club.report("Bob")
    club.offer("Ann", START + 2 * DAY)
    club.wait(35 * MINUTE)
    assert club.do("Ann", claims.claim, None).claim is None
    club.wait_until(START + DAY - 1)
    assert club.outcome("Bob") is None
    club.wait(1)
    club.do("Ann", claims.claim, None)
    club.wait(DAY - 1)
    assert club.outcome("Ann") is None and dates(club, 1) == (START, START + WEEK)
    club.wait(1)
    assert dates(club.next_round(), 2) == (START + 2 * DAY, START + 2 * DAY + 50 * MINUTE)
    assert club.replayed() == club.league


@pytest.mark.parametrize("change", [{"deadline": "Friday 10:00"}, {"timezone": "Tokyo"}, {"deadline": "off"}])
def test_a_setting_does_not_move_the_open_rounds_deadline(change):
    club = weekly()
    club.set(**change)
    club.wait(DAY)
    assert dates(club, 1) == (START, utc("01-04 23:59"))


@pytest.mark.parametrize(
    ("zone", "start", "deadline", "slot", "next_deadline"),
    [
        ("New York", "02-23 17:00", "03-02 04:59", "03-02 17:00", "03-09 03:59"),
        ("New York", "03-02 17:00", "03-09 03:59", "03-09 16:00", "03-16 03:59"),
        ("Berlin", "10-19 10:00", "10-25 22:59", "10-26 11:00", "11-01 22:59"),
        ("Sydney", "03-30 01:00", "04-05 13:59", "04-06 02:00", "04-12 13:59"),
    ],
)
def test_the_deadline_and_the_slot_follow_the_clock_changes(zone, start, deadline, slot, next_deadline):
    club = Club(timezone=zone, **WEEKLY)
    club.wait_until(utc(start))
    club.next_round().finish_round().wait_until(utc(slot))
    assert [dates(club, 1), dates(club, 2)] == [(utc(start), utc(deadline)), (utc(slot), utc(next_deadline))]


def test_a_deadline_just_after_the_slot_does_not_forfeit_a_weekly_round_overnight():
    club = weekly(auto_advance="Sunday 20:00", auto_rule="on").finish_round()
    club.wait_until(utc("01-05 20:00"))
    assert club.league.round == 2 and club.outcome("Ann") is None


@pytest.mark.parametrize("auto_rule", ["on", "off"])
def test_an_unconfirmed_report_is_paired_as_reported_and_keeps_its_time(auto_rule):
    club = weekly(auto_rule=auto_rule)
    report_on_sunday_night(club)
    club.wait_until(utc("01-05 23:00") - 1)
    assert dates(club, 2) == (SLOT, utc("01-11 23:59")) and club.pairs(2) == {"Bob-Cat", "Ann-Dan"}
    assert club.outcome("Cat", 1) is None
    club.wait(1)
    assert club.outcome("Cat", 1) is Outcome.WIN and not club.notices(notices.RulingCard)
    assert club.replayed() == club.league


def test_the_opponent_can_dispute_it_after_the_round_is_out():
    club = weekly()
    report = report_on_sunday_night(club)
    club.wait_until(utc("01-05 22:59"))
    club.do("Ann", reports.dispute, club.game("Ann", 1).id, report, "I won")
    club.wait(DAY)
    assert club.outcome("Ann", 1) is None and trouble(club.league, club.game("Ann", 1))


@pytest.mark.parametrize(("winner", "pair"), [("Cat", "Bob-Cat"), ("Ann", "Ann-Bob")])
def test_a_report_made_during_the_review_is_paired_as_reported(winner, pair):
    club = weekly(auto_rule="on")
    club.play("Bob")
    club.write("Ann")
    club.wait_until(SLOT - 30 * MINUTE)
    club.report(winner)
    club.wait_until(SLOT)
    assert pair in club.pairs(2)


def test_a_round_robin_goes_out_over_an_unconfirmed_report():
    club = weekly(format="round-robin")
    report_on_sunday_night(club)
    club.wait_until(SLOT)
    assert dates(club, 2) == (SLOT, utc("01-11 23:59"))


def test_with_confirm_hours_off_the_round_waits():
    club = weekly(confirm_hours="off")
    report_on_sunday_night(club)
    club.wait(WEEK)
    assert club.league.round == 1


def test_a_knockout_waits_then_says_that_it_is_late():
    club = weekly(rounds=1, auto_rule="on").finish_round()
    club.mod(knockout.cut, 4)
    if club.league.round == 1:
        club.next_round()
    report_on_sunday_night(club)
    club.wait_until(utc("01-06 00:00"))
    assert club.league.round == 2 and [it.round for it in club.notices(notices.LateRound)] == [3]


@pytest.mark.parametrize("case", ["both wrote", "disputed"])
@pytest.mark.parametrize(
    ("settings", "round_out"),
    [({"auto_rule": "on"}, 2), ({}, 1), ({"format": "round-robin"}, 2)],
)
def test_a_game_with_the_moderators_holds_up_no_round_robin_nor_a_swiss_with_auto_rule(
    case, settings, round_out
):
    club = weekly(**settings)
    club.play("Bob")
    other = club.opponent("Ann")
    if case == "disputed":
        club.do(other, reports.dispute, club.game("Ann").id, club.report("Ann"), "I won")
    else:
        club.write("Ann")
        club.write(other)
    club.wait_until(SLOT)
    assert club.league.round == round_out and trouble(club.league, club.game("Ann", 1))
    if round_out == 2:
        club.finish_round().wait_until(SLOT + WEEK)
        assert club.league.round == 3 and club.game("Ann", 1).postponed
        club.rule("Ann", Verdict.WIN, round=1)
        assert club.replayed() == club.league


@pytest.mark.parametrize(("late", "published"), [(HOUR, SLOT + HOUR), (HOUR + 1, SLOT + WEEK)])
def test_a_round_over_an_hour_late_asks_and_takes_the_next_slot(late, published):
    club = weekly().finish_round()
    club.wait_until(SLOT - 2 * HOUR)
    club.outage(2 * HOUR + late)
    club.wait_until(SLOT + WEEK)
    assert club.league.rounds[2].published == published
    assert len(club.notices(notices.LateRound)) == (late > HOUR)


def test_a_round_a_little_late_keeps_its_deadline():
    club = weekly()
    club.play("Bob")
    club.wait_until(SLOT + 30 * MINUTE)
    club.rule("Ann", Verdict.WIN)
    club.wait(0)
    assert dates(club, 2) == (SLOT + 30 * MINUTE, utc("01-11 23:59"))


def test_a_week_more_is_not_overridden_by_the_last_result():
    club = weekly()
    club.mod(extensions.extend_round, WEEK)
    club.wait_until(utc("01-07 15:00"))
    club.finish_round().wait_until(SLOT + WEEK)
    assert dates(club, 2) == (SLOT + WEEK, utc("01-18 23:59")) and not club.notices(notices.LateRound)


def test_undoing_an_extension_gives_the_slot_back():
    club = weekly()
    club.mod(extensions.extend_round, WEEK)
    club.undo()
    club.finish_round().wait_until(SLOT)
    assert club.league.round == 2 and club.replayed() == club.league


def test_a_deadline_can_be_brought_forward_with_notice_but_not_into_the_past():
    club = weekly()
    club.wait(HOUR)
    with pytest.raises(Refusal, match="passed"):
        club.mod(extensions.move_round, START)
    club.mod(extensions.move_round, utc("01-03 12:00"))
    assert len(club.notices(notices.DeadlineBroughtForward)) == 1
    club.wait_until(utc("01-03 12:00"))
    assert trouble(club.league, club.game("Ann"))


@pytest.mark.parametrize(("division", "day"), [({}, "01-05"), ({"series": "Club", "division": 1}, "01-12")])
def test_a_division_that_finishes_early_keeps_in_step_with_the_others(division, day):
    club = Club(rounds=3, **WEEKLY | division)
    club.wait_until(utc("01-01 20:00"))
    club.next_round()
    assert club.league.rounds[1].deadline == utc("01-11 23:59")
    for name in ("Ann", "Bob"):
        club.play(name)
    club.wait_until(utc("01-12 12:00"))
    assert club.league.rounds[2].published == utc(f"{day} 12:00")
