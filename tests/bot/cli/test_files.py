"""The terminal commands that work on a tournament file."""

import json
import sys
from fractions import Fraction
from functools import partial

import pytest

from bot import worker
from bot.cli import main
from core.formats import read_tournament
from core.numbers import rounded
from tests.support.events import event
from tests.support.oracle import trf_text
from tests.support.shared import EVENTS, needs_shared

GRID = "Ann - 1\nBob 0 -"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["roundkeeper", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def rows(run):
    def rows(*arguments):
        status, out, err = run("standings", *arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)["standings"]

    return rows


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "three.trf"
    path.write_text(trf_text(event(3, "1 1-0 2, 3 U", "3 = 1, 2 U")))
    return path


@needs_shared
@pytest.mark.parametrize("path", sorted(EVENTS.glob("*.trf")), ids=lambda path: path.stem)
def test_standings_match_the_reference_events(rows, path):
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    codes = {code for values in expected["values"].values() for code in values} - {"PTS"}
    found = {
        str(row["number"]): {"PTS": row["points"], **row["tiebreaks"]}
        for row in rows(path, "--tiebreaks", ",".join(codes))
    }
    assert found.keys() == expected["values"].keys()
    places = 2 if read_tournament(path.read_bytes()).rounds < 9 else 3
    for number, values in expected["values"].items():
        for code, wanted in values.items():
            value = Fraction(found[number][code])
            assert Fraction(rounded(value, places) if code == "AOB" else value) == Fraction(wanted), (
                number,
                code,
            )

    def ranks(*options):
        return {str(row["number"]): row["rank"] for row in rows(path, *options)}

    assert ranks() == expected["orders"]["BH,SB,WIN" if expected["format"] == "swiss" else "DE,SB,WIN"]
    for order, wanted in expected["orders"].items():
        assert ranks("--tiebreaks", order) == wanted, order


def test_standings_as_a_table(run, file):
    status, out, _ = run("standings", file)
    assert status == 0
    assert out.splitlines()[:6] == [
        "Test event, after round 2",
        "",
        "Rank  No  Pts   BH    SB  WIN  Name",
        "  =1   1  1.5  2.5  1.75    1  Player",
        "  =1   3  1.5  2.5  1.75    1  Player",
        "   3   2    1  2.5     1    1  Player",
    ]
    assert "BH: Buchholz, opponents' points added up" in out


def test_options_override_the_file(rows, file):
    first, *_ = rows(file, "--points", "3,1,0", "--format", "round-robin", "--tiebreaks", "sb, de")
    assert first == {
        "rank": 1,
        "number": 1,
        "name": "Player",
        "points": "4",
        "tiebreaks": {"SB": "13", "DE": None},
        "marks": [],
    }
    assert [row["points"] for row in rows(file, "--after-round", 1)] == ["1", "1", "0"]
    assert [row["points"] for row in rows(file, "--after-round", 0)] == ["0", "0", "0"]


def test_house_rules_for_unplayed_rounds(rows, file):
    # Player 3 had a bye and drew with player 1, who is on 1½.
    for rule, expected in {"fide": "2.5", "exclude": "1.5", "average": "3", "manual:4": "5.5"}.items():
        table = rows(file, "--tiebreaks", "BH", "--unplayed", rule)
        assert [row["tiebreaks"]["BH"] for row in table if row["number"] == 3] == [expected]


def test_why_shows_the_working_of_a_rank(run, file):
    status, out, _ = run("standings", file, "--why", 3, "--tiebreaks", "BH")
    assert status == 0
    assert "The rank is shared with Player (1)" in out
    assert out.splitlines()[-4:] == [
        "  Rd  Result  Adds",
        "   1     bye     1  bye",
        "   2    drew   1.5  Player (1)",
        "               2.5  total",
    ]
    document = json.loads(run("standings", file, "--why", 3, "--json")[1])
    assert document["why"][1]["title"] == "Buchholz (BH): 2.5"


def test_a_code_that_cannot_work_is_a_warning(run, file):
    status, out, err = run("standings", file, "--tiebreaks", "ARO,LOT", "--json")
    assert status == 0
    assert json.loads(out)["standings"][0]["tiebreaks"] == {"ARO": None, "LOT": None}
    assert "every player has a rating" in err
    assert "no drawing of lots is recorded" in err


def test_percentages_are_shown_as_such(run, file):
    assert "75%" in run("standings", file, "--tiebreaks", "MW")[1]


def test_pair_prints_the_next_round(run, file):
    # Only 2 and 3 have not met, 2 has not had White, and 1 has not had the bye.
    status, out, _ = run("pair", file, "--json")
    assert status == 0
    assert json.loads(out) == {"round": 3, "games": [{"first": 2, "second": 3}], "bye": 1, "rematches": 0}
    assert run("pair", file)[1].splitlines() == [
        "Round 3",
        "",
        "Board  White - Black",
        "    1  Player (2) - Player (3)",
        "  Bye  Player (1)",
    ]


@pytest.mark.slow
def test_pair_by_the_dutch_rules(run, file):
    file.write_text(trf_text(event(4)).replace("142 0", "152 B"))
    status, out, err = run("pair", file, "--engine", "dutch", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out)["games"] == [{"first": 3, "second": 1}, {"first": 2, "second": 4}]


def test_a_round_with_no_dutch_pairing_is_left_to_the_default(run, file):
    file.write_text(trf_text(event(2, "1 = 2")))
    status, out, err = run("pair", file, "--engine", "dutch")
    assert (status, out) == (2, "")
    assert "no legal Dutch pairing" in err and "default pairer" in err
    assert run("pair", file, "--engine", "swiss")[0] == 0


def test_the_dutch_engine_has_a_time_limit(run, file, monkeypatch):
    monkeypatch.setattr(worker, "Worker", partial(worker.Worker, time_limit=0))
    file.write_text(trf_text(event(512)))
    status, _, err = run("pair", file, "--engine", "dutch")
    assert status == 2
    assert "was stopped" in err and "default pairer" in err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GRID, "grid has no rounds"),
        (trf_text(event(3)).replace("Swiss-System", "Round Robin"), "round robin"),
    ],
)
def test_only_a_swiss_is_paired(run, file, text, said):
    file.write_text(text)
    status, out, err = run("pair", file)
    assert (status, out) == (2, "")
    assert said in err


def test_a_grid_has_no_round_in_its_title(run, file):
    file.write_text(GRID)
    assert run("standings", file)[1].splitlines()[0] == "Standings"


def test_a_grids_faults_have_a_line_each(run, file):
    file.write_text("Ann - 1 1\nBob 1 - 1\nCy 1 0 -")
    status, _, err = run("standings", file)
    assert status == 2
    faults = err.splitlines()[1:]
    assert len(faults) >= 2 and all(fault.startswith("• ") for fault in faults)


def test_open_games_get_a_warning_on_standard_error(run, file):
    file.write_text(file.read_text().replace("w =", "w Z").replace("b =", "b Z"))
    status, out, err = run("standings", file, "--json")
    assert (status, json.loads(out)["provisional"]) == (0, True)
    assert "provisional" in err
    assert "the points column" in err


@pytest.mark.parametrize(
    "arguments", [["standings"], ["standings", "--json"], ["standings", "--why", 1], ["pair"]]
)
def test_control_characters_do_not_reach_the_terminal(run, file, arguments):
    text = file.read_text().replace("Player", "A\x07\x9b\x7f\u202eZ").replace("Test", "\x1b]0;")
    file.write_text(text + "202 \x07\n", encoding="utf-8")
    status, out, err = run(*arguments, file)
    assert status == 0
    assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--tiebreaks", "Bucholz"], "Nearest: BH"),
        (["--points", "3"], "like 1/0.5/0"),
        (["--after-round", "3"], "no round 3"),
        (["--unplayed", "manual"], "like manual:3"),
        (["--unplayed", "manual:-1"], "less than 0"),
        (["--why", "9"], "start number 9"),
    ],
)
def test_a_bad_option_is_one_message(run, file, options, said):
    status, out, err = run("standings", file, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


@pytest.mark.parametrize("command", ["standings", "pair"])
def test_a_bad_file_is_one_message(run, file, command):
    file.write_text(file.read_text().replace("w 1", "w \x07"))
    for path, said in [
        (file, "Line 5"),
        (file.with_name("gone"), "Cannot read"),
        (file.parent, "Cannot read"),
    ]:
        status, out, err = run(command, path)
        assert (status, out) == (2, "")
        assert said in err
        assert err.removesuffix("\n").isprintable()


def test_a_list_of_games_is_ranked_and_paired(run, file):
    file.write_text("Round;White;Black;Result\n1;Ann;Bob;1-0\n1;Cat;Dan;0-1")
    assert "after round 1" in run("standings", file)[1]
    assert "Dan (4) - Ann (1)" in run("pair", file)[1]


RUGBY = (
    "--points",
    "4/2/0",
    "--tallies",
    "Tries",
    "--bonuses",
    "Tries at least 4: +1; lost by at most 7: +1",
)


@pytest.mark.parametrize(
    "content",
    [
        "round,first,second,first_score,second_score,first_tries,second_tries\n1,Ann,Bob,31,26,3,4",
        "Rugby\n\nHome;Away;Score;TRIES\nAnn;Bob;31-26;3 - 4\n",
        "Away\tHome\tAway score\tHome score\tAway tries\tHome tries\nBob\tAnn\t26\t31\t4\t3",
        "Home,Away,Result,Tries home,Tries away,Home rating,Away rating\nAnn,Bob,31-26,3,4,1500,1600",
    ],
)
def test_tallies_and_bonuses(run, tmp_path, content):
    (file := tmp_path / "games.csv").write_text(content)
    status, out, errors = run("standings", file, *RUGBY, "--tiebreaks", "Tries difference", "--json")
    table = [(it["name"], it["points"], it["tiebreaks"]) for it in json.loads(out)["standings"]]
    assert table == [("Ann", "4", {"Tries difference": "-1"}), ("Bob", "2", {"Tries difference": "1"})]
    assert not status and "ries" not in errors
    assert "Not read: “tries”" in run("standings", file)[2]


def test_points_from_the_score(run, tmp_path):
    (file := tmp_path / "games.csv").write_text("Round,Home,Away,Result\n1,Ann,Bob,3.5-2.5\n2,Bob,Ann,+/-")
    options = "--points", "0/0/0", "--points-per-score", "1", "--awarded-score", "6-0", "--json"
    table = json.loads(run("standings", file, *options)[1])["standings"]
    assert [(it["name"], it["points"]) for it in table] == [("Bob", "8.5"), ("Ann", "3.5")]
    assert "The file has no Tries" in run("standings", file, *RUGBY)[2]
