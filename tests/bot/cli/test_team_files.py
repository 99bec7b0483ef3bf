"""The terminal commands on a team event."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import roundkeeper
from core.errors import Refusal
from core.formats import write_trf
from tests.support.team_events import team_event


@pytest.fixture
def run(tmp_path):
    (file := tmp_path / "teams.trf").write_bytes(
        write_trf(team_event(4, (1, 1, 3, "1="), (1, 4, 2, "00"))).data
    )

    def run(command, *options):
        return CliRunner().invoke(roundkeeper, [command, str(file), *options], catch_exceptions=False).stdout

    return run


def test_standings_rank_the_teams_or_the_players(run):
    top = json.loads(run("standings", "--json"))["standings"][0]
    assert (top["name"], top["points"], top["tiebreaks"]["MPvGP"]) == ("Team 2", "2", "2")
    assert "match points" in run("standings")
    people = json.loads(run("standings", "--players", "--json"))["standings"]
    assert [it["number"] for it in people if it["points"] == "1"] == [11, 21, 22]


def test_teams_are_paired_but_have_no_chances(run):
    assert json.loads(run("pair", "--json"))["games"][0] == {"first": 2, "second": 1}
    with pytest.raises(Refusal, match="team event"):
        run("chances", "--cut", "2", "--rounds", "3")
