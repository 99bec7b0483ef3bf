import pytest

from core.calculators.direct import calculate
from core.errors import Refusal


def placed(text, **options):
    table = calculate(text, **options)[0].table
    return [(rank, name, by) for (rank, *_, by), name in zip(table.rows, table.names, strict=True)]


def section(explanation, title):
    return next(it for it in explanation if it.title == title)


def test_each_place_names_the_key_that_decided_it():
    text = "Di 0 1 2 1 5; Cy 1 1 1 3 4; Bo 1 1 1 4 3; Ana 2 1 0 5 1"
    assert placed(text) == [("1", "Ana", "Pts"), ("2", "Bo", "Diff"), ("3", "Cy", "Diff"), ("4", "Di", "Pts")]
    [note] = section(calculate(text), "Notes").lines
    assert note.startswith("Cy and Bo were still level")


def test_those_whom_nothing_separates_share_a_place():
    assert placed("Ana 0 1 0\nBo 0 1 0") == [("1=", "Ana", "level"), ("1=", "Bo", "level")]


@pytest.mark.parametrize(
    ("mode", "points", "rate"),
    [("ignore", "3", "75%"), ("Average", "4.5", "75%"), ("zero", "3", "50%"), ("record only", "-", "75%")],
)
def test_a_win_a_draw_and_an_open_match(mode, points, rate):
    answer = calculate("Ana 1 1 0 - - 1; Bo 0 1 1 - - 1", points="2/1/0", open_matches=mode)
    assert answer[0].table.rows[0][2] == points
    assert (
        section(answer, "Head-to-head win rate").lines[1].startswith(f"Ana has {rate}, from 1 win and 1 draw")
    )
    assert ("projected" in answer[0].table.names[0]) == (mode == "Average")


@pytest.mark.parametrize(
    ("options", "first", "by"),
    [
        ({}, "Ana (forfeit)", "Pts"),
        ({"forfeit_penalty": "2"}, "Bo", "Pts"),
        ({"forfeit_penalty": "-2"}, "Bo", "Pts"),
        ({"forfeit_penalty": "rank last"}, "Bo", "FF"),
        ({"order": "game difference, points"}, "Bo", "Diff"),
        ({"order": "h2h/rate H2H/PTS"}, "Ana (forfeit)", "Rate"),
    ],
)
def test_the_order_and_the_price_of_a_forfeit(options, first, by):
    assert placed("Ana 2 0 1 4 9 0 1; Bo 1 0 2 9 4 0 0", **options)[0] == ("1", first, by)


def test_a_key_skipped_for_all_can_split_a_smaller_group():
    answer = calculate("Ana 2 0 1; Bo 2 0 3; Cy 0 0 0")
    assert [row[-1] for row in answer[0].table.rows] == ["Rate", "Rate", "Pts"]
    assert section(answer, "Head-to-head win rate").lines[2:] == (
        "Ana has 66.67%, from 2 wins and 0 draws in 3 matches.",
        "Bo has 40%, from 2 wins and 0 draws in 5 matches.",
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana María 2-0-1; Bo 1-0-2;", ("Ana María", "Bo")),
        ("Name,W,D,L\r\nAna,2,0,1\r\n\r\nBo,1,0,2", ("Ana", "Bo")),
        ("Team W L D\nAna 2 1 0\nBo 1 2 0", ("Ana", "Bo")),
        ("Ana;2;0;1\nBo;1;0;2", ("Ana", "Bo")),
        ("Ana\t2\t0\t1\t\t\t0\nBo\t1\t0\t2", ("Ana", "Bo")),
        ("| Name | W | D | L |\n|---|---|---|---|\n| Ana | 2 | 0 | 1 |\n| Bo | 1 | 0 | 2 |", ("Ana", "Bo")),
        ("Ana: 2-0-1, 5:3; Bo - 1/0/2 3-5", ("Ana", "Bo")),
        ("Ana 2,0,1,5,3,0; Bo 1,0,2,3,5,0", ("Ana", "Bo")),
        ("Player 1 2 0 1 5 3; Player 2 1 0 2 3 5", ("Player 1", "Player 2")),
        ("Schalke 04, 2, 0, 1; Top 8 Club, 1, 0, 2", ("Schalke 04", "Top 8 Club")),
        ("Schalke 04 2-0-1; Mainz 05 1-0-2", ("Schalke 04", "Mainz 05")),
        ("Doe, Jo, 2, 0, 1; R2-D2 1 0 2", ("Doe, Jo", "R2-D2")),
        ("Schalke 04 2 0 1 5 3; Bo 1 0 2 3 5", ("Schalke 04", "Bo")),
        ("Hannover 96: 2 0 1 5 3; Bo 1 0 2 3 5", ("Hannover 96", "Bo")),
        ("Team P W D L GF GA GD Pts\nAna 3 2 0 1 5 3 +2 6\nBo 3 1 0 2 3 5 -2 3", ("Ana", "Bo")),
        (
            "#\tTeam\tPts\tW\tD\tL\n1\tHannover 96\t6\t2\t0\t1\n2\tMainz 5\t3\t1\t0\t2",
            ("Hannover 96", "Mainz 5"),
        ),
        ("Name;W;D;L;+/-\nAna;2;0;1;+0,5\nBo;1;0;2;−0,5", ("Ana", "Bo")),
        ("Name W D L game points for against; Ana 2 0 1 5 3; Bo 1 0 2 3 5", ("Ana", "Bo")),
        ("7 2 0 1; 12 1 0 2", ("7", "12")),
    ],
)
def test_rows_as_people_write_them(text, names):
    table = calculate(text)[0].table
    assert (table.names, [row[1] for row in table.rows]) == (names, ["2-0-1", "1-0-2"])


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Bo", "0 numbers"),
        ("Bo 1 0", "2 numbers"),
        ("Bo 1 0 2 3", "both for and against"),
        ("Bo 1 0 2 3 5 0 0 1", "8 numbers"),
        ("Bo 1 x 2", "“x” is not a number"),
        ("Bo -1 0 2", "below 0"),
        ("Bo 1.5 0 2", "whole number"),
        ("ana 1 0 2", "listed twice"),
        ("B" * 70 + " 1 0 2", "64 characters"),
        ("Bo 1 0 2" + " 0" * 200, "300 characters"),
    ],
)
def test_a_fault_names_its_row(row, fault):
    with pytest.raises(Refusal, match=f"Row 2, .*{fault}"):
        calculate(f"Ana 2 0 1\n{row}")


@pytest.mark.parametrize(
    ("text", "options", "fault"),
    [
        ("", {}, "2 to 64"),
        ("Ana 1 0 0", {}, "2 to 64"),
        ("Ana 1 0 0; Bo 0 0 1", {"order": "BH"}, "points, rate, difference"),
        ("Ana 1 0 0; Bo 0 0 1", {"order": "luck"}, "points, rate, difference"),
        ("Ana 1 0 0; Bo 0 0 1", {"open_matches": "maybe"}, "zero or record-only"),
        ("Ana 1 0 0; Bo 0 0 1", {"forfeit_penalty": "lots"}, "not a number"),
    ],
)
def test_too_few_rows_and_unknown_options_are_refused(text, options, fault):
    with pytest.raises(Refusal, match=fault):
        calculate(text, **options)


def test_totals_that_cannot_be_right_get_a_note():
    notes = section(calculate("Ana 2 1 0 5 1 1; Bo 0 0 1 1 4 0"), "Notes").lines
    assert [note.split(" add up")[0] for note in notes] == [
        "Wins",
        "Draws",
        "Open matches",
        "Game points for",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ann 1 0 0 2,5 1,5; Bob 0 0 1 1,5 2,5",
        "Ann, 1, 0, 0, 2,5, 1,5; Bob 0-0-1 1,5:2,5",
        "Ann;1;0;0;2,5;1,5\nBob;0;0;1;1,5;2,5",
    ],
)
def test_decimal_commas_are_read(text):
    assert section(calculate(text), "Head-to-head difference").lines[1:] == (
        "Ann has 1, from 2.5 for and 1.5 against.",
        "Bob has -1, from 1.5 for and 2.5 against.",
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Bayern 0 0 1 1 3; Hannover 96 1 0 0 3 1", "Row 2, .*“Hannover 96:” or “Hannover:”"),
        ("Team 1 1 0 0 3 1; Bayern 0 0 1 1 3", "Row 1, .*“Team 1:”"),
        ("Hannover 96 1 0 0 3 1; Mainz 5 0 0 1 1 3", "Row 1, .*“Hannover 96:”"),
        ("Hannover 96 2 0 0 3 1; Bayern 0 0 1 1 3", "Row 1, .*“Hannover 96:”"),
        ("Team P W D L\nHannover 96 1 1 0 0\nBayern 1 0 0 1", "Row 1, .*5 numbers, but the header names 4"),
    ],
)
def test_a_number_that_may_end_a_name_is_never_guessed_at(text, said):
    with pytest.raises(Refusal, match=said):
        calculate(text)


def test_columns_that_are_passed_over_are_named():
    [note] = section(calculate("Team P W D L Pts; Ann 1 1 0 0 3; Bob 1 0 0 1 0"), "Notes").lines
    assert note.startswith("Passed over: P and Pts. Points are worked out at 1/0.5/0")


def test_a_loss_and_an_open_match_are_put_in_words():
    answer = calculate("Ann 1 0 0 - - 1; Bob 0 0 1 - - 1", open_matches="average")
    assert "Ann also has 1 match still to play, counted at their average so far." in answer[0].lines
    assert section(answer, "Head-to-head points").lines[1:] == (
        "Ann has 2, from 1 win worth 1 and 1 open match worth 1.",
        "Bob has 0, from 1 loss and 1 open match.",
    )
