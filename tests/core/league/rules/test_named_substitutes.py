"""A captain or an absent player names a substitute, who is asked."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules.registration import byes
from core.league.rules.teams import line_ups, rosters, substitutes
from core.league.rules.teams.line_ups import Gap
from tests.support.rules import Club


@pytest.fixture
def club():
    club = Club(0, boards=2, rounds=2)
    for name, rating in (
        ("A1", 2000),
        ("A2", 1500),
        ("B1", 2000),
        ("B2", 1500),
        ("Sub", 1400),
        ("Ringer", 2100),
    ):
        club.join(name, rating=rating)
        if name[1].isdigit():
            club.mod(rosters.assign, name[0], None, club.id(name))
    return club.next_round()


def board(club, number=1):
    return Gap(club.id("A"), number, 2)


def line_up(club, number=1):
    return [
        entry and club.league.name(entry) for entry in line_ups.line_up(club.league, club.id("A"), number)
    ]


@pytest.mark.parametrize("who", ["A1", "A2"])
def test_the_board_changes_only_once_they_accept(club, who):
    club.do(who, substitutes.name, board(club), club.id("Sub"))
    assert line_up(club) == ["A1", "A2"]
    with pytest.raises(Refusal, match="for somebody else"):
        club.do("Ringer", substitutes.answer, board(club), True)
    club.do("Sub", substitutes.answer, board(club), True)
    assert line_up(club) == ["A1", "Sub"] and club.opponent("Sub") == "B2" and club.replayed() == club.league


def test_a_round_off_leaves_a_board_to_name_one_for(club):
    club.do("A2", byes.request, 2)
    assert substitutes.board_to_give(club.league, club.id("A2"), 2) == board(club, 2)
    club.do("A2", substitutes.name, board(club, 2), club.id("Sub"))
    club.do("Sub", substitutes.answer, board(club, 2), True)
    assert line_up(club, 2) == ["A1", "Sub"]


def test_whoever_asked_hears_of_a_no(club):
    club.do("A2", substitutes.name, board(club), club.id("Sub"))
    club.do("Sub", substitutes.answer, board(club), False)
    assert club.notices(notices.SubstituteDeclined)[0].people == (club.entry("A2").person,)
    assert line_up(club) == ["A1", "A2"]


@pytest.mark.parametrize(
    ("who", "named", "why"),
    [("A2", "Ringer", "no higher"), ("A2", "B1", "has no team"), ("B2", "Sub", "captain")],
)
def test_not_anybody_can_name_or_be_named(club, who, named, why):
    with pytest.raises(Refusal, match=why):
        club.do(who, substitutes.name, board(club), club.id(named))


def test_a_game_that_was_played_meanwhile_stays(club):
    club.do("A2", substitutes.name, board(club), club.id("Sub"))
    club.report("B2")
    with pytest.raises(Refusal, match="result or a report"):
        club.do("Sub", substitutes.answer, board(club), True)
