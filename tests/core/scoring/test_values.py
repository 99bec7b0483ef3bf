"""Each code on a small event, worked by hand."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.scoring import standings
from core.scoring.registry import FAMILIES
from core.tournament import Format, HouseRules, Points, Unplayed
from tests.support.events import FIVE, column, event, numbers, with_players

RATED = with_players(FIVE, rating=[2000, 1900, 1801, 1700, 1600])


def under(tournament, unplayed="fide", **rules):
    return replace(tournament, house=HouseRules(unplayed=Unplayed.parse(unplayed), **rules))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("WON", "2 2 1 0 0"),
        ("BPG", "0 1 2 2 1"),
        ("BWG", "0 0 0 0 0"),
        ("PS", "8.5 7.5 5 3 4"),
        ("PS/C1", "7.5 6.5 5 3 3"),
        ("REP", "4 3 4 3 2"),
        ("STD", "3.5 3 2 1 1"),
        ("TPN", "1 2 3 4 5"),
        ("KS", "1.5 1.5 0 0 0"),
        ("KS/L+1", "0.5 0.5 0 0 0"),
        ("KS/L-2", "3.5 2.5 1 0 0"),
        ("FB", "8 9 9 7.5 8.5"),
        ("AOB", "55/6 53/6 22/3 8.5 10"),
        ("RTNG", "2000 1900 1801 1700 1600"),
        ("ARO", "1800 1834 1833 1950 1801"),
        ("ARO/C1", "1851 1901 1950 2000 -"),
        ("TPR", "2073 2107 1708 1150 1001"),
        ("APRO", "1655 1644 1727 2090 1708"),
    ],
)
def test_values(code, expected):
    assert column(RATED, code) == numbers(expected)


def test_perfect_performance_is_the_lowest_rating_that_expects_the_score():
    tournament = with_players(event(4, "1 1-0 2, 3 = 4"), rating=[1500, 1600, 1700, 1800])
    # A certain win takes a gap above 735, and an even game allows one of 3.
    assert column(tournament, "PTP") == [1600 + 736, 1500 - 800, 1797, 1697]
    assert column(tournament, "APPO") == [700, 2336, 1697, 1797]


def test_fore_buchholz_is_buchholz_until_the_final_round_and_needs_no_results_there():
    assert column(replace(FIVE, planned_rounds=5), "FB") == column(FIVE, "BH")
    assert column(event(4, "1 1-0 2, 3 = 4", "1 open 3, 2 open 4"), "FB") == numbers("1.5 2.5 2.5 1.5")


def test_standard_points_compare_with_the_opponent_and_give_nothing_for_a_double_forfeit():
    tournament = event(6, "1 1-0 2, 3 = 4, 5 -- 6", points=Points.parse("1/0/0"))
    assert column(tournament, "STD") == numbers("1 0 0.5 0.5 0 0")


@pytest.mark.parametrize(
    ("code", "order"),
    [
        ("TPN", [1, 2, 3]),
        ("TPN/R", [3, 2, 1]),
        ("RTNG", [2, 1, 3]),
        ("RTNG/R", [3, 1, 2]),
        ("LOT", [2, 3, 1]),
    ],
)
def test_direction(code, order):
    tournament = with_players(event(3), rating=[1500, 1600, 1400], lot=[900, 17, 300])
    assert [row.number for row in standings(tournament, [code])] == order


def test_lots_show_as_places_and_a_missing_one_ranks_last():
    table = standings(with_players(event(3), lot=[None, 900, 17]), ["LOT"])
    assert [(row.number, row.values["LOT"]) for row in table] == [(3, 1), (2, 2), (1, None)]
    assert "no recorded lot for 1" in table.warnings[0]


@pytest.mark.parametrize(
    ("tournament", "code", "said"),
    [
        (event(2), "LOT", "no drawing of lots"),
        (event(0), "TPR", "no ratings yet"),
        (with_players(event(2), rating=[1500, None]), "RTNG", "none for Player 2"),
        (event(2, colours=False), "BPG", "colours are off"),
        (event(2, format=Format.ROUND_ROBIN), "AOB", "round robin"),
    ],
)
def test_a_code_that_cannot_work_is_warned_of_before_round_1(tournament, code, said):
    table = standings(tournament, [code])
    [warning] = table.warnings
    assert said in warning
    assert all(row.values[code] is None and row.rank == 1 for row in table)


@pytest.mark.parametrize("kind", Format)
@pytest.mark.parametrize("size", [0, 1, 2])
def test_every_code_copes_with_no_games(kind, size):
    tournament = with_players(event(size, format=kind), rating=[1500] * size)
    codes = [family.code for family in FAMILIES] + ["BH/C1", "SB/M1", "PS/C1", "ARO/M1"]
    assert [row.points for row in standings(tournament, codes)] == [0] * size


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("exclude", "4.75 3.75 6.5 5.5"),
        ("zero", "4.75 4.75 6.5 6.5"),
        ("average", "35/6 29/6 26/3 23/3"),
        ("manual:3", "6.25 5.25 9.5 8.5"),
    ],
)
def test_house_rules_for_unplayed_rounds(rule, expected):
    tournament = under(FIVE, rule)
    assert str(tournament.house.unplayed) == rule
    assert [column(tournament, code)[1] for code in ("SB", "SB/C1", "BH", "BH/C1")] == numbers(expected)


def test_in_a_round_robin_a_house_rule_covers_forfeits_but_not_the_free_round():
    tournament = event(3, "1 +- 2", "2 1-0 3", "3 = 1", format=Format.ROUND_ROBIN)
    assert column(under(tournament, "manual:10"), "BH") == numbers("10.5 10.5 2.5")
    assert column(under(tournament, "manual:10"), "BH/P") == numbers("1.5 2 2.5")


def test_fixed_factors_can_reverse_what_points_give():
    # Player 1 beats someone on 4, and player 2 draws with someone on 9.
    rounds = ("1 1-0 3, 2 = 4", "3 F, 4 F", "3 H, 4 F", "4 H", "4 H")
    tournament = under(event(4, *rounds, points=Points.parse("3/1/0")), "exclude")
    assert column(tournament, "SB")[:2] == [12, 9]
    assert column(under(tournament, "exclude", sb_factors=True), "SB")[:2] == numbers("4 4.5")


def test_a_bye_worth_a_draw_has_a_draws_factor():
    tournament = event(3, "1 1-0 2, 3 U", points=Points(bye=Fraction(1, 2)))
    assert column(under(tournament, "manual:4", sb_factors=True), "SB")[2] == 2


def test_without_draws_half_a_win_can_stand_in_for_one():
    tournament = event(3, "1 1-0 2, 3 U", "1 0-1 3", points=Points.parse("1/0/0"))
    assert column(tournament, "BH") == numbers("2 1 1")
    assert column(under(tournament, drawless=True), "BH") == numbers("2.5 1 2")


def test_an_adjustment_counts_in_the_points_and_nowhere_else():
    adjusted = with_players(FIVE, adjustment=numbers("-3/4 0 0 0 0"))
    assert [(row.number, row.points) for row in standings(adjusted)][:2] == [(2, 3), (1, Fraction("2.75"))]
    for code in ("BH", "SB/C1", "KS", "PS", "WIN"):
        assert column(adjusted, code) == column(FIVE, code)
