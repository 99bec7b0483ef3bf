"""Kinds of file that are found in the wild. The points are worked by hand."""

from io import BytesIO

import pytest
from openpyxl import load_workbook
from openpyxl.styles import PatternFill

from core.errors import Refusal
from core.formats import read_file, read_tournament
from core.formats.columns import parse_choice
from core.language import LANGUAGES, speaking
from core.scoring import standings
from tests.support.workbooks import xlsx

GAME = '[Round "{}"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n{}\n\n'
RESULTS = [["Round", "Home", "Away", "Score"], [1, "Uma", "Vic", "2 to 1"], [1, "Wes", "Xan", "0 to 0"]]
HELPER = [["Winner", "Loser"], ["Uma", "Vic"]]


def points(event):
    return {row.name: row.points for row in standings(event)}


@pytest.mark.parametrize(
    ("text", "expected", "warned"),
    [
        (
            "".join(
                GAME.format(1, *it, it[2])
                for it in [("Uma", "Vic", "1-0"), ("Wes", "BYE", "*"), ("Xan", "BYE", "*")]
            ),
            [1, 0, 0, 0],
            "gives no points",
        ),
        (
            "Round;White;Black;Result\n1;Uma;Vic;1-0\n1;Wes;bye;not played\n1;Xan;bye;",
            [1, 0, 0, 1],
            "no points",
        ),
        (
            "Rd,P1,P2,Result\n1,Uma,Vic,Vic won 2-0-0\n"
            "1,Wes,,Wes was given a bye\n1,Xan,,Xan has a half-point bye",
            [0, 1, 1, 0.5],
            "",
        ),
        ("p1,score1,p2,score2\nUma,-1,Vic,0\nWes,0,Xan,DQ", [0, 1, 1, 0], "disqualification"),
        ("Round,P1,P2,Score\n1,Uma,Vic,0--1\n1,Wes,Xan,-1--1", [1, 0, 0, 0], "disqualification"),
        ("Round,Home,Away,Result\n1,Uma,Vic,Home side wins\n1,Wes,Xan,guest victory", [1, 0, 0, 1], ""),
        ("Date,Home,HG,AG,Away\n2026-04-05,Uma,0,2,Vic\n2026-04-05,Wes,1,1,Xan", [0, 1, 0.5, 0.5], ""),
        ("Host,Guest,Their goals,Host goals\nUma,Vic,1,0\nWes,Xan,0,1", [0, 1, 1, 0], ""),
        (
            "#\tPlayer\t1\t2\n1\tUma\t1 3\t½ 2\n2\tVic\t1 4\t½ 1\n3\tWes\t0 1\t+ 4\n4\tXan\t0 2\t- 3",
            [1.5, 1.5, 1, 0],
            "",
        ),
        ("Week 1\n[Sun Mar/8]\n 18.00  Uma  0-1 (0-0)  Vic\n        Wes  2 - 2  Xan", [0, 1, 0.5, 0.5], ""),
        ("Round,White,Black,Result\n1,Uma,Vic,1-0\n1,Wes,BYE,½-0\n1,Xan,bye (0.5),", [1, 0, 0.5, 0.5], ""),
        (
            "Cup - Group A\nRound 1\n1. Uma - Vic 1-0\n2. Wes has a bye\nXan - half point bye",
            [1, 0, 1, 0.5],
            "",
        ),
        ("Round 1\nUma -1 - 0 Vic\nWes 2 - 0 Xan", [0, 1, 1, 0], "disqualification"),
        ("Round,Host,Player,Opponent,Result\n1,Zed,Uma,Vic,W\n1,Zed,Wes,Xan,L", [1, 0, 0, 1], ""),
        ("Uma,Vic,1-0\nWes,Xan,0-1", [1, 0, 0, 1], ""),
        (
            "Rd,P1,P2,Result\n1,Uma,Vic,1-0\n1,Wes,Xan,0-1\n,Arbiter:,Zed,\nBy Zed, 3 May",
            [1, 0, 0, 1],
            "Row 4",
        ),
    ],
    ids=range(16),
)
def test_it_gives_the_right_table(text, expected, warned):
    event = read_tournament(text.encode())
    assert points(event) == dict(zip(["Uma", "Vic", "Wes", "Xan"], expected, strict=True))
    assert warned in " ".join(event.warnings) and "several games" not in " ".join(event.warnings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'[{"match": {"id": 1}}]', "JSON, and only Roundkeeper's own is read. Bring"),
        (
            b'<?xml version="1.0"?>\n<tournament>\n\t<players/>\n</tournament>',
            "XML, which is not read. Bring",
        ),
        (b"SQLite format 3\0", "a database"),
        ("Bo.\t1\tReds\t-\t2\tBlues\t1½ : ½\n1.1\t\tUma\t-\t\tVic\t1 - 0".encode(), "team TRF"),
        (b"Um,Outro,Sets,Sets\nUma,Vic,3,0\nVic,Wes,1,3", "list of games, but .*“Um”, “Outro”"),
        ("Round;White;Black;Result\n1;Eli;Ivy;½-½\n".encode("cp1252"), "not in UTF-8"),
        (b"Uma|Vic,Wes\nXan|Yve,Zed", "split by “|” or by “,”"),
        (b"1 Uma Lee Vic Ray 1-0\n1 Wes Fox Xan Oak 0-1", "which words are the two names"),
        (b"Round,White,Black,Result\n1,Uma,Vic 1-0\n2,Wes,Vic,1-0", "Row 2: .*A cell is missing"),
        (b"Round,White,Black,Result\n1,Uma,Vic,1-0\n1,Wes,requested bye,", "what it is worth"),
        (b",Wes,Vic,Uma\nUma,1,1,x\nVic,0,x,0\nWes,x,1,0", "another order"),
    ],
    ids=range(11),
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause.replace("|", r"\|")):
        read_tournament(data)


@pytest.mark.parametrize("top", ["", "Um,Outro,Sets,Sets,Chave\n", "sep=,\n"])
def test_chosen_columns_rescue_a_table_with_another_separator_in_a_cell(top):
    data = f"{top}Uma,Vic,3,0,Uma|Vic\nVic,Wes,3,1,Vic|Wes\n".encode()
    event = read_tournament(data, parse_choice("first=A, second=B, first_score=C, second_score=D"))
    assert points(event) == {"Uma": 1, "Vic": 1, "Wes": 0}


def test_cells_that_are_only_formatted_count_towards_no_limit():
    book, saved = load_workbook(BytesIO(xlsx({"Tally": HELPER, "Results": RESULTS}))), BytesIO()
    book["Results"]["XFD2"].fill = PatternFill("solid", "FFFF00")
    book.save(saved)
    assert points(read_tournament(saved.getvalue())) == {"Uma": 1, "Wes": 0.5, "Xan": 0.5, "Vic": 0}


@pytest.mark.parametrize(
    "row", [[2, "Uma", "Wes", "banana"], [2, "Uma", "Wes", "1 to 0", *[None] * 300, "far"]]
)
def test_a_helper_sheet_is_not_ranked_in_place_of_results_that_cannot_be_read(row):
    reading = read_file(xlsx({"Tally": HELPER, "Results": [*RESULTS, row]}))
    assert reading.found is None and reading.problem.startswith("Sheet “Results”")


@pytest.mark.parametrize(
    "other",
    [[it[1:] for it in RESULTS[:2]], [["Name", 1, 2], ["Uma", 1, 1], ["Vic", 1, 0]]],
    ids=["copy", "register"],
)
def test_a_sheet_that_is_named_for_results_is_read_alone(other):
    event = read_tournament(xlsx({"Spare": other, "Results": [it[1:] for it in RESULTS]}))
    assert points(event) == {"Uma": 1, "Wes": 0.5, "Xan": 0.5, "Vic": 0}


def test_in_a_french_league_a_file_that_is_not_unicode_is_western_european():
    with speaking(LANGUAGES["fr"]):
        event = read_tournament("Round;White;Black;Result\n1;Hélène;Loïc;1-0\n".encode("cp1252"))
    assert points(event) == {"Hélène": 1, "Loïc": 0} and "not in UTF-8" in event.warnings[0]
