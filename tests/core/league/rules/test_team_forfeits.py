"""A team that forfeits a match or leaves the league, and its opponents."""

import pytest

from core.league import notices
from core.league.matches import score_so_far
from core.league.rules.registration import byes, leaving
from core.league.rules.teams import boards
from core.league.rules.teams.line_ups import Gap, gaps
from tests.core.league.rules.test_teams import calls, teams

WAYS_OUT = {
    "forfeit": lambda club: club.mod(leaving.forfeit_match, club.id("A"), 1, False),
    "drop": lambda club: club.mod(leaving.drop_player, club.id("A")),
    "disqualification": lambda club: club.mod(leaving.disqualify, club.id("A"), False),
    "disqualification with its games": lambda club: club.mod(leaving.disqualify, club.id("A"), True),
}
each_way_out = pytest.mark.parametrize("way_out", WAYS_OUT.values(), ids=WAYS_OUT)


def score(club, team):
    """Of its match in the current round, with its own game points first."""
    match = club.league.match_of(club.id(team), club.league.round)
    both = score_so_far(club.league, match)
    return (both.first, both.second) if match.first == club.id(team) else (both.second, both.first)


def b_is_short(**settings):
    club = teams(rounds=2, **settings)
    club.do("B2", byes.request, 1)
    return club.next_round()


@each_way_out
def test_the_players_of_each_game_get_its_result_and_hear_of_nobody_being_out(way_out):
    club = teams(rounds=2).next_round()
    way_out(club)
    told = [(notice.game, notice.corrected) for notice in club.notices(notices.ResultGiven)]
    assert told == [(club.game("A1").id, False), (club.game("A2").id, False)]
    assert not club.notices(notices.OpponentLeft)


def test_a_double_forfeit_is_told_once_and_wins_nobody_a_board():
    club = b_is_short()
    club.mod(leaving.forfeit_match, club.id("A"), 1, True)
    assert (score(club, "B"), len(club.notices(notices.ResultGiven))) == ((0, 0), 1)


def test_a_team_that_forfeits_second_gives_back_the_empty_boards():
    club = b_is_short()
    for team in "AB":
        club.mod(leaving.forfeit_match, club.id(team), 1, False)
    assert score(club, "B") == (0, 0)


@each_way_out
def test_the_opponents_win_the_board_that_they_can_no_longer_fill(way_out):
    club = b_is_short()
    way_out(club)
    assert (score(club, "B"), list(gaps(club.league))) == ((2, 0), [])
    club.undo()
    assert (score(club, "B"), list(gaps(club.league))) == ((0, 1), [Gap(club.id("B"), 1, 2)])
    assert club.replayed() == club.league


@pytest.mark.parametrize(("round_length", "expected"), [("off", (0, 2)), ("7d", (1, 1))])
def test_a_drop_changes_a_finished_match_only_while_its_empty_board_had_time(round_length, expected):
    club = b_is_short(round_length=round_length)
    club.play("A1")
    club.mod(leaving.drop_player, club.id("A"))
    assert (score(club, "B"), list(gaps(club.league))) == (expected, [])


@pytest.mark.parametrize("absent", [["B2"], ["B1", "B2"]])
@pytest.mark.parametrize("kind", ["round-robin", "knockout"])
def test_a_team_drawn_against_a_dropped_team_wins_every_board_and_needs_no_substitute(kind, absent):
    club = teams(4, format=kind).next_round().finish_round()
    club.join("Sub")
    club.mod(leaving.drop_player, club.id("A"))
    for name in absent:
        club.do(name, byes.request, 2)
    club.next_round()
    assert (score(club, "B"), calls(club)) == ((2, 0), [])
    club.undo()
    assert club.league.round == 1 and club.replayed() == club.league


def test_a_substitute_for_a_match_that_falls_through_can_take_another_board():
    club = teams(4, format="round-robin").next_round().finish_round()
    club.join("Sub")
    for name in ("B2", "C2"):
        club.do(name, byes.request, 2)
    club.do("Sub", boards.volunteer, Gap(club.id("B"), 2, 2))
    club.mod(leaving.drop_player, club.id("A"))
    club.do("Sub", boards.volunteer, Gap(club.id("C"), 2, 2))
    assert club.next_round().opponent("Sub") == "D2"


def test_a_match_won_by_a_drop_stays_won_when_the_winners_drop_too():
    club = b_is_short()
    for team in "AB":
        club.mod(leaving.drop_player, club.id(team))
    assert score(club, "B") == (2, 0)
