"""Which game a command means when it names none. Ann's game of round 1 is still open in round 2."""

import pytest

from core.league.results import Verdict
from core.league.rules.results import reports
from core.league.rules.rulings import decisions
from core.league.settings import MINUTE, WEEK
from tests.support.rules import Club


def in_round_two(first_game):
    club = Club(rounds=3, auto_rule="on", auto_advance="Thursday 00:00").next_round()
    club.play("Bob")
    if first_game == "carried over":
        club.write("Ann")
        club.wait(WEEK)
    else:
        club.play("Ann") if first_game == "played" else club.mod(decisions.postpone, club.game("Ann").id)
        club.next_round()
    assert club.league.round == 2
    return club


def rounds(games):
    return [game.round for game in games]


@pytest.mark.parametrize(
    ("first_game", "expected"), [("played", [2]), ("postponed", [2]), ("carried over", [1, 2])]
)
def test_a_report_is_for_the_latest_game_or_one_that_the_league_went_on_without(first_game, expected):
    club = in_round_two(first_game)
    assert rounds(reports.could_be_meant(club.league, club.id("Ann"), club.now)) == expected
    if first_game == "carried over":
        club.report("Ann", round=1)
        assert rounds(reports.could_be_meant(club.league, club.id("Ann"), club.now)) == [2]


def test_for_ten_minutes_after_a_result_a_command_may_be_a_repeat_and_not_for_the_older_game():
    club = in_round_two("postponed")

    def may_be(after, round=1):
        return reports.may_be_a_repeat(club.league, club.game("Ann", round), club.id("Ann"), club.now + after)

    assert not may_be(0)
    club.play("Ann")
    assert may_be(10 * MINUTE) and not may_be(10 * MINUTE + 1) and not may_be(0, round=2)


@pytest.mark.parametrize(
    ("first_game", "after", "plain"),
    [
        ("open", 0, False),
        ("she lost", 0, True),
        ("Cat conceded", 0, True),
        ("she conceded", 10 * MINUTE, False),
        ("she conceded", 10 * MINUTE + 1, True),
    ],
)
def test_a_concession_is_plain_unless_another_game_is_open_or_was_just_given_up(first_game, after, plain):
    club = in_round_two("postponed")
    if first_game == "she lost":
        club.play("Ann", Verdict.LOSS, round=1)
    elif first_game != "open":
        club.do("Cat" if first_game == "Cat conceded" else "Ann", reports.concede, club.game("Ann", 1).id)
    assert (
        reports.is_plain_to_concede(club.league, club.game("Ann"), club.id("Ann"), club.now + after) == plain
    )


@pytest.mark.parametrize(
    ("first_game", "second_game", "or_a_correction", "expected"),
    [
        ("played", None, False, [2]),
        ("played", None, True, [2, 1]),
        ("played", Club.report, True, [2]),
        ("played", Club.rule, True, [2]),
        ("postponed", Club.rule, False, [2, 1]),
    ],
)
def test_a_ruling_is_for_this_round_an_open_game_or_else_a_correction(
    first_game, second_game, or_a_correction, expected
):
    club = in_round_two(first_game)
    if second_game:
        second_game(club, "Ann", Verdict.WIN)
    assert rounds(decisions.games_meant(club.league, club.id("Ann"), or_a_correction)) == expected
