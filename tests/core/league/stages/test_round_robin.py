"""A round robin. Berger's table for four is 1-4 2-3, then 4-3 1-2, then 2-4 3-1."""

from collections import Counter
from itertools import permutations

import pytest

from core.errors import Refusal
from core.league.rules.registration import byes, leaving
from core.league.rules.rounds import seeding
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    return Club(format="round-robin").next_round()


@pytest.mark.parametrize(
    ("format", "players", "rounds"),
    [("round-robin", 2, 1), ("round-robin", 5, 5), ("round-robin", 6, 5), ("double-round-robin", 4, 6)],
)
def test_the_field_decides_the_number_of_rounds(format, players, rounds):
    assert Club(players, format=format).league.stage.rounds == rounds


def test_round_one_fixes_every_game_by_the_berger_table(club):
    fixtures = [{game.sides for game in club.league.games_in(number)} for number in (1, 2, 3)]
    assert fixtures == [{(1, 4), (2, 3)}, {(4, 3), (1, 2)}, {(2, 4), (3, 1)}]
    assert club.league.round == 1


def test_in_a_double_round_robin_everyone_meets_once_with_each_colour():
    games = Club(format="double-round-robin").next_round().league.games.values()
    assert Counter(game.sides for game in games) == Counter(permutations([1, 2, 3, 4], 2))


def test_in_an_odd_field_one_player_is_free_for_no_points():
    club = Club(3, format="round-robin").next_round().finish_round()
    assert club.names(club.league.stage.without_a_game(1)) == ["Ann"]
    assert club.points() == {"Bob": 1, "Ann": 0, "Cat": 0}


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        (lambda it: it.join("Eve"), "already paired"),
        (lambda it: it.do("Ann", byes.request, 2), "no rounds off"),
        (lambda it: it.draft(("Ann", "Cat")), "follow from the seeds"),
        (lambda it: it.mod(seeding.keep_apart, 1, 2, True), "everyone meets"),
        (lambda it: it.set(rounds=5), "fewer now, but no more"),
    ],
)
def test_nothing_changes_the_fixtures(club, attempt, why):
    club.finish_round()
    with pytest.raises(Refusal, match=why):
        attempt(club)


def test_a_round_robin_holds_64_players():
    club = Club(64, format="round-robin")
    with pytest.raises(Refusal, match="holds 64"):
        club.join("One more")


def test_a_game_reported_early_always_needs_the_opponents_word(club):
    club.report("Ann", round=2)
    club.wait(2 * DAY)
    club.finish_round().next_round().wait(WEEK // 2)
    assert club.outcome("Ann") is None


def test_it_is_over_once_every_game_is_played_however_early(club):
    for number in (3, 2, 1):
        for game in club.league.games_in(number):
            club.play(club.league.name(min(game.sides)), round=number)
    assert (club.league.played_out, club.league.round) == (True, 3)
    assert club.points() == {"Ann": 3, "Bob": 2, "Cat": 1, "Dan": 0}


def test_a_leaver_forfeits_their_remaining_games(club):
    club.play("Ann")
    club.do("Ann", leaving.drop)
    outcomes = [club.outcome("Ann", number) for number in (1, 2, 3)]
    assert outcomes == [Outcome.WIN, Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS]


def test_striking_a_player_out_removes_even_their_played_games(club):
    club.finish_round()  # Ann beats Dan, and Bob beats Cat
    club.mod(leaving.strike_out, club.id("Dan"))
    assert club.points() == {"Bob": 1, "Ann": 0, "Cat": 0}
