import random

import pytest

from core.errors import Refusal
from core.formats import kind_of, read_tournament, read_upload
from core.scoring import standings
from core.tournament import Bye, Game, Outcome, Points

CLEAN = """No.;;Name;Rtg;FED;1.Rd;2.Rd;3.Rd;Pts.;TB1
1;FM;Lee, Ann;2300;ENG;3w1;2b½;4w+;2,5;4
2;;Bob Ray;1700;GER;4b1;1w½;-½;2;3,5
3;;Cat;1600;FRA;1b0;-1;0;1;5
4;;Dan;0;USA;2w0;0;1b-;0;4,5
"""
RANKED = """Rk.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,"Lee, Ann",2300,4w1,2b½,3w+,2.5
2,Bob Ray,1700,3b1,1w½,-½,2
3,Dan,0,2w0,-0,1b-,0
4,Cat,1600,1b0,-1,-0,1
"""
US = """-----------------------------------------------------------
 Pair | Player Name                 |Total|Round|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)   | Pts |  1  |  2  |  3  |
-----------------------------------------------------------
    1 | Lee, Ann                    |2.5  |W   3|D   2|X   4|
   ON | 10000001 / R: 2300   ->2305 |N:2  |W    |B    |W    |
-----------------------------------------------------------
    2 | Bob Ray                     |2.0  |W   4|D   1|H    |
      | 10000002 / R: 1700P9 ->1750 |     |B    |W    |     |
-----------------------------------------------------------
    3 | Cat                         |1.0  |L   1|B    |U    |
   MI | 10000003 / R: 1600   ->1599 |     |B    |     |     |
-----------------------------------------------------------
    4 | Dan                         |0.0  |L   2|U    |F   1|
   MI | 10000004 / R: Unrated-> 900 |     |W    |     |B    |
-----------------------------------------------------------
"""


def read(text):
    return read_tournament(text.encode())


def facts(table):
    return table.players, set(table.games), set(table.byes), table.rounds, table.colours


def test_games_byes_colours_and_ratings():
    table = read(CLEAN)
    assert (kind_of(table), table.warnings, table.colours) == ("a Swiss crosstable", (), True)
    assert [(it.name, it.rating) for it in table.players[::3]] == [("Lee, Ann", 2300), ("Dan", None)]
    assert table.games == (
        Game(1, 1, 3, Outcome.WIN, Outcome.LOSS),
        Game(1, 4, 2, Outcome.LOSS, Outcome.WIN),
        Game(2, 2, 1, Outcome.DRAW, Outcome.DRAW),
        Game(3, 1, 4, Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    )
    assert table.byes == (Bye(2, 3, Outcome.PAIRING_BYE), Bye(3, 2, Outcome.HALF_BYE))
    assert [row.points for row in standings(table)] == [2.5, 2, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(";", it) for it in ("\t", " ", "   ")),
        f"Club Open\nStarting rank crosstable\n\n{CLEAN}\nAnnotation:\nTie Break1: Buchholz, cut 1",
        CLEAN.replace("b1", "s1").replace("b½", "s½").replace("b0", "s0").replace("b-", "s-"),
        "\n".join(";".join(line.split(";")[::-1]) for line in CLEAN.splitlines()),
        CLEAN.replace("2300", "2 300"),
        RANKED,
        RANKED.replace("\n2,", "\n,"),
        RANKED.replace("\n4,", "\n3,"),
        US,
    ],
    ids=range(11),
)
def test_every_way_of_writing_it_reads_the_same(text):
    table = read(text)
    assert facts(table) == facts(read(CLEAN))
    assert all("no start numbers" in it for it in table.warnings)


@pytest.mark.parametrize("opponents", [("1b1", "2w0"), ("2b1", "1w0")])
def test_opponents_go_by_start_number_or_by_rank(opponents):
    table = read("Rk.,SNo,Name,1.Rd\n1,2,Bob,{}\n2,1,Ann,{}".format(*opponents))
    assert table.games == (Game(1, 1, 2, Outcome.LOSS, Outcome.WIN),)


def test_an_event_under_way():
    table = read("No,Name,R1,R2,R3,Pts\n1,Ann,2w1,2b,-½,1\n2,Bob,1b0,1w,,0")
    assert (table.rounds, table.planned_rounds, table.games[1], table.warnings) == (2, 3, Game(2, 2, 1), ())


def test_totals_are_checked_and_show_the_points():
    assert "Bob Ray has 2, not “3”" in read(CLEAN.replace("-½;2;", "-½;3;")).warnings[0]
    table = read("#,Name,Rd 1,Total\n1,Ann,W2,3\n2,Bob,L1,0")
    assert (table.points, table.colours) == (Points.parse("3/1/0"), False)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("1b0", "1b1"), r"results of round 1 disagree: row 2 \(Lee, Ann\) .* row 4 \(Cat\)"),
        (CLEAN.replace("1b0", "1w0"), "colours of round 1"),
        (CLEAN.replace("1b0", "2b0"), "opponents of round 1"),
        (CLEAN.replace("1b0", "won"), "Row 4: “won” in round 1"),
        (CLEAN[: CLEAN.index("4;;Dan")], "no other player has the number 4"),
        (CLEAN.replace("3.Rd", "4.Rd"), "one column for each round"),
        (CLEAN + CLEAN, "one section"),
        (CLEAN.replace("FED", "Club").replace(";", " "), "“Club” cannot be told from the name"),
    ],
    ids=range(8),
)
def test_faults_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)


@pytest.mark.parametrize(
    "text", ["Rank,Name,Pts,Streak\n1,Ann,6,W2\n2,Bob,3,L1", "No,Name,R1,R2\n1,Ann,1,0\n2,Bob,0,0\n3,Cat,1,1"]
)
def test_other_tables_are_left_alone(text):
    try:
        assert kind_of(read_upload(text.encode())) != "a Swiss crosstable"
    except Refusal as refusal:
        assert "crosstable" not in str(refusal)


@pytest.mark.parametrize("text", [CLEAN, US], ids=["chess-results", "US"])
def test_one_slip_is_refused_or_warned_of_or_changes_no_result(text):
    chance, whole = random.Random(1), standings(read(text))
    for _ in range(150):
        at = chance.randrange(text.index("Ann"), len(text))
        try:
            table = read(text[:at] + chance.choice(["", *"0124wbWL-+;|\n"]) + text[at + 1 :])
        except Refusal:
            continue
        said = [it for it in table.warnings if "no start numbers" not in it]
        assert said or [it.points for it in standings(table)] == [it.points for it in whole]
