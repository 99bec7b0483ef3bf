"""For a longer run: python -m tests.core.scoring.test_teams_against_gacrux 500"""

import json
import sys
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.formats import read_tournament, write_trf
from core.numbers import rounded
from core.scoring import standings
from core.tournament import Primary
from tests.support.oracle import gacrux_event, gacrux_rank
from tests.support.shared import needs_shared
from tests.support.team_events import TEAM_EVENTS, messy_team_event

REFERENCES = "club-team-swiss-11", "tec-team-swiss", "fide-sample-50", "round-robin-7-six-boards"
SCORES = {Primary.MATCH_POINTS: "MPTS", Primary.GAME_POINTS: "GPTS"}
ORDERS = (
    "MPvGP,EDE,EMGSB",
    "EDE,EMMSB/C1,EMGSB/C1,EGMSB/C1,EGGSB/C1,EMMSB,EGMSB,EGGSB,EMGSB/C2/P",
    "MPvGP,EDEBT,BC,TBR",
    "MPvGP,EDEBB,BBE",
    "EDET/P,TBR",
    "EDEB,BBE",
    "DE:GP,DE:MP,BH:MP/C1,BH:GP/C1,BH:GP/M1,BH,SB:MP,SB:GP/C1,KS:MP,KS:GP,PS:MP,PS:GP/C1",
    "WIN,WON:GP,WON:MP,BPG:GP,BPG:MP,BWG:GP,BWG:MP,REP:GP,REP:MP,STD:GP,STD:MP,FB:GP,FB:MP/C1",
)


def disagreements(tournament):
    """(what, team, ours, theirs) for each rank, score or value that differs in the file that we write."""
    text, score = write_trf(tournament).data.decode(), SCORES[tournament.teams.primary]
    for order in ORDERS:
        theirs = {
            it["cid"]: it for it in gacrux_rank(gacrux_event(text), tournament, order.split(","), score)
        }
        table = standings(tournament, [order])
        for row in table:
            values = [row.values[it.code] or 0 for it in table.tiebreaks]  # its place is 0 where ours is None
            other = [theirs[row.number]["rank"], *map(Fraction, theirs[row.number]["tiebreakScore"])]
            names = [f"rank by {order}", "points", *order.split(",")]
            for what, ours, its in zip(names, [row.rank, row.points, *values], other, strict=True):
                if ours != its:
                    yield what, row.number, ours, its
    try:
        theirs = gacrux_rank(gacrux_event(text), tournament, ["SSSC"], score)
    except ArithmeticError:  # its divisor is 0
        return
    ours = {row.number: Fraction(rounded(row.values["SSSC"])) for row in standings(tournament, ["SSSC"])}
    for it in theirs:
        if ours[it["cid"]] != it["tiebreakScore"][1]:
            yield "SSSC", it["cid"], ours[it["cid"]], it["tiebreakScore"][1]


@pytest.mark.parametrize("seed", range(12))
def test_messy_team_events_rank_as_gacrux_ranks_their_files(seed):
    assert list(disagreements(messy_team_event(seed))) == []


@needs_shared
@pytest.mark.parametrize("name", REFERENCES)
def test_reference_events_have_the_expected_values_and_ranks(name):
    event = read_tournament((TEAM_EVENTS / f"{name}.trf").read_bytes())
    expected = json.loads((TEAM_EVENTS / f"{name}.expected.json").read_text())
    codes = [code for code in expected["values"]["1"] if code not in SCORES.values()]
    for row in standings(event, ["MPvGP", *codes]):
        ours = row.values | {"MPTS": row.points, "GPTS": row.values["MPvGP"]}
        for code, value in expected["values"][str(row.number)].items():
            assert rounded(ours[code], 2 if code == "SSSC" else 9) == value, (row.number, code)
    for order in expected["orders"]:
        primary = Primary.GAME_POINTS if order["primary"] == "GP" else Primary.MATCH_POINTS
        codes = ["MPvGP" if code in SCORES.values() else code for code in order["tiebreaks"]]
        table = standings(replace(event, teams=replace(event.teams, primary=primary)), codes)
        assert {str(row.number): row.rank for row in table} == order["ranks"], order["tiebreaks"]


if __name__ == "__main__":
    events, differing = Counter(), 0
    for seed in range(int(sys.argv[1])):
        tournament = messy_team_event(seed)
        events[tournament.format.value] += 1
        if found := list(disagreements(tournament)):
            differing += 1
            print(
                f"seed {seed} ({tournament.format.value}): {dict(Counter(it[0] for it in found))}, {found[0]}"
            )
    print(f"{differing} events differ among {dict(events)}")
