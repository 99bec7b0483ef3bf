"""--columns and --sheet."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import roundkeeper
from core.errors import Refusal

FINNISH = "Kierros,Pvm,Koti,Maalit,Vieras,Maalit,Yleisö\n1,la,Reds,3,Blues,7,120\n1,su,Golds,0,Greens,0,80\n"


def standings(tmp_path, *options):
    file = tmp_path / "games.csv"
    file.write_text(FINNISH, encoding="utf-8")
    ran = CliRunner().invoke(
        roundkeeper, ["standings", str(file), "--json", *options], catch_exceptions=False
    )
    return {it["name"]: it["points"] for it in json.loads(ran.stdout)["standings"]}


@pytest.mark.parametrize(
    "columns",
    [
        "round=Kierros,first=koti,second=Vieras,first_score=D,second_score=6",
        "Kierros=round; Koti=first; Vieras=second; d=first score; F=second-score",
        "round,-,first,first_score,second,second_score,none",
    ],
)
def test_columns_go_by_heading_letter_number_or_order(tmp_path, columns):
    assert standings(tmp_path, "--columns", columns) == {
        "Blues": "1",
        "Golds": "0.5",
        "Greens": "0.5",
        "Reds": "0",
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--columns", "winnner=C"), "first=Home"),
        (("--columns", "first=Home"), "no column “Home”"),
        (("--columns", "score=Maalit"), "more than one"),
        (("--sheet", "Games"), "workbook"),
    ],
)
def test_a_choice_that_does_not_fit_names_the_cause(tmp_path, options, cause):
    with pytest.raises(Refusal, match=cause):
        standings(tmp_path, *options)
