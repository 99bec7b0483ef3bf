"""Card games' ranks beside what the official software published, and small cases worked by hand."""

import csv
import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.formats import read_tournament
from core.scoring import explain, standings
from core.tournament import Game, Outcome, Player, Points, Tournament
from tests.support.shared import SHARED, needs_shared

POKEMON, MELEE = ["OMW/PK", "OOMW/PK", "H2H/TWO"], ["OMW/MELEE", "GW/MELEE", "OGW/MELEE"]
THREE_ONE_NIL = Points.parse("3/1/0")


def ranked_file(data, tiebreaks):
    return standings(replace(read_tournament(data), points=THREE_ONE_NIL), tiebreaks)


def ranked(games, tiebreaks):
    """Spaces part the rows."""
    return ranked_file("\n".join(["Round,Player 1,Player 2,Result", *games.split()]).encode(), tiebreaks)


def by_name(table):
    return {row.name: row for row in table}


def test_a_pokemon_tie_is_half_a_win():
    rows = by_name(
        ranked("1,Ivo,Nia,2-0 1,Mo,Jun,1-1 1,Lux,Kit,2-0 2,Mo,Ivo,1-1 2,Jun,Lux,2-0 2,Kit,Nia,1-1", POKEMON)
    )
    assert [rows[it].values["OMW/PK"] for it in ("Nia", "Kit")] == [Fraction(1, 2), Fraction(3, 8)]


def test_a_leavers_own_tie_breaks_freeze_and_why_says_so():
    table = ranked("1,Ivo,Jun,2-0 1,Kit,Lux,2-0 1,Mo,Nia,2-0 2,Mo,Ivo,2-0 2,Nia,Lux,2-0 2,Kit,bye,", POKEMON)
    rows = by_name(table)
    assert [rows[it].values["OMW/PK"] for it in ("Jun", "Lux")] == [1, Fraction(3, 4)]
    assert "left after round 1" in str(explain(table, rows["Jun"].number))


def test_melees_floor_is_a_third():
    games = "1,Ivo,Mo,1-1 1,Kit,Lux,1-1 1,Nia,Jun,1-1 2,Nia,Kit,2-1 2,Lux,Ivo,2-0 2,Mo,Jun,1-1"
    rows = by_name(ranked(games, MELEE))
    assert rows["Lux"].values["OMW/MELEE"] == rows["Nia"].values["OMW/MELEE"] == Fraction(1, 3)
    assert rows["Lux"].rank < rows["Nia"].rank
    printed = by_name(ranked(games, ["OMW", "GW", "OGW"]))
    assert printed["Nia"].rank < printed["Lux"].rank


@pytest.mark.parametrize(("code", "share"), [("GW", Fraction(7, 9)), ("GW/MELEE", Fraction(2, 3))])
def test_a_drawn_game_is_worth_nothing_on_melee(code, share):
    assert by_name(ranked("1,Ivo,Mo,2-0-1", [code]))["Ivo"].values[code] == share


@needs_shared
@pytest.mark.parametrize("event", ["melee-53029", "melee-58621"])
def test_every_figure_and_place_that_melee_published(event):
    folder = SHARED / "card-events"
    table = ranked_file((folder / f"{event}.csv").read_bytes(), MELEE)
    rows = by_name(table)
    for line in csv.DictReader((folder / f"{event}.published.csv").read_text().splitlines()):
        row = rows[line["Name"]]
        assert (row.rank, row.points) == (int(line["Rank"]), Fraction(line["Points"]))
        for code in MELEE:
            assert float(row.values[code]) == pytest.approx(float(line[code.partition("/")[0]]), abs=1e-6)
        assert explain(table, row.number)


@needs_shared
def test_every_place_that_tom_published():
    event = json.loads((SHARED / "card-events" / "pokemon-16.json").read_text())
    outcomes = {
        "first": (Outcome.WIN, Outcome.LOSS),
        "second": (Outcome.LOSS, Outcome.WIN),
        "tie": (Outcome.DRAW,) * 2,
    }
    tournament = Tournament(
        players=tuple(
            Player(it, f"P{it}", withdrawn=it in event["left"]) for it in range(1, event["players"] + 1)
        ),
        games=tuple(
            Game(number, first, second, *outcomes[winner]) for number, first, second, winner in event["games"]
        ),
        rounds=event["rounds"],
        points=THREE_ONE_NIL,
    )
    order = [row.number for row in standings(tournament, POKEMON)]
    assert [[it for it in order if it in division] for division in event["published"]] == event["published"]
