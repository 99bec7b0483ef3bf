"""What earlier releases stored, exported and posted still works. Their files are never edited."""

import json
import shutil
from fractions import Fraction

import pytest

from core.league import archive
from core.league.crosstable import Crosstable
from core.league.events import STORED
from core.league.text.log import describe
from storage import leagues
from storage.database import open_database, read_only
from tests.compatibility.make_fixture import FORMATS, HERE, buttons, events_in


def frozen(number):
    return json.loads((HERE / f"format-{number}.json").read_text())


def only_keys_of(then, now):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return {key: only_keys_of(then[key], now[key]) for key in then}
    if isinstance(then, list):
        return [only_keys_of(*both) for both in zip(then, now, strict=True)]
    return now


async def test_every_league_opens_as_it_was_exported_then(released, format_number):
    reader = released.reader
    for league_id, exported in frozen(format_number)["leagues"].items():
        league = await leagues.load(reader, int(league_id))
        today = json.loads(archive.export(league, "json").data)
        read_again = json.loads(archive.write_archive(archive.read_archive(json.dumps(exported).encode())))
        assert only_keys_of(exported, today) == exported == only_keys_of(exported, read_again)
        assert len(league.stage.table().rows) <= len(exported["players"])
        assert all(describe(league, entry) for entry in await leagues.read_log(reader, league.id))


@pytest.mark.parametrize("format_number", [1, 2])
async def test_every_league_has_the_table_that_its_own_release_gave(released, format_number):
    """Each release's own code wrote its file: ranks, names, points and tie-breaks."""
    tables = json.loads((HERE / f"tables-{format_number}.json").read_text(encoding="utf-8"))
    for league_id, rows in tables.items():
        table = Crosstable(await leagues.load(released.reader, int(league_id))).standings
        figures = (
            [None if it is None else str(it) for it in (row.points, *row.values.values())] for row in table
        )
        assert [[row.rank, row.name, *own] for row, own in zip(table, figures, strict=True)] == rows


async def test_the_latest_fixture_holds_every_kind_of_event():
    async with read_only(HERE / f"format-{FORMATS[-1]}.db") as reader:
        held = {kind for it in await leagues.listings(reader) for kind in await events_in(reader, it.id)}
    assert held == set(STORED)


async def test_the_first_fixtures_swiss_has_the_points_that_were_played(tmp_path):
    shutil.copy(HERE / "format-1.db", tmp_path / "old.db")
    async with open_database(tmp_path / "old.db") as database:
        table = Crosstable(await leagues.load(database.reader, 1)).standings
    # Both games are open again. Eve had a bye worth a draw and was erased; Dan lost half a point.
    half = Fraction(1, 2)
    assert {row.name: row.points for row in table} == {
        "Former player 6": half,
        "Ann": 0,
        "Bob": 0,
        "Cat": 0,
        "Dan": -half,
    }


@pytest.mark.parametrize("number", FORMATS)
def test_posted_buttons_keep_their_names_and_arguments(number):
    today = buttons()
    for name, arguments in frozen(number)["buttons"].items():
        assert today[name][: len(arguments)] == arguments, name
