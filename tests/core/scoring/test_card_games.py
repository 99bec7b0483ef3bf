import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.scoring import parse_tiebreaks, standings
from core.scoring.sheet import Sheet
from core.tournament import Points
from tests.core.scoring.tables import scored, values
from tests.support.events import event, messy_event

CARDS = Points.parse("3/1/0")


def test_a_bye_then_opponents_on_9_and_3_points_after_four_rounds():
    rounds = ("1 U, 2 1-0 4, 3 1-0 5", "2 1-0 1, 4 1-0 3", "1 1-0 3, 2 1-0 5", "4 1-0 2, 5 1-0 3")
    tournament = event(5, *rounds, points=CARDS)
    assert values(tournament, "MW")[2] == Fraction(3, 4)
    assert values(tournament, "MW")[3] == Fraction(33, 100)
    assert values(tournament, "OMW")[1] == Fraction(54, 100)


def test_only_rounds_taken_part_in_count_and_an_opponents_bye_stays():
    tournament = event(4, "1 1-0 2, 3 U", "2 U, 1 +- 3", "1 open 2", points=CARDS)
    assert values(tournament, "MW") == {1: 1, 2: Fraction(1, 2), 3: Fraction(1, 2), 4: None}
    assert values(tournament, "OMW") == {1: Fraction(1, 2), 2: 1, 3: 1, 4: None}
    assert values(tournament, "OOMW") == {1: 1, 2: Fraction(1, 2), 3: Fraction(1, 2), 4: None}


def test_games_score_3_1_0_and_a_bye_is_2_0():
    tournament = scored(event(3, "1 1-0 2, 3 U", "1 = 3", points=CARDS), (2, 0), (1, 1, 1))
    # Players 1 and 3 have 6 + 4 of 15, and player 2 has none.
    assert values(tournament, "GW") == {1: Fraction(2, 3), 2: Fraction(33, 100), 3: Fraction(2, 3)}
    assert values(tournament, "OGW")[1] == (Fraction(33, 100) + Fraction(2, 3)) / 2


def test_no_value_ranks_last_and_missing_scores_get_a_warning():
    tournament = event(3, "2 1-0 3, 1 U", points=CARDS)
    assert [row.number for row in standings(tournament, ["OMW"])] == [2, 1, 3]
    assert "No game score was reported for 1 match" in standings(tournament, ["GW", "OGW"]).warnings[0]


def test_pokemon_leaves_out_byes_and_has_a_floor_and_a_cap():
    tournament = event(4, "1 1-0 2, 3 1-0 4", "2 = 3, 4 U", "2 1-0 4, 3 U", points=CARDS)
    dropped = replace(
        tournament, players=(replace(tournament.players[0], withdrawn=True), *tournament.players[1:])
    )
    assert values(tournament, "MW/PK")[1] == 1
    assert values(dropped, "MW/PK") == {
        1: Fraction(3, 4),
        2: Fraction(1, 2),
        3: Fraction(3, 4),
        4: Fraction(1, 4),
    }
    assert values(dropped, "OMW/PK") == {
        1: Fraction(1, 4),  # as it stood after round 1
        2: Fraction(7, 12),
        3: Fraction(3, 8),
        4: Fraction(5, 8),
    }
    assert values(dropped, "OOMW/PK")[3] == Fraction(29, 48)
    assert values(dropped.after_round(1), "MW/PK")[1] == 1


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("omw%", "OMW"),
        ("GW %", "GW"),
        ("Opponents’ match-win percentage", "OMW"),
        ("opponent game win %", "OGW"),
        ("opponents' opponents' match win percentage", "OOMW"),
        ("omw-pk", "OMW/PK"),
        ("OOMW%/PK", "OOMW/PK"),
        ("Opponents' win percentage (Pokemon)", "OMW/PK"),
    ],
)
def test_the_codes_as_people_type_them(typed, code):
    [tiebreak] = parse_tiebreaks(typed)
    assert (tiebreak.code, tiebreak.percent) == (code, True)


def with_scores(seed):
    chance, tournament = random.Random(seed), messy_event(seed)
    return scored(tournament, *([chance.randint(0, 2) for _ in range(3)] for _ in tournament.games))


def tables(tournament, code):
    """Each ranked value that is defined, with the table of its working."""
    [tiebreak], sheet = parse_tiebreaks(code), Sheet(tournament)
    criterion = tiebreak.family.criterion(sheet, tiebreak)
    for number, value in values(tournament, code).items():
        [section] = criterion.working(sheet.index[number], [sheet.index[number]])
        if value is not None:
            yield value, [row[2:] for row in section.table.rows if row[0]]


@pytest.mark.parametrize("seed", range(12))
def test_the_working_adds_up_to_the_value(seed):
    tournament = with_scores(seed)
    for code, floor in (("MW", "0.33"), ("GW", "0.33"), ("MW/PK", "0.25")):
        for value, rows in tables(tournament, code):
            got, possible = (sum(map(Fraction, column)) for column in zip(*rows, strict=True))
            assert value == max(got / possible, Fraction(floor))
    for code in ("OMW", "OOMW", "OGW", "OMW/PK", "OOMW/PK"):
        for value, rows in tables(tournament, code):
            mean = sum(Fraction(cell.removesuffix("%")) for (cell,) in rows) / len(rows)
            assert abs(mean - 100 * value) <= Fraction(1, 200)  # cells are rounded to two places
    for code in ("GD", "GF"):
        for value, rows in tables(tournament, code):
            assert value == sum(Fraction(adds) for (adds,) in rows)
