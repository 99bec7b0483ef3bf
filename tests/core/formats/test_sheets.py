import pytest

from core.errors import Refusal
from core.formats import read_file, read_upload
from core.scoring import standings
from tests.support.workbooks import xlsx

HEADER = ["White", "Black", "Result"]
FIXTURES = [["Round", "White", "Black"], [1, "Ann", "Bob"]]
RESULTS = [["Round", *HEADER], [1, "Ann", "Bob", "1-0"]]
PLAYERS = [["Name"], ["Ann"], ["Bob"]]
FIRST = [HEADER, ["Ann", "Bob", "1-0"], ["Cat", "Dan", "0-1"]]
SECOND = [HEADER, ["Dan", "Ann", "1-0"], ["Bob", "Cat", "½-½"]]


def points(event):
    return {row.name: row.points for row in standings(event)}


def test_results_go_before_fixtures():
    reading = read_file(xlsx({"Fixtures": FIXTURES, "Empty": [], "Results": RESULTS}))
    assert (reading.sheet, reading.sheets) == ("Results", ("Fixtures", "Results"))
    assert points(reading.found) == {"Ann": 1, "Bob": 0}


def test_faulty_results_are_not_passed_over_and_the_sheets_are_still_named():
    faulty = [*RESULTS, [2, "Ann", "Bob", "banana"]]
    reading = read_file(xlsx({"Players": PLAYERS, "Fixtures": FIXTURES, "Results": faulty}))
    assert (reading.found, reading.sheet, len(reading.sheets)) == (None, "Results", 3)
    assert reading.problem.startswith("Sheet “Results”: Row 3")


def test_the_longest_roster_is_read():
    assert read_file(xlsx({"Staff": PLAYERS[:2], "Players": PLAYERS})).sheet == "Players"


@pytest.mark.parametrize(("typed", "name"), [("PLAYERS ", "Players"), ("3", "Players"), ("1", "1")])
def test_a_sheet_is_chosen_by_name_or_else_by_number(typed, name):
    assert read_file(xlsx({"Results": RESULTS, "1": RESULTS, "Players": PLAYERS}), sheet=typed).sheet == name


def test_an_unknown_or_empty_sheet_is_named():
    data = xlsx({"Results": RESULTS, "Spare": []})
    with pytest.raises(Refusal, match=r"no sheet “Games”\. Choose 1 “Results” or 2 “Spare”"):
        read_file(data, sheet="Games")
    assert "empty" in read_file(data, sheet="Spare").problem


@pytest.mark.parametrize(
    "sheets",
    [
        {"Round 1": FIRST, "Round 2": SECOND},
        {"R2": SECOND, "Players": PLAYERS, "R1": FIRST},
        {"Week 1": [["Spring cup"], [], *FIRST], "Week 2": [["Spring cup"], *SECOND], "Week 3": [HEADER]},
        {"Round 1": FIRST, "Round 2": [[row[2], *row[:2]] for row in SECOND]},
        {"Round 1": FIRST[1:], "Round 2": SECOND[1:]},
        {"Round 1": [["Round 1"], *FIRST], "Round 2": [["Round", *HEADER], *([2, *it] for it in SECOND[1:])]},
        {"March": FIRST, "April": SECOND},
    ],
)
def test_a_sheet_for_each_round_is_one_list(sheets):
    reading = read_file(xlsx(sheets))
    assert (reading.problem, reading.sheet) == ("", None)
    assert points(reading.found) == {"Dan": 2, "Ann": 1, "Bob": 0.5, "Cat": 0.5}
    assert [game.round for game in reading.found.games] == [1, 1, 2, 2]
    assert any("one list" in it for it in reading.found.warnings)


@pytest.mark.parametrize(
    "sheets",
    [
        {"Fixtures": [row[:2] for row in FIRST], "Results": FIRST},
        {"Results": FIRST[:2], "Juniors": [HEADER, FIRST[2]]},
        {"Round 1": FIRST[:2], "Round 2": [HEADER, ["Bob", "Ann"]], "Results": RESULTS},
    ],
)
def test_sheets_that_do_not_add_up_are_not_joined(sheets):
    assert read_file(xlsx(sheets)).sheet == "Results"


def test_a_faulty_round_is_named():
    with pytest.raises(Refusal, match="Sheet “Round 2”: Row 4"):
        read_upload(xlsx({"Round 1": FIRST, "Round 2": [*SECOND, ["Eve", "Fay", "banana"]]}))


def test_rounds_with_other_headings_never_give_another_winner():
    first = [["Home", "Away", "Winner"], ["Ann", "Bob", "Ann"]]
    second = [["Home", "Away", "Loser", "Result"], ["Bob", "Ann", "Bob", "0-1"]]
    found = read_file(xlsx({"Round 1": first, "Round 2": second})).found
    assert found is None or points(found) == {"Ann": 2, "Bob": 0}


def test_one_round_can_be_chosen():
    event = read_upload(xlsx({"Round 1": FIRST, "Round 2": SECOND}), sheet="round 2")
    assert [game.round for game in event.games] == [2, 2]


def test_chosen_columns_hold_for_every_round():
    header = ["Ena", "Dyo", "Skor"]
    data = xlsx({"Players": PLAYERS, "R1": [header, *FIRST[1:]], "R2": [header, *SECOND[1:]]})
    event = read_upload(data, {"Ena": "first", "Dyo": "second", "Skor": "result"})
    assert points(event) == {"Dan": 2, "Ann": 1, "Bob": 0.5, "Cat": 0.5}
