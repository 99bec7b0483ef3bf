"""A substitute who has accepted a board is told if they lose it."""

import pytest

from core.league import notices
from core.league.rules.registration import byes, leaving
from core.league.rules.teams import boards, rosters
from core.league.rules.teams.line_ups import Gap
from core.tournament import Outcome
from tests.core.league.rules.test_teams import teams
from tests.core.league.rules.test_transfers import move, taken_off, with_a_substitute


def promised(club, team="A"):
    """Sub accepts that team's second board in the next round."""
    number = club.league.round + 1
    club.join("Sub")
    club.do(f"{team}2", byes.request, number)
    club.do("Sub", boards.volunteer, Gap(club.id(team), number, 2))
    return club


def lost(club):
    return [(*club.names([news.entry, news.team]), news.round) for news in club.notices(notices.BoardLost)]


def a2_plays_after_all(club):
    club.do("A2", byes.take_back, 1)
    club.do("A1", boards.choose, Gap(club.id("A"), 1, 2), club.id("A2"))


WAYS = {
    "the captain picks another": a2_plays_after_all,
    "back to the roster": lambda club: club.do("A1", boards.back_to_the_roster, club.id("A")),
    "put in another team": lambda club: move(club, "Sub", "B"),
    "given the round off": lambda club: club.mod(byes.give, club.id("Sub"), 1, Outcome.ZERO_BYE),
    "the team is dropped": lambda club: club.mod(leaving.drop_player, club.id("A")),
    "the team has the round off": lambda club: club.mod(byes.give, club.id("A"), 1, Outcome.HALF_BYE),
    "another number of boards": lambda club: club.set(boards=3),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_before_the_round(way):
    club = promised(teams(3))
    assert not lost(club)
    way(club)
    assert lost(club) == [("Sub", "A", 1)]


def test_when_the_team_gets_the_odd_bye():
    assert lost(promised(teams(3), "C").next_round()) == [("Sub", "C", 1)]


def test_when_the_team_is_knocked_out():
    assert lost(promised(teams(4, format="knockout").next_round(), "D").finish_round()) == [("Sub", "D", 2)]


def test_when_its_opponents_leave():
    club = promised(teams(4, format="round-robin").next_round())
    club.mod(leaving.drop_player, club.id("B"))
    assert lost(club) == [("Sub", "A", 2)]


def test_not_while_they_still_play():
    club = promised(teams(rounds=2))
    club.do("A1", boards.choose, Gap(club.id("A"), 1, 1), club.id("Sub"))
    club.next_round().undo()
    club.mod(rosters.assign, "A", None, club.id("Sub"))
    assert club.next_round().game("Sub") and not lost(club)


def test_when_taking_the_board_is_undone():
    club = teams().next_round()
    club.join("Sub")
    club.do("A2", leaving.drop)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    club.undo()
    assert taken_off(club) == ["A2", "Sub"]


def test_when_the_team_forfeits_a_board_that_had_no_opponent():
    club = with_a_substitute()
    club.do("B2", leaving.drop)
    club.mod(leaving.forfeit_match, club.id("A"), 1, False)
    assert taken_off(club) == ["B2", "Sub"]
