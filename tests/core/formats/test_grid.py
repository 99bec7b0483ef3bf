import random
from fractions import Fraction
from itertools import combinations

import pytest

from core.errors import Refusal
from core.formats import Grid, read_tournament
from core.scoring import standings
from core.tournament import Format, Outcome

CLEAN = "Ann Lee - 1 0.5\nBob 0 - 1\nCat 0.5 0 -"


def read(text):
    return read_tournament(text.encode())


def outcomes(grid):
    return {(game.first, game.second): (game.first_outcome, game.second_outcome) for game in grid.games}


def test_a_grid_is_a_round_robin_ranked_by_sb_and_buchholz():
    grid = read("Ann - 1 0 1\nBob 0 - 1 1\nCat 1 0 - 0\nDan 0 0 1 -")
    assert (type(grid), grid.format, grid.colours, grid.warnings) == (Grid, Format.ROUND_ROBIN, False, ())
    assert [(row.name, row.points, row.values) for row in standings(grid)] == [
        ("Ann", 2, {"SB": 3, "BH": 4}),
        ("Bob", 2, {"SB": 2, "BH": 4}),
        ("Cat", 1, {"SB": 2, "BH": 5}),
        ("Dan", 1, {"SB": 1, "BH": 5}),
    ]


def test_its_rounds_cannot_be_asked_for():
    with pytest.raises(Refusal, match="in which round"):
        read(CLEAN).after_round(1)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,-,1,0.5\r\nBob,0,-,1\r\nCat,0.5,0,-\r\n",
        "Ann Lee, -, 1, 0.5\nBob, 0, -, 1\nCat, 0.5, 0, -",
        '\ufeff"Ann Lee",x,1,"0,5"\n"Bob",0,X,1\n"Cat","0,5",0,x',
        "Ann Lee;-;1;0,5\nBob;0;-;1\nCat;0,5;0;-",
        "Ann Lee - 1 0,5\nBob 0 - 1\nCat 0,5 0 -",
        "\tAnn Lee\tBob\tCat\nAnn Lee\t\t1\t½\nBob\t0\t\t1\nCat\t½\t0",
        "Ann Lee\t-\t1\t=\nBob\t\t0\t-\t1\nCat\t\t=\t0\t-",
        "Spring cup,,,,\n,,,,\nName,1,2,3,\nAnn Lee,-,1.0,0.50,\n\nBob,0.0,-,1,\nCat,.5,0,-,\n,,,,",
        "Club - group 1\nPlayer 1 2 3\nAnn Lee: — W D\nBob: l – w\nCat: 1/2 L −",
        "```text\n  Ann Bob Cat\nAnn Lee - 1 ½\nBob     0 - 1\nCat     ½ 0 -\n```",
        "||A|B|C|\n|---|:-:|---|---|\n| Ann Lee | - | 1 | ½ |\n| Bob | 0 | - | 1 |\n| Cat | ½ | 0 | - |",
        "Ann Lee - 1 0.5; Bob 0 - 1; Cat 0.5 0 -;",
        "```Ann Lee;-;1;0,5 | Bob;0;-;1 | Cat;0,5;0;-```",
    ],
)
def test_every_way_of_writing_it_reads_the_same(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    "names",
    [
        ("Team 1", "Team 2"),
        ("Nair, Priya", "Okoye, Tom"),
        ("Malcolm X", "Bob"),
        ("山田 太郎", "🦊"),
        ("1", "2"),
    ],
)
def test_names_keep_their_numbers_and_commas(names):
    grid = read("{} - 1\n{} 0 -".format(*names))
    assert (tuple(player.name for player in grid.players), grid.warnings) == (names, ())


def test_a_colon_keeps_a_number_in_a_name():
    assert [player.name for player in read("Ann - 1\nArea 1: 0 -").players] == ["Ann", "Area 1"]


@pytest.mark.parametrize("text", ["Ann,-,+,-\nBob,-,-,\nCat,-,,-", "Ann - + -\nBob - - ?\nCat - . -"])
def test_forfeits_and_games_not_played_yet(text):
    grid = read(text)
    assert outcomes(grid) == {
        (1, 2): (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
        (1, 3): (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
        (2, 3): (Outcome.OPEN, Outcome.OPEN),
    }
    assert "double forfeit: Ann v Cat." in grid.warnings[0]
    assert standings(grid).provisional


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no players"),
        ("Ann - 1 Bob 0 -", "put ; between"),
        ("Ann - 1\nBob 1 -", r"Row 1 \(Ann\), column 2 has “1”, but row 2 \(Bob\), column 1 has “1”"),
        ("Ann - 1\nBob 1 -", "gives 2 points for 1 game"),
        ("Ann - 0\nBob 0 -", "for a double forfeit"),
        ("Ann - 1\nBob - -", r"A forfeit is \+ against -"),
        ("Ann,-,1\nBob,,-", "column 1 has nothing. Fill in both"),
        ("Ann 0 1\nBob 0 -", r"Row 1 \(Ann\), column 1: “0” is on the diagonal"),
        ("Ann - 4\nBob 0 -", r"Row 1 \(Ann\), column 2: “4” is not a result"),
        ("Ann,-,1,02-Jan\nBob,0,-,1\nCat,½,0,-", r"Row 1 \(Ann\), column 3: “02-Jan” looks like a date"),
        ("Ann - 1 1\nBob Ray 0 -\nCat 0 0 -", r"1 fault.\n• Row 2 \(Bob Ray\) has 2 cells .* needs 3"),
        ("Ann - 1 1 0\nBob 0 - 1\nCat 0 0 -", r"1 fault.\n• Row 1 \(Ann\) has 4 cells"),
        ("Ann - 1 1\nBob 1 0 - 1\nCat 0 0 -", r"1 fault.\n• Row 2 \(Bob\) has 4 cells .* colon"),
        ("Ann - W\nBob W L -", r"Row 2 \(Bob\) has 3 cells"),
        ("Ann - 1.5\nBob 0.5 -", r"1 fault.\n• Row 1 \(Ann\), column 2: “1.5” is not a result"),
        ("Cup\nAnn,-,2-1\nBob,2-1,-", r"Row 1 \(Ann\), column 2 has “2-1”.* from its row's side"),
        ("Ann - 1 1\nBob 0 - 1", "not square: 2 rows, from “Ann” on, have 3 cells"),
        ("Bob 0 - 1\nCat 1 0 -", "not square"),
        ("Ann,-,1,1\nBob,0,-,0", "a header like Total"),
        ("Ann,,1\nBob,0,\nUpdated on Monday", "not square"),
        ("Ann - 1\nann 0 -", "Rows 1 and 2 are both called"),
        ("Ann,-,1\n,0,-", "Row 2 must start with a name"),
        ("\n".join(f"P{n}" + " 1" * 6 for n in range(6)), r"(?s)22 faults.*And 14 more\.$"),
        ("Ann - 1\n" * 65, "at most 64 players"),
        ("," * 600_000, "more cells than the limit"),
        ("a," + "b" * 200_000, "far too long"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)


def random_rows(chance, size):
    rows = [["-"] * size for _ in range(size)]
    for first, second in combinations(range(size), 2):
        rows[first][second], rows[second][first] = chance.choice([("1", "0"), ("0", "1"), ("0.5", "0.5")])
    return [[f"Player{chr(0x4E00 + number)}", *row] for number, row in enumerate(rows)]


@pytest.mark.parametrize("size", [2, 3, 4, 7, 10, 63, 64])
def test_everyone_meets_everyone_and_nobody_plays_twice_in_a_round(size):
    rows = random_rows(random.Random(size), size)
    grid = read("\n".join(map(" ".join, rows)))
    seats = {(game.round, player) for game in grid.games for player in (game.first, game.second)}
    assert len(seats) == size * (size - 1)
    assert {number for number, _ in seats} == set(range(1, grid.rounds + 1))
    totals = {name: sum(Fraction(cell) for cell in cells if cell != "-") for name, *cells in rows}
    assert {row.name: row.points for row in standings(grid)} == totals


def test_one_slip_is_refused_or_changes_no_result():
    chance, refused = random.Random(1), 0
    for _ in range(600):
        rows, separator = random_rows(chance, chance.randint(3, 5)), chance.choice(" ,;\t")
        whole = outcomes(read("\n".join(map(separator.join, rows))))
        row = chance.choice(rows)
        at = chance.randrange(len(row))
        row[at : at + chance.randint(0, 1)] = chance.choices(
            [*'10-+=x?"²', "", "0.5"], k=chance.randint(0, 1)
        )
        if chance.random() < 0.1:
            rows.remove(row)
        try:
            assert outcomes(read("\n".join(map(separator.join, rows)))) == whole, rows
        except Refusal:
            refused += 1
    assert 200 < refused < 600
