"""Which games a drop, a disqualification or a team's forfeit decides, and which it leaves alone."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.registration import byes, leaving
from core.tournament import Outcome
from tests.core.league.rules.test_teams import teams
from tests.support.rules import Club


def drop(club, *names):
    for name in names:
        club.do(name, leaving.drop)


def test_a_played_result_of_this_round_stands_when_both_then_leave():
    club = Club(rounds=3).next_round()
    club.play("Ann")
    drop(club, "Cat", "Ann")
    assert club.outcome("Ann") is Outcome.WIN


def test_a_leavers_report_waits_for_the_opponent_and_stands_if_they_leave_too():
    club = Club(rounds=3).next_round()
    club.report("Ann")
    drop(club, "Ann")
    assert club.outcome("Ann") is None
    drop(club, "Cat")
    assert club.outcome("Ann") is Outcome.WIN


def test_a_report_stands_if_the_opponent_leaves_and_then_its_author():
    club = Club(rounds=3).next_round()
    club.report("Ann")
    drop(club, "Cat", "Ann")
    assert club.outcome("Ann") is Outcome.WIN


def test_a_round_robins_leaver_forfeits_all_and_only_this_rounds_opponent_is_told_now():
    club = Club(format="round-robin").next_round()
    drop(club, "Ann")
    assert [club.outcome("Ann", number) for number in (1, 2, 3)] == [Outcome.FORFEIT_LOSS] * 3
    assert [told.game for told in club.notices(notices.OpponentLeft)] == [club.game("Ann", 1).id]


def test_two_leavers_both_forfeit_their_coming_game():
    club = Club(format="round-robin").next_round()
    other = club.opponent("Ann", 3)
    drop(club, "Ann", other)
    assert club.outcome("Ann", 3) is club.outcome(other, 3) is Outcome.FORFEIT_LOSS


def test_nobody_can_leave_or_be_dropped_from_a_league_that_has_ended():
    club = Club(rounds=3).next_round()
    club.mod(leagues.end)
    for step in (lambda: drop(club, "Ann"), lambda: club.mod(leaving.drop_player, club.id("Ann"))):
        with pytest.raises(Refusal, match="has ended"):
            step()


def test_a_disqualification_settles_the_open_game_and_tells_the_player():
    club = Club(rounds=3).next_round()
    club.mod(leaving.disqualify, club.id("Ann"), forfeit_games=False)
    assert club.outcome("Cat") is Outcome.FORFEIT_WIN and len(club.notices(notices.StatusNews)) == 1


def test_striking_a_player_out_takes_their_bye_too():
    club = Club(3, format="round-robin").next_round()
    (resting,) = (name for name in ("Ann", "Bob", "Cat") if not club.game(name))
    club.mod(byes.give, club.id(resting), 1, Outcome.FULL_BYE)
    club.mod(leaving.strike_out, club.id(resting))
    assert club.outcome(resting) is None
    with pytest.raises(Refusal, match="can be removed only"):
        club.mod(leaving.strike_out, club.id(resting))


def test_a_teams_forfeit_touches_no_other_match_and_no_played_board():
    club = teams(4, rounds=2).next_round()
    club.play("A1")
    club.mod(leaving.forfeit_match, club.id("A"), 1, both=False)
    assert (club.outcome("A1"), club.outcome("A2")) == (Outcome.WIN, Outcome.FORFEIT_LOSS)
    assert sum(game.decision is None for game in club.league.games_in(1)) == 2


def test_a_teams_forfeit_replaces_a_board_that_it_had_won_unplayed():
    club = teams(4, rounds=2).next_round()
    club.rule("A1", Verdict.FORFEIT_WIN)
    club.mod(leaving.forfeit_match, club.id("A"), 1, both=False)
    assert club.outcome("A1") is Outcome.FORFEIT_LOSS


@pytest.mark.parametrize(("shape", "allowed"), [({"rounds": 2}, True), ({"format": "knockout"}, False)])
def test_an_earlier_match_can_be_forfeited_unless_a_bracket_was_built_on_it(shape, allowed):
    club = teams(4, **shape).next_round()
    for name in ("A1", "A2", "B1", "B2"):
        club.rule(name, Verdict.FORFEIT_WIN)
    club.next_round()
    if allowed:
        club.mod(leaving.forfeit_match, club.id("A"), 1, both=False)
    else:
        with pytest.raises(Refusal, match="was made from"):
            club.mod(leaving.forfeit_match, club.id("A"), 1, both=False)
    assert club.outcome("A1", 1) is (Outcome.FORFEIT_LOSS if allowed else Outcome.FORFEIT_WIN)


def test_a_team_cannot_forfeit_a_round_that_is_not_out():
    club = teams(4, format="round-robin").next_round()
    for number in (2, 9):
        with pytest.raises(Refusal, match="has no match"):
            club.mod(leaving.forfeit_match, club.id("A"), number, both=False)
