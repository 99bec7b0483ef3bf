"""The tie-break calculators, which need no league."""

import re

import pytest

from core import limits
from tests.support.reading import filled, reply, text
from tests.support.tables import block

GRID = "Ann - 1 0 1\nBob 0 - 1 1\nCat 1 0 - 0\nDan 0 0 1 -"
RANKED = ["# Pts SB BH", "1 2 3 4 Ann", "2 2 2 4 Bob", "3 1 2 5 Cat", "4 1 1 5 Dan"]


def figures(shown):
    return [" ".join(line.split()) for line in block(shown)]


@pytest.mark.parametrize(
    "options",
    [{"grid": GRID.replace("\n", "; ")}, {"file": ("grid.csv", GRID.replace(" ", ",").encode("utf-16"))}],
    ids=["text", "file"],
)
async def test_a_grid_is_ranked_without_a_league(club, options):
    answer = await club.do("Ann", "calc grid", **options)
    assert figures(answer) == RANKED
    assert "cannot split a tie" in text(answer)
    assert reply(answer).flags.ephemeral


async def test_the_grid_form_keeps_the_options(club):
    form = await club.do("Ann", "calc grid", points="3/1/0", tiebreaks="sb, ps")
    assert filled(form) == {"points": "3/1/0", "tiebreaks": "sb, ps"}
    answer = await club["Ann"].submit_modal(form, {"text": GRID, "points": "3/1/0", "tiebreaks": "sb"})
    assert figures(answer)[:2] == ["# Pts SB", "1 6 27 Ann"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"grid": "*Ann* - 1; Bob 1 -"}, "Row 1 (\\*Ann\\*), column 2"),
        ({"grid": "Ann - 1; Bob 0 -", "file": ("grid.txt", b"")}, "not both"),
        ({"grid": "Ann - 1; Bob 0 -", "tiebreaks": "luck"}, "not a tie-break"),
        ({"file": ("grid.png", b"\x89PNG\r\n\x1a\n\0\0\0\0")}, "not text"),
        ({"file": ("grid.txt", b" " * (limits.FILE_BYTES + 1))}, "limit of 10 MB"),
    ],
)
async def test_a_bad_grid_is_refused(club, options, said):
    assert said in text(await club.do("Ann", "calc grid", **options))


async def test_the_largest_grid_arrives_whole(club):
    rows = (f"{'Long name ' * 6}{n}," + ",".join("0" * n + "-" + "1" * (63 - n)) for n in range(64))
    answer = await club.do("Ann", "calc grid", file=("grid.csv", "\n".join(rows).encode()))
    [attached] = reply(answer).attachments
    assert "name 63" in " ".join((await attached.read()).decode().split())


async def test_sb_takes_every_option(club):
    options = {"points": "3/1/0", "unplayed": "manual:3", "drop": 1, "factors": True}
    answer = await club.do("Ann", "calc sb", results="1 W, 3.5 D, half bye, 2 W", **options)
    assert "SB 5.25" in text(answer)
    assert figures(answer)[1:3] == ["1 1 1 (1) win", "2 3.5 0.5 1.75 draw"]


async def test_the_sb_form_orders_a_tied_group(club):
    form = await club.do("Ann", "calc sb", points="3/1/0", factors=True)
    group = "Ann: 4 W, 1 L, 1 L\nBob: 3 D, 3 D, 3 D"
    answer = await club["Ann"].submit_modal(form, {"text": group, **filled(form)})
    assert "Bob is above Ann on Sonneborn-Berger, 4.5 to 4." in text(answer)


async def test_direct_orders_the_players_and_names_the_key(club):
    players = "Ann 0 2 0; Bob 1 0 1; Cat 0 0 1"
    answer = await club.do("Ann", "calc direct", players=players, points="3/1/0")
    assert [line.split()[-2:] for line in figures(answer)[1:]] == [
        ["Pts", "Bob"],
        ["Pts", "Ann"],
        ["Pts", "Cat"],
    ]


async def test_the_direct_form_keeps_the_options_and_takes_its_own_example(club):
    options = {"open_matches": "average", "order": "rate", "forfeit_penalty": "1"}
    form = await club.do("Ann", "calc direct", **options)
    assert filled(form) == options
    example = form.modal["components"][0]["component"]["placeholder"]
    answer = await club["Ann"].submit_modal(form, {"text": example, **options})
    # Ann took 75%, Bob 50% and Cat nothing.
    assert re.findall("Ann|Bob|Cat", "\n".join(figures(answer))) == ["Ann", "Bob", "Cat"]
