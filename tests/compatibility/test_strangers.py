"""An upgrade closes what earlier releases left open to strangers, and nothing else."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from core.league import archive
from core.league.records import Standing
from core.league.rules.archive import bring_in
from storage import leagues
from storage.database import open_database
from tests.compatibility.make_fixture import HERE
from tests.support.rules import Club

A_ROLE = "UPDATE leagues SET home = json_set(home, '$.player_role', 5) WHERE id = 1"
AN_END = "UPDATE leagues SET ended = 1 WHERE id = 1"


@asynccontextmanager
async def upgraded(tmp_path, file, *edits):
    shutil.copy(HERE / file, tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as database, database:
        for edit in edits:
            database.execute(edit)
    async with open_database(tmp_path / "old.db") as database:
        yield database.reader


def logged(*events, person="NULL"):
    """As league 1's next entry."""
    return (
        f"INSERT INTO log SELECT 1, max(number) + 1, max(at), {person}, '{json.dumps(events)}'"
        " FROM log WHERE league = 1"
    )


def configured(name, anywhere):
    """The second release wrote every setting with each change."""
    settings = {"colours": True, "join_from_anywhere": anywhere}
    return {"type": "Configured", "changed": [name], "settings": settings, "from_next_round": True}


@pytest.mark.parametrize(
    ("file", "edits", "stays_open", "told"),
    [
        ("format-1.db", [], False, True),
        ("format-1.db", [A_ROLE], True, False),
        ("format-1.db", [AN_END], False, False),
        ("format-2.db", [], False, False),
        ("format-2.db", [logged(configured("colours", True), configured("rounds", True))], False, True),
        (
            "format-2.db",
            [logged(configured("join_from_anywhere", True)), logged(configured("colours", True))],
            True,
            False,
        ),
    ],
    ids=["from 0.1", "with a player role", "ended", "from 0.2", "from 0.1 through 0.2", "by choice"],
)
async def test_joining_from_anywhere_ends_unless_it_was_wanted(tmp_path, file, edits, stays_open, told):
    async with upgraded(tmp_path, file, *edits) as reader:
        assert (await leagues.load(reader, 1)).settings.join_from_anywhere == stays_open
        news = await reader.rows("SELECT 1 FROM outbox WHERE league = 1 AND instr(notice, 'JoiningNarrowed')")
        assert len(news) == told


def test_an_export_of_the_first_release_opens_no_league():
    exported = json.loads((HERE / "format-1.json").read_text())["leagues"]["1"]
    club = Club(0)
    club.mod(bring_in, archive.read_archive(json.dumps(exported).encode()))
    assert not club.league.settings.join_from_anywhere


def known(league, account):
    """With copies of a flagged link and of a zone. Their number is their account."""
    person = {"number": account, "name": "Zed", "account": account}
    person |= {"zone": "Asia/Tokyo", "site_name": "zed", "site_standing": "flagged"}
    return f"INSERT INTO people VALUES ({league}, {account}, {account}, '{json.dumps(person)}')"


PROVEN = "INSERT INTO links VALUES (77, 'lichess', 0, 'zed', 'flagged')"
VOUCHED = "INSERT INTO links SELECT 77, 'lichess', server, 'zed', 'flagged' FROM leagues WHERE id = 1"
ELSEWHERE = known(2, 77)
JOINING = {"type": "Joined", "entry": 9, "person": 77, "rating": None, "lots": {"seed": 1, "tiebreak": 1}}
DROPPING = {"type": "StatusChanged", "entry": 9, "status": "dropped"}


@pytest.mark.parametrize(
    ("edits", "link_stays", "zone_stays"),
    [
        ([PROVEN, ELSEWHERE, logged(JOINING, person=77)], True, True),
        ([PROVEN, logged(JOINING, person=1)], True, True),
        ([VOUCHED, ELSEWHERE, logged(JOINING, person=1)], True, False),
        ([PROVEN, ELSEWHERE, logged(JOINING, person=1)], False, False),
        ([PROVEN, ELSEWHERE, logged(JOINING, person=1), logged(DROPPING, person=77)], False, False),
    ],
    ids=["joined", "added, and linked here", "vouched for", "added", "added, and left"],
)
async def test_copies_stay_only_where_their_owner_took_part(tmp_path, edits, link_stays, zone_stays):
    async with upgraded(tmp_path, "format-2.db", known(1, 77), *edits) as reader:
        person = (await leagues.load(reader, 1)).people[77]
    assert (person.site_name, person.site_standing) == (
        ("zed", Standing.FLAGGED) if link_stays else ("", Standing.GOOD)
    )
    assert bool(person.zone) == zone_stays
