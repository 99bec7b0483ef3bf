from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.scoring import standings
from core.tournament import Bye, Format, Game, Outcome, Player, Points, Tournament
from tests.support.events import FIVE, column, event, numbers


@pytest.mark.parametrize(
    ("system", "code", "expected"),
    [
        ("1/0.5/0", "points", "3.5 3 2 1 1"),
        ("1/0.5/0", "BH", "8 9 10 8.5 5"),
        ("1/0.5/0", "BH/C1", "6.5 7 8.5 7.5 4"),
        ("1/0.5/0", "SB", "6.5 6.25 3.5 1 1"),
        ("1/0.5/0", "SB/C1", "5 4.75 2 1 1"),
        ("1/0.5/0", "WIN", "3 2 2 1 1"),
        ("1/0.5/0", "BH/M1", "3.5 3.5 5 4 2"),
        ("1/0.5/0", "BH/P", "8 9 10 8.5 7.5"),
        ("1/0.5/0", "BH/C9", "0 0 0 0 0"),
        ("3/1/0", "points", "10 8 6 3 3"),
        ("3/1/0", "BH", "22 24 26 24 15"),
        ("3/1/0", "SB", "50 44 24 9 9"),
    ],
)
def test_unplayed_rounds_count_by_the_2026_rules(system, code, expected):
    assert column(replace(FIVE, points=Points.parse(system)), code) == numbers(expected)


def test_rounds_taken_part_are_decided_games_and_the_pairing_bye():
    assert {row.number: row.rounds for row in standings(FIVE)} == {1: 4, 2: 3, 3: 4, 4: 3, 5: 3}


def test_a_pairing_bye_worth_less_than_a_win_is_not_one():
    tournament = event(3, "1 1-0 2, 3 U", points=Points(bye=Fraction(3, 4)))
    assert column(tournament, "points") == numbers("1 0 0.75")
    assert column(tournament, "WIN") == [1, 0, 0]
    assert column(tournament, "SB") == numbers("0 0 0.375")


def test_those_level_on_everything_share_a_rank_in_order_of_start_number():
    table = standings(event(6, "6 1-0 1, 5 = 2, 4 = 3"))
    assert [(row.rank, row.shared, row.number) for row in table] == [
        (1, False, 6),
        *((2, True, number) for number in (2, 3, 4, 5)),
        (6, False, 1),
    ]


def test_the_order_is_the_one_asked_for_then_the_tournaments_then_the_formats():
    def codes(tournament, asked=None):
        return [tiebreak.code for tiebreak in standings(tournament, asked).tiebreaks]

    own = event(2, tiebreaks=("SB",))
    assert codes(own, ["de"]) == ["DE"]
    assert codes(own, []) == []
    assert codes(own) == ["SB"]
    assert codes(event(2)) == ["BH", "SB", "WIN"]
    assert codes(event(2, format=Format.ROUND_ROBIN)) == ["DE", "SB", "WIN"]


def test_no_players_and_no_rounds():
    codes = ["BH/M1", "SB/C1", "DE", "WIN"]
    assert list(standings(event(0), codes)) == []
    assert [(row.rank, row.points, row.rounds) for row in standings(event(2), codes)] == [(1, 0, 0)] * 2


def test_start_numbers_may_have_gaps_and_later_rounds_do_not_count():
    tournament = Tournament(
        players=(Player(3, "Ana"), Player(70, "Bo")),
        games=(Game(1, 70, 3, Outcome.WIN, Outcome.LOSS), Game(2, 3, 70)),
        byes=(Bye(3, 3, Outcome.FULL_BYE),),
        rounds=1,
    )
    table = standings(tournament)
    assert [(row.name, row.points) for row in table] == [("Bo", 1), ("Ana", 0)]
    assert not table.provisional


@pytest.mark.parametrize("state", ["open", "postponed"])
def test_an_undecided_game_gives_nothing_and_is_not_there_to_be_cut(state):
    tournament = event(4, "1 1-0 2, 3 = 4", "1 = 3, 2 1-0 4", f"1 {state} 4, 2 0-1 3")
    assert standings(tournament).provisional
    assert column(tournament, "points") == numbers("1.5 1 2 0.5")
    assert column(tournament, "BH") == numbers("3 4 3 3")
    assert column(tournament, "BH/C1") == numbers("2 3.5 2.5 2")
    assert {row.number: row.rounds for row in standings(tournament)} == {1: 2, 2: 3, 3: 3, 4: 2}


def test_a_missed_round_is_a_draw_for_opponents_until_the_player_is_paired_again():
    tournament = event(3, "1 1-0 2, 3 U", "1 1-0 3, 2 Z", "2 open 3, 1 U")
    # Player 3 is on 1. Player 2 is worth ½ and then 0, and player 1's bye is capped at 1½.
    assert column(tournament.after_round(2), "BH")[0] == Fraction("1.5")
    assert column(tournament, "BH")[0] == Fraction("2.5")


def test_an_unplayed_draw_is_a_half_point_bye_for_each():
    byes = event(4, "1 1-0 2, 3 1-0 4", "1 H, 3 H, 2 1-0 4")
    game = replace(byes, byes=(), games=(*byes.games, Game(2, 1, 3, Outcome.HALF_BYE, Outcome.HALF_BYE)))
    assert column(game, "BH/P") == numbers("2 1.5 1 2.5")


def test_a_round_robin_has_no_dummies_and_forfeits_are_games():
    tournament = event(3, "1 +- 2", "2 1-0 3", "3 = 1", format=Format.ROUND_ROBIN)
    assert column(tournament, "SB") == numbers("1.25 0.5 0.75")
    assert column(tournament, "SB/C1") == numbers("1 0 0.75")
    assert standings(tournament).warnings == ()
    [warning] = standings(tournament, ["BH", "BH/C1"]).warnings
    assert "round robin" in warning


def test_a_round_robin_counts_fixtures_that_were_played_early():
    fixtures = event(
        4, "1 1-0 4, 2 = 3", "3 1-0 1, 4 open 2", "1 open 2, 3 open 4", format=Format.ROUND_ROBIN
    )
    tournament = replace(fixtures, rounds=1)
    assert standings(tournament).provisional
    assert column(tournament, "points") == numbers("1 0.5 1.5 0")
    assert column(tournament, "SB") == numbers("0 0.75 1.25 0")
    assert column(tournament, "PS") == numbers("2 1 2 0")
    assert column(tournament, "KS") == numbers("0 0.5 1 0")
    assert column(tournament.after_round(1), "points") == numbers("1 0.5 0.5 0")


@pytest.mark.parametrize(
    "played", ["1 1-0 2, 1 1-0 3", "1 1-0 2, 3 1-0 1", "1 1-0 2, 1 U", "1 U, 1 H", "1 = 1"]
)
def test_two_games_or_byes_in_one_round_are_refused_by_name(played):
    with pytest.raises(Refusal, match="Player 1 has more than one game or bye in round 2"):
        standings(event(3, "2 = 3", played))
