"""The crosstable's cells, key and pages."""

import io

import pytest
from PIL import Image

from bot.cogs.standings import crosstable as charts
from bot.pictures.values import Mark, Tone
from tests.support.pictures import large
from tests.support.reading import reply, text


def cells(picture):
    return {
        line.name.text: ["".join(it.result + it.against for it in cell) for cell in line.cells]
        for line in picture.subject.lines
    }


async def test_the_wall_chart_shows_results_open_games_and_byes(club, drawn):
    await club.start(5, rounds=3, colours="off", tiebreaks="BH,SB")
    await club.play("Cat", "Ann")
    [file] = reply(await club.do("Ann", "crosstable")).attachments
    assert Image.open(io.BytesIO(await file.read())).width == 1200
    assert "Cat, 1 point" in file.description
    chart = cells(drawn[-1])
    line = {name: number for number, name in enumerate(chart, 1)}
    assert chart == {
        "Cat": [f"W{line['Ann']}"],
        "Ann": [f"L{line['Cat']}"],
        "Bob": [f"?{line['Dan']}"],
        "Dan": [f"?{line['Bob']}"],
        "Eve": ["bye"],
    }
    assert drawn[-1].subject.figure_heads == ["Pts", "BH", "SB"]
    assert "no round 2" in text(await club.do("Ann", "crosstable", round=2))


async def test_a_double_round_robin_has_both_results_in_a_cell(club, drawn):
    await club.start(2, format="double-round-robin")
    await club.play("Bob", "Ann")
    await club.next_round()
    await club.play("Bob", "Ann", "draw")
    assert reply(await club.press("Ann", "crosstable", club.said("Final standings")[0])).attachments
    assert cells(drawn[-1]) == {"Bob": ["", "1½"], "Ann": ["0½", ""]}
    await club.mod("crosstable", round=1)
    assert cells(drawn[-1]) == {"Bob": ["", "1"], "Ann": ["0", ""]}


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
async def test_before_any_round_there_is_a_crosstable_but_no_plot(club, kind):
    await club.open(0, format=kind)
    assert "Nobody has joined" in text(await club.mod("crosstable"))
    await club.do("Ann", "register")
    assert reply(await club.mod("crosstable")).attachments
    assert not reply(await club.do("Ann", "player")).attachments


@pytest.mark.slow
async def test_pages_turn_both_ways(club, drawn):
    await club.start([f"P{number}" for number in range(1, 19)], format="round-robin", threads="off")
    shown = await club.do("P14", "crosstable")
    shown = await club.press("P14", "crosstable", shown, across=1)
    shown = await club.press("P14", "crosstable_me", shown)
    assert len(reply(shown).attachments) == 1
    assert list(cells(drawn[-1])) == [f"P{number}" for number in range(13, 19)]
    assert drawn[-1].subject.cell_heads == [str(number) for number in range(10, 19)]


@pytest.mark.parametrize(("size", "rounds", "shown"), [(12, 11, (12, 11)), (14, 12, (12, 6))])
def test_a_page_holds_twelve_players_and_eleven_rounds(size, rounds, shown):
    chart = charts.crosstable_card(large(size, rounds), 0).picture.subject
    assert (len(chart.lines), len(chart.cell_heads)) == shown


async def test_the_key_pairs_each_sign_in_use_with_its_meaning(club, drawn):
    await club.start(4, rounds=3)
    await club.mod("crosstable")
    assert drawn[-1].subject.key == [(Mark("?", Tone.PLAIN), "no result yet")]


def test_every_round_of_a_long_league_is_on_some_page():
    pages = [charts.crosstable_card(large(40, 23), 0, 0, across).picture for across in range(3)]
    assert [head for it in pages for head in it.subject.cell_heads] == [f"R{n}" for n in range(1, 24)]


async def test_long_names_keep_alt_text_within_the_limit(club):
    await club.open([f"{number}{'🐉' * 31}" for number in range(12)])
    await club.set(name="W" * 60)
    [file] = reply(await club.mod("crosstable")).attachments
    assert file.description.endswith("…")
