"""Taking back a drop, a concession or the league's end. Ann plays Cat."""

import pytest

from core.errors import Refusal
from core.league import archive
from core.league.model import Status
from core.league.rules import extra_games, leagues, undo
from core.league.rules.registration import leaving, seats
from core.league.rules.results import reports
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import MOD, START, Club

SLIPS = {
    "drop": ("Ann", leaving.drop),
    "concede": ("Ann", reports.concede, None),
    "end": (MOD, leagues.end),
}
every_slip = pytest.mark.parametrize("kind", SLIPS)
players_slips = pytest.mark.parametrize("kind", ["drop", "concede"])


def slip(club, kind):
    """Returns its Undo button."""
    club.do(*SLIPS[kind])
    number = next(it.number for it in reversed(club.log) if it.by)
    return lambda by=SLIPS[kind][0]: club.do(by, undo.take_back, undo.plan(club.league, club.log, number))


@every_slip
@pytest.mark.parametrize("format", ["swiss", "round-robin"])
def test_a_slip_acts_at_once_and_is_undone_after_nine_minutes(kind, format):
    club = Club(format=format).next_round()
    before = archive.archive_of(club.league)
    take_back = slip(club, kind)
    assert club.league.ended or club.outcome("Ann") is Outcome.FORFEIT_LOSS
    club.wait(9 * MINUTE)
    take_back()
    assert archive.archive_of(club.league) == before
    assert club.replayed() == club.league


@every_slip
def test_after_eleven_minutes_it_takes_a_moderator(kind):
    club = Club().next_round()
    take_back = slip(club, kind)
    club.wait(11 * MINUTE)
    with pytest.raises(Refusal, match="ten minutes"):
        take_back()
    club.undo()
    assert not club.league.ended and club.outcome("Ann") is None


@every_slip
def test_it_is_for_whoever_slipped_and_works_once(kind):
    take_back = slip(Club().next_round(), kind)
    with pytest.raises(Refusal):
        take_back("Cat")
    take_back()
    with pytest.raises(Refusal):
        take_back()


@players_slips
def test_a_league_that_advances_on_results_waits_out_the_ten_minutes(kind):
    club = Club(rounds=3, auto_advance="results", review_time="1m").next_round()
    club.play("Bob")
    take_back = slip(club, kind)
    club.wait(9 * MINUTE)
    take_back()
    club.wait(DAY)
    assert (club.league.round, club.outcome("Ann")) == (1, None)


@players_slips
def test_it_does_advance_once_they_are_over(kind):
    club = Club(rounds=3, auto_advance="results", review_time="1m").next_round()
    club.play("Bob")
    slip(club, kind)
    club.wait(11 * MINUTE)
    assert club.league.round == 2


def test_a_drop_just_before_the_weekly_slot_can_be_undone_after_it():
    club = Club(rounds=3, auto_advance="Thursday 00:00").next_round().finish_round()
    club.wait_until(START + WEEK - 2 * MINUTE)
    take_back = slip(club, "drop")
    club.wait(9 * MINUTE)
    take_back()
    club.wait(HOUR)
    assert club.league.round == 2 and club.game("Ann")


@every_slip
def test_the_clock_goes_on_as_if_nothing_had_happened(kind):
    club = Club(rounds=3, auto_rule="on").next_round()
    slip(club, kind)()
    club.play("Bob")
    club.wait(WEEK + DAY)
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS


def test_a_report_is_waiting_for_its_answer_again():
    club = Club().next_round()
    report = club.report("Cat")
    slip(club, "drop")()
    assert club.do("Ann", reports.dispute, club.game("Ann").id, report, "I won").decision is None


@pytest.mark.parametrize("begun", [False, True])
def test_the_seat_comes_back_and_the_waitlist_keeps_its_order(begun):
    club = Club(6, rounds=3, player_cap=4)
    if begun:
        club.next_round()
    take_back = slip(club, "drop")
    assert club.entry("Eve").status is Status.ACTIVE
    take_back()
    assert club.entry("Ann").active and club.names(seats.waitlist(club.league)) == ["Eve", "Fay"]


def test_undo_does_not_take_a_league_past_its_cap():
    club = Club(rounds=3, player_cap=4).next_round()
    take_back = slip(club, "drop")
    club.join("Eve")
    take_back()
    assert club.entry("Ann").active and len(club.league.active_entries()) == 4


def test_registering_again_as_the_answer_suggests_does_not_cost_the_undo():
    club = Club(rounds=3).next_round()
    take_back = slip(club, "drop")
    club.join("Ann")
    take_back()
    assert club.outcome("Ann") is None


@players_slips
def test_a_friendly_does_not_stand_in_the_way_but_a_game_that_counts_does(kind):
    for counts in (False, True):
        club = Club(5, rounds=3, extra_games="on").next_round()
        take_back = slip(club, kind)
        club.do("Cat", extra_games.seek)
        friendly = club.do("Eve", extra_games.seek)
        if counts:
            club.mod(extra_games.count_friendly, friendly.id)
            with pytest.raises(Refusal):
                take_back()
        else:
            take_back()
            assert extra_games.can_seek(club.league, club.id("Eve"))
        assert club.opponent("Cat") == ("Eve" if counts else "Ann")
