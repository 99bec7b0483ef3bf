"""What a clock that was a year ahead left in a league is brought back. Ann plays Cat."""

from core.league.notices import Alert, Problem
from core.league.rules import wrong_clock
from core.league.rules.deadlines import extensions
from core.league.settings import DAY, HOUR, WEEK
from core.tournament import Outcome
from tests.support.rules import Club

YEAR = 365 * DAY


def run_a_year_ahead(club):
    true_time = club.now
    club.outage(YEAR)
    club.now, club.outages = true_time, []
    club.do(None, wrong_clock.mend)


def is_told(club):
    return any(isinstance(notice, Alert) and notice.problem is Problem.CLOCK for notice in club.sent)


def test_a_report_has_its_day_again():
    club = Club().next_round()
    club.report("Ann")
    club.wait(HOUR)
    run_a_year_ahead(club)
    club.wait(DAY - 1)
    assert club.outcome("Ann") is None and is_told(club)
    club.wait(1)
    assert club.outcome("Ann") is Outcome.WIN


def test_a_last_call_runs_until_the_deadline_again():
    club = Club(auto_rule="on").next_round()
    club.wait(WEEK - HOUR)
    assert [game.rule_at for game in club.league.open_games()] == [club.now + HOUR] * 2
    run_a_year_ahead(club)
    assert all(club.now + HOUR <= game.rule_at <= club.now + 2 * DAY for game in club.league.open_games())


def test_a_weekly_league_takes_its_next_slot():
    club = Club(auto_advance="Monday 18:00").next_round()
    club.play("Ann")
    club.play("Bob")
    run_a_year_ahead(club)
    club.wait(2 * WEEK)
    assert club.league.round == 2


def test_a_round_that_came_out_in_the_future_is_for_the_moderators():
    club = Club()
    club.wait(YEAR)
    club.next_round()
    club.now -= YEAR
    club.do(None, wrong_clock.mend)
    assert is_told(club)


def test_a_league_that_it_did_not_touch_is_left_alone_in_a_pause_too():
    club = Club(auto_rule="on", auto_advance="Monday 18:00").next_round()
    club.report("Ann")
    club.mod(extensions.pause, club.now + 4 * WEEK)
    entries = len(club.log)
    club.do(None, wrong_clock.mend)
    assert len(club.log) == entries and not is_told(club)
