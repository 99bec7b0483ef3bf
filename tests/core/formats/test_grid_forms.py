"""Grids with more in them than results, and the rounds that a grid is given."""

import random
from itertools import combinations

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.formats.grid import read_grid
from core.formats.grid.schedule import schedule
from core.formats.splitting import split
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


HOME_AWAY = "Home/Away,Reds,Blues,Greens\nReds,-,2-1,0-0\nBlues,1-3,-,2-2\nGreens,1-0,0-1,-"


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        (HOME_AWAY, False),
        (
            HOME_AWAY.replace("Home/Away,Reds,Blues,Greens", "Home \\ Away,RED,BLU,GRE").replace("-", "–"),
            False,
        ),
        (HOME_AWAY.replace("Home/Away", ""), True),
        (HOME_AWAY.partition("\n")[2].replace(",", " "), True),
    ],
)
def test_a_home_and_away_grid_is_a_double_round_robin(text, guessed):
    grid = read(text)
    assert {(it.first, it.second): str(it.score) for it in grid.games} == {
        (1, 2): "2-1", (1, 3): "0-0", (2, 1): "1-3", (2, 3): "2-2", (3, 1): "1-0", (3, 2): "0-1",
    }  # fmt: skip
    assert totals(grid) == {"Reds": 2.5, "Blues": 1.5, "Greens": 2}
    assert (grid.rounds, bool(grid.warnings)) == (6, guessed)


def test_games_played_at_either_ground_come_before_the_return_games():
    grid = read("Home/Away,A,B,C\nA,x,,2-0\nB,1-3,x,\nC,,+/-,x")
    assert [it.first_outcome is Outcome.OPEN for it in grid.games] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HOME_AWAY.replace("Home/Away", "Away/Home"), "whose score comes first"),
        (HOME_AWAY.replace("2-2", "02-Feb"), "looks like a date"),
        ("A,x,2-1,3-0\nB,1-3,x,2-2\nC,0-3,2-2,x", "from its row's side"),
    ],
)
def test_a_doubtful_grid_of_scores_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)


def test_a_row_of_totals_is_no_player_but_a_player_may_have_such_a_name():
    text = ",Ann Lee,Bob,Cat,Total\nAnn Lee,x,1,½,1.5\nBob,0,x,1,1\nCat,½,0,x,0.5\nTotal,0.5,1,1.5,"
    assert (
        read(text)
        == read(text.replace("0.5,1,1.5,", ",,,3"))
        == read(CLEAN + "\nTotals,½,1,1½")
        == read(CLEAN)
    )
    assert "Tot" in totals(read(CLEAN.replace("Cat", "Tot")))


@pytest.mark.parametrize(
    "text",
    [
        "Dear all, the league starts on Monday - be there at 7.\nRound 1 is at 8, "
        "and we play 3 games.\nThanks",
        "Ann ──┐\n      ├── Ann ──┐\nBob ──┘         │\nCat ──┐         ├── Ann\nDan ──┴── Dan ──┘",
        "Quarter-final,Semi-final,Final\nAnn,,\n,Ann,\nBob,,\n,,Ann\nCat,,\n,Dan,\nDan,,",
        "<html>\n<table>\n<tr><td>Ann</td> <td>1</td></tr>\n<tr><td>Bob</td> "
        "<td>0</td></tr>\n</table></html>",
        "Sat 3 Jan, Reds v Blues, 15:00\nSat 3 Jan, Greens v Golds, 15:00",
        "Ann,5,3,1,1,10\nBob,5,2,1,2,7\nCat,5,0,2,3,2",
    ],
    ids=["prose", "bracket", "bracket in a sheet", "web page", "fixtures", "totals"],
)
def test_what_is_no_grid_does_not_get_a_grids_faults(text):
    assert read_grid(split(text)) is None
