from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.scoring import parse_tiebreaks, standings
from core.scoring.sheet import Sheet
from core.tournament import Format, HouseRules, OpenMatches, Points, Score
from tests.core.scoring.tables import ranks, scored, values
from tests.support.events import event

TWO_ONE_NIL = Points.parse("2/1/0")
CYCLE = ("1 1-0 2", "2 1-0 3", "3 1-0 1")


def working(tournament, code, player, group):
    [tiebreak] = parse_tiebreaks(code)
    return tiebreak.family.criterion(Sheet(tournament), tiebreak).working(player, group)


def one_open(mode):
    """Player 1 has a win, a draw and an open match. Byes put all three on 4 points."""
    rounds = ("1 1-0 2, 3 F", "1 = 3, 2 F", "1 open 2, 3 H", "1 H, 2 F")
    return event(3, *rounds, points=TWO_ONE_NIL, house=HouseRules(open_matches=OpenMatches(mode)))


@pytest.mark.parametrize(
    ("mode", "points", "rate"),
    [("ignore", 3, 75), ("average", Fraction(9, 2), 75), ("zero", 3, 50), ("record-only", None, 75)],
)
def test_a_win_a_draw_and_an_open_match(mode, points, rate):
    assert values(one_open(mode), "H2H/PTS")[1] == points
    assert values(one_open(mode), "H2H/RATE")[1] == Fraction(rate, 100)
    projected = {row.number for row in standings(one_open(mode), ["H2H/PTS"]) if "projected" in row.marks}
    assert projected == ({1, 2} if mode == "average" else set())


def test_record_only_skips_the_difference_and_says_so():
    table = standings(scored(one_open("record-only"), (2, 0), (1, 1), None), ["H2H/DIFF"])
    assert [row.values["H2H/DIFF"] for row in table] == [None] * 3
    assert "record-only" in table.warnings[0]


def test_a_round_robins_later_fixtures_are_open_matches():
    house = HouseRules(open_matches=OpenMatches.ZERO)
    whole = event(2, "1 1-0 2", "2 1-0 1", "1 open 2", "2 open 1", format=Format.ROUND_ROBIN, house=house)
    assert values(replace(whole, rounds=2), "H2H/RATE") == {1: Fraction(1, 4), 2: Fraction(1, 4)}


def test_a_sweep_is_worth_4_on_the_tables_own_points():
    tournament = event(3, "1 1-0 2, 3 F", "1 1-0 3, 2 F", "2 F, 3 F")
    assert values(tournament, "H2H/PTS") == {1: 2, 2: 0, 3: 0}
    assert values(replace(tournament, house=HouseRules(h2h_points=TWO_ONE_NIL)), "H2H/PTS")[1] == 4


def test_repeated_meetings_add_up():
    tournament = event(3, "1 1-0 2, 3 F", "1 1-0 2", "2 1-0 3", "3 1-0 1, 2 F")
    assert values(tournament, "H2H/PTS") == {1: 2, 2: 1, 3: 1}


def test_a_cycle_goes_to_the_difference_where_higher_is_better():
    tournament = scored(event(3, *CYCLE), (2, 1), (10, 0), (3, 1))
    assert values(tournament, "H2H/DIFF") == {1: -1, 2: 9, 3: -8}
    assert ranks(tournament, "H2H/PTS", "H2H/DIFF") == {2: 1, 1: 2, 3: 3}


def test_a_smaller_group_starts_again_from_the_first_key():
    # The differences are -1, +2 and -1. Of the two left, 3 beat 1.
    tournament = scored(event(3, *CYCLE), (1, 0), (3, 0), (2, 0))
    assert values(tournament, "H2H/DIFF") == {1: -1, 2: 2, 3: -1}
    assert ranks(tournament, "H2H/PTS", "H2H/DIFF") == {2: 1, 3: 2, 1: 3}


def test_one_missing_score_or_one_player_without_a_match_skips_the_key_for_all():
    assert values(scored(event(3, *CYCLE), (2, 1), None, (3, 1)), "H2H/DIFF") == dict.fromkeys((1, 2, 3))
    assert values(event(3, "1 1-0 2, 3 F", "2 F"), "H2H/RATE") == dict.fromkeys((1, 2, 3))


@pytest.mark.parametrize(
    ("kind", "code", "points"),
    [(Format.SWISS, "H2H/PTS", 0), (Format.SWISS, "H2H/PTS/P", 1), (Format.ROUND_ROBIN, "H2H/PTS", 1)],
)
def test_a_forfeit_brings_points_where_direct_encounter_counts_it(kind, code, points):
    assert values(event(2, "1 +- 2", "2 F", format=kind), code) == {1: points, 2: 0}


def test_a_forfeit_is_flagged_outside_the_record_and_can_cost_points_or_rank_last():
    tournament = event(2, "1 1-0 2", "1 -+ 2")
    assert values(tournament, "H2H/RATE") == {1: 1, 2: 0}
    assert [row.marks for row in standings(tournament, ["H2H/RATE"])] == [{"forfeit"}, set()]
    assert ranks(tournament, "H2H/PTS", "H2H/FF") == {1: 1, 2: 2}
    assert ranks(tournament, "H2H/FF", "H2H/PTS") == {2: 1, 1: 2}
    fined = replace(tournament, house=HouseRules(h2h_forfeit_penalty=Fraction(2)))
    assert values(fined, "H2H/PTS") == {1: -1, 2: 0}
    assert (
        working(fined, "H2H/PTS", 0, [0, 1])[0].lines[-1]
        == "Player 1 has -1, from 1 win worth 1 and 1 forfeit penalty worth -2."
    )


def test_a_forfeit_has_a_margin_only_if_it_was_awarded_one():
    tournament = event(2, "1 1-0 2", "1 -+ 2")
    assert values(scored(tournament, (2, 1), None), "H2H/DIFF") == {1: 1, 2: -1}
    assert values(scored(tournament, (2, 1), (0, 3)), "H2H/DIFF") == {1: -2, 2: 2}


def test_the_mutual_match_counts_only_between_exactly_two():
    assert ranks(event(2, "2 1-0 1", "1 F"), "H2H/TWO") == {2: 1, 1: 2}
    assert ranks(event(3, "2 1-0 1, 3 F", "1 F"), "H2H/TWO") == {1: 1, 2: 1, 3: 1}


def test_the_working_shows_the_table_the_matches_and_the_sum():
    table, own = working(one_open("average"), "H2H/PTS", 0, [0, 1, 2])
    assert table.table.rows == (("1", "1", "0", "4.5"), ("0", "1", "0", "1"), ("0", "0", "1", "0"))
    assert table.table.names[0] == "Player 1 (projected)"
    assert (
        table.lines[-1] == "Player 1 has 4.5, from 1 win worth 2, 1 draw worth 1 and 1 open match worth 1.5."
    )
    assert [row[1] for row in own.table.rows] == ["won", "drew", "open"]
    assert own.table.names == ("Player 2", "Player 3", "Player 2")
    [skipped] = working(one_open("ignore"), "H2H/DIFF", 0, [0, 1, 2])
    assert skipped.lines[-1] == "Skipped here. A match has no game score."


def test_overall_totals_count_every_score_and_warn_of_missing_ones():
    tournament = scored(event(3, "1 1-0 2, 3 U", "3 1-0 1", "2 1-0 3"), (3, 1), (5, 4), None)
    tournament = replace(tournament, byes=(replace(tournament.byes[0], score=Score(3, 0)),))
    assert values(tournament, "GD") == {1: 1, 2: -2, 3: 4}
    assert values(tournament, "GF") == {1: 7, 2: 1, 3: 8}
    assert "No game score was reported for 1 match" in standings(tournament, ["GD"]).warnings[0]
    [section] = working(tournament, "GD", 2, [2])
    assert section.table.rows == (("1", "3-0", "3"), ("2", "5-4", "1"), ("3", "-", "0"), ("", "", "4"))


def test_the_keys_as_people_type_them():
    typed = "h2h-pts, Head to head goal difference, h2h/gd, goal difference, games won, direct win rate"
    codes = ["H2H/PTS", "H2H/DIFF", "H2H/DIFF", "GD", "GF", "H2H/RATE"]
    assert [tiebreak.code for tiebreak in parse_tiebreaks(typed)] == codes
