"""A setting that would do nothing is refused, or says what it waits for."""

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.league.rules import knockout, leagues
from core.league.settings import DAY, HOUR
from core.league.settings.catalogue import SETTINGS
from tests.support.rules import Club


@pytest.mark.parametrize(
    ("shape", "name", "value", "reason"),
    [
        ({}, "elimination", "double", "until the league has a knockout"),
        ({}, "third_place", "on", "until the league has a knockout"),
        ({}, "h2h_points", "3/1/0", "until a tie-break uses it"),
        ({}, "review_time", "off", "until new rounds come out"),
        ({"format": "round-robin"}, "requested_byes", "0", "outside a Swiss"),
        ({"format": "knockout"}, "draws", "off", "in a knockout"),
        ({"boards": 2, "board_scores": "off"}, "board_scores", "on", "until reports have a score"),
    ],
)
def test_it_says_what_it_waits_for(shape, name, value, reason):
    club = Club(0, **shape)
    club.set(**{name: value})
    assert reason in SETTINGS[name].waits_for(club.league)


def test_one_that_works_or_is_taken_back_waits_for_nothing():
    for club in (Club(0, cut_size=4, third_place="on"), Club(0, third_place="off")):
        assert not SETTINGS["third_place"].waits_for(club.league)


def test_tables_have_no_time_to_answer_a_claim():
    with pytest.raises(Refusal, match="forfeits nobody"):
        Club(0, preset="commander", claim_hours=48)


@pytest.mark.parametrize("typed", [{"max_games": 3}, {"min_games": 3}, {"rank_by": "average"}])
def test_the_terms_of_open_play_are_fixed_by_the_cut(typed):
    club = Club(format="open", closes="in 2 hours", cut_size=2).next_round()
    club.wait(4 * DAY)
    club.mod(knockout.cut, 2, knockout.by_lot(club.league, 2))
    with pytest.raises(Refusal, match="cut has been made"):
        club.set(**typed)


def test_a_start_that_was_not_waited_for_does_not_hold_up_the_end():
    club = Club(format="open", starts="in 9 hours").next_round()
    club.set(closes="in 2 hours")
    assert club.league.settings.closes == club.now + 2 * HOUR


def test_what_was_only_for_the_knockout_goes_with_the_cut_and_stops_no_next_season():
    club = Club(format="open", cut_size=2, deadline="sunday")
    assert leagues.afresh(replace(club.league.settings, cut_size=None)).deadline is None
    club.set(cut_size="off")
    assert club.league.settings.deadline is None
