"""Exporting a league as JSON, CSV or TRF."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.archive import bring_in
from tests.support.reading import reply, text


async def take_out(club, kind):
    return [await it.read() for it in reply(await club.mod("league export", format=kind)).attachments]


@pytest.mark.slow
async def test_json_imports_to_the_same_league(club):
    await club.play_round(await club.start(5, rounds=3, preset="chess"))
    await club.do("Eve", "bye", round=2)
    await club.mod("mod adjust", player="Ann", points="-1", reason="Late")
    await club.next_round()
    [data] = await take_out(club, "json")
    before = text(await club.mod("standings"))
    await club.press("Morgan", "end", await club.mod("league end"))
    await bring_in(club, data, name="Winter")
    assert text(await club.mod("standings")) == before
    assert await take_out(club, "json") == [data]
    assert (await club.game_on(await club.do("Ann", "match")))[0] == 2


async def test_csv_keeps_a_formula_as_text_and_trf_says_what_it_lacks(club):
    await club.open(1)
    await club.do("Bob", "register", name="=1+1")
    await club.next_round()
    await club.play("Ann", "Bob", score="2-1")
    for data in await take_out(club, "csv"):
        assert b"=1+1" in data and b",=1+1" not in data and b',"=1+1' not in data
    assert "core" in text(await club.mod("league export", format="trf"))


async def test_html_is_one_file_that_needs_no_public_page(club):
    await club.start()
    [file] = reply(await club.mod("league export", format="html")).attachments
    assert file.filename == "winter.html" and b"Ann" in await file.read()


@pytest.mark.parametrize("kind", ["trf", "csv", "json", "html"])
@pytest.mark.slow
async def test_the_terminal_exports_beside_a_running_bot_even_before_round_1(sim, club, tmp_path, kind):
    await club.open(2)
    (tmp_path / "config.toml").write_text(f'database = "{sim.config.database.name}"')

    def roundkeeper(*arguments):
        script = Path(sys.executable).with_name("roundkeeper")
        return subprocess.run([script, *arguments], cwd=tmp_path, capture_output=True, check=True).stdout

    [league] = json.loads(roundkeeper("leagues", "--json"))["leagues"]
    assert league["name"] == "Winter"
    assert b"Ann" in roundkeeper("export", str(league["id"]), "--format", kind)
