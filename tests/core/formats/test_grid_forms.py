"""Grids with more in them than results, and the rounds that a grid is given."""

import random
from itertools import combinations

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.formats.grid.schedule import schedule
from core.scoring import standings
from core.tournament import Outcome, Points

CLEAN = "Ann Lee,x,1,½\nBob,0,x,1\nCat,½,0,x"


def read(text):
    return read_tournament(text.encode())


def totals(grid):
    return {row.name: row.points for row in standings(grid)}


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,x,1,½,1.5\nBob,0,x,1,1\nCat,½,0,x,0.5",
        "Ann Lee,,1,½,1½,1st\nBob,0,,1,1,2nd\nCat,½,0,,½,3rd",
        "1,Ann Lee,x,1,½\n2,Bob,0,x,1\n3,Cat,½,0,x",
        "Cup\n#,Name,Club,1,2,3,Pts,SB\n1,Ann Lee,N,,1,½,1.5,1.25\n2,Bob,S,0,,1,1,0.5\n3,Cat,S,½,0,,0.5,0.75",
        "Name,Total,A,B,C\nAnn Lee,1.5,x,1,½\nBob,1,0,x,1\nCat,0.5,½,0,x",
        ",,Ann Lee,Bob,Cat\n,Ann Lee,,1,½\n,Bob,0,,1\n,Cat,½,0,\n,Total,0.5,1,1.5",
        "Name 1 2 3 Total\n1. Ann Lee x 1 ½ 1.5\n2. Bob 0 x 1 1\n3. Cat ½ 0 x 0.5",
        "Ann Lee,x,1-0,½-½\nBob,0-1,x,1:0\nCat,½-½,0-1,x",
        "Ann Lee x 1-0 ½-½\nBob 0-1 x 1-0\nCat ½-½ 0-1 x",
        CLEAN + "\nUpdated on Monday",
    ],
)
def test_ranks_totals_and_notes_change_nothing(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "points", "expected"),
    [
        ("Ann - 3 1\nBob 0 - 3\nCat 1 0 -", "3/1/0", [4, 3, 1]),
        ("Name,1,2,3,Pts\nAnn,,3,1,4\nBob,0,,3,3\nCat,1,0,,1", "3/1/0", [4, 3, 1]),
        ("Ann,,3,1\nBob,0,,3\nCat,1,0,", "3/1/0", [4, 3, 1]),
        ("Ann,x,W,D,4\nBob,L,x,W,3\nCat,D,L,x,1", "3/1/0", [4, 3, 1]),
        ("Ann - 2 1\nBob 0 - 2\nCat 1 0 -", "2/1/0", [3, 2, 1]),
    ],
)
def test_other_points_are_recognised_and_said(text, points, expected):
    grid = read(text)
    assert (grid.games, grid.points) == (read(CLEAN).games, Points.parse(points))
    assert list(totals(grid).values()) == expected and points in grid.warnings[0]


def test_a_wrong_total_is_said():
    [warning] = read("Name,1,2,Total\nAnn,x,1,1\nBob,0,x,5").warnings
    assert "Bob has 0, not “5”" in warning


@pytest.mark.parametrize(
    "text",
    [
        "Ann,x,1 ½,0 1\nBob,0 ½,x,1\nCat,1 0,0,x",
        "Ann ** 1½ 01\nBob 0½ ** 1\nCat 10 0 **",
        "Ann;x;W/D;L/W\nBob;L/D;x;W\nCat;W/L;L;x",
        "Ann;;1 0,5;0 1\nBob;0 0,5;;1 ?\nCat;1 0;0 ?;",
    ],
)
def test_two_results_in_a_cell_make_a_double_round_robin(text):
    grid = read(text)
    assert (totals(grid), grid.rounds, len(grid.games)) == ({"Ann": 2.5, "Bob": 1.5, "Cat": 1}, 6, 6)
    assert [(it.round, it.first, it.second) for it in grid.games if it.first_outcome is Outcome.OPEN] == [
        (6, 3, 2)
    ]


def test_scores_and_ratings_are_kept():
    grid = read("Name,Rating,1,2\nAnn,1850,x,3-1\nBob,,1-3,x")
    assert ([it.rating for it in grid.players], str(grid.games[0].score)) == ([1850, None], "3-1")


def test_a_rating_typed_after_each_name_is_not_part_of_it():
    assert [(it.name, it.rating) for it in read("Ann 1850 x 1\nBob 900 0 x").players] == [
        ("Ann", 1850),
        ("Bob", 900),
    ]
    assert [it.name for it in read("Room 101 x 1\nRoom 102 0 x").players] == ["Room 101", "Room 102"]


def test_a_player_without_a_result_yet_is_kept():
    assert totals(read("Name,1,2,3\nAnn,,,\nBob,,,1\nCat,,0,")) == {"Bob": 1, "Ann": 0, "Cat": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2,3,Total\nAnn,x,1,1,2\nBob,0,x,1,1",
        "Name,1,2,3,Total\nBob,0,x,1,1\nCat,0,0,x,0",
        "Name,1,2,3\nAnn,x,1,1\nCat,0,0,x",
        "Ann,,,\nBob,,,1\nCat,,0,",
        "Ann - 3 3\nBob 0 - 3",
        "Ann,x,10\nBob,1,x",  # a spreadsheet made 1 of 01
    ],
)
def test_a_missing_row_or_result_is_not_taken_for_an_extra_column(text):
    with pytest.raises(Refusal):
        read(text)


@pytest.mark.parametrize("size", [2, 3, 5, 6, 8, 11, 12, 20])
@pytest.mark.parametrize("seed", range(4))
def test_the_rounds_played_come_first_whatever_the_order_of_the_rows(size, seed):
    chance, seats = random.Random(seed), size + size % 2
    order, done, played = chance.sample(range(seats), seats), chance.randrange(seats - 1), set()
    for _ in range(done):
        played |= {tuple(sorted(pair)) for pair in zip(order[: seats // 2], order[::-1], strict=False)}
        order.insert(1, order.pop())
    played = {pair for pair in played if size not in pair}
    rounds = schedule(size, played)
    assert set(rounds) == set(combinations(range(size), 2)) and max(rounds.values()) == seats - 1
    assert len({(number, player) for pair, number in rounds.items() for player in pair}) == 2 * len(rounds)
    assert all(rounds[pair] <= done for pair in played)


def test_games_that_no_schedule_has_in_whole_rounds_still_give_the_fewest():
    # What is left is two triangles, which cannot be played in two rounds.
    assert max(schedule(6, {(one, other) for one in range(3) for other in range(3, 6)}).values()) == 5
