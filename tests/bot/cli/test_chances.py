"""roundkeeper chances."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import roundkeeper
from core.errors import Refusal

GAMES = "1,Ana,Bo,1-0\n1,Cy,Di,1-0\n1,Ed,Flo,1-0\n2,Ana,Cy,1-0\n2,Bo,Ed,1-0\n2,Di,Flo,1-0\n"


def run(tmp_path, *options):
    (file := tmp_path / "games.csv").write_text(GAMES)
    return CliRunner().invoke(roundkeeper, ["chances", str(file), *options], catch_exceptions=False).stdout


def test_json_gives_each_player_a_verdict(tmp_path):
    rows = json.loads(run(tmp_path, "--cut", "1", "--rounds", "3", "--json"))["chances"]
    assert rows[-1] == {"number": 6, "name": "Flo", "verdict": "out", "chance": "0"}
    assert {it["verdict"] for it in rows[:-1]} == {"open"}
    assert sum(float(it["chance"]) for it in rows) == pytest.approx(1, abs=0.01)


def test_text_says_what_each_result_would_bring(tmp_path):
    ana = run(tmp_path, "--cut", "1", "--rounds", "3").splitlines()[1].split()
    assert (ana[2:4], ana[-1]) == (["in", "in"], "Ana")


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--cut 2", "--rounds"), ("--cut 2 --rounds 1", "2 or more"), ("--cut 7 --rounds 3", "6 players")],
)
def test_what_cannot_be_meant_is_refused(tmp_path, options, cause):
    with pytest.raises(Refusal, match=cause):
        run(tmp_path, *options.split())
