"""Damaged files give a result that can be ranked, or a refusal. Nothing else."""

import random
import re

import pytest

from core.errors import Refusal
from core.formats import Roster, read_upload, write_games_csv, write_trf
from core.formats.workbook import read_here
from core.scoring import standings
from tests.core.formats import test_games, test_roster, test_workbook
from tests.support.events import messy_event
from tests.support.team_events import messy_team_event
from tests.support.workbooks import ods, ods_cell, ods_row, xls

SAMPLES = {
    "trf": write_trf(messy_event(3)).data.decode(),
    "team trf": write_trf(messy_team_event(143)).data.decode(),
    "grid": "#,Name,1,2,3,Total\n1,Ann,x,1,½,1.5\n2,Bob,0,x,1,1\n3,Cat,½,0,x,0.5",
    "typed grid": "1. Ann Lee x 3 1 4\n2. Bob 0 x 3 3\n3. Cat 1 0 x 1",
    "double grid": "Ann;;1 ½;0 1\nBob;0 ½;;1\nCat;1 0;0;",
    "games": test_games.CLEAN,
    "bare games": test_games.BODY,
    "typed games": "Round 1\nAnn Lee - Bob 2-1\nEve bye\n2 Eve 0-1 Ann Lee\n2 Bob Zoë +/-",
    "our games": write_games_csv(messy_event(3)).data.decode(),
    "roster": test_roster.CLEAN,
    "bare roster": test_roster.BODY.replace(",", " "),
}
PIECES = [
    *',;\t|"\n\r -+=/:.0123½²٣x?\0\xa0\u2028',
    "",
    "  ",
    "```",
    "bye",
    "Round",
    "Name",
    "9" * 30,
    "1e9",
    "2-1",
]


def damaged(text, chance):
    parts = re.split(chance.choice([r"(\W)", r"([,;\n])", r"(\n)"]), text)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.randrange(3)] = chance.choices(
            chance.choice([PIECES, parts or PIECES]), k=chance.randrange(3)
        )
    return "".join(parts)


@pytest.fixture
def in_this_process(monkeypatch):
    """A process for each of so many workbooks would take half a minute."""
    monkeypatch.setattr("core.formats.sheets_of", read_here)


def is_read(data):
    try:
        found = read_upload(data)
    except Refusal as refusal:
        assert 20 < len(str(refusal)) < 3000, data
        return False
    if isinstance(found, Roster):
        assert all(row.name for row in found.rows), data
    else:
        seats = [(it.round, player) for it in found.games for player in (it.first, it.second)]
        seats += [(it.round, it.player) for it in found.byes]
        assert len(set(seats)) == len(seats) and len(standings(found)) == len(found.players), data
    return True


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_text_is_read_or_refused(kind):
    chance = random.Random(kind)
    texts = (damaged(SAMPLES[kind], chance) for _ in range(200))
    encodings = ["utf-8"] * 18 + ["utf-16", "cp1252"]
    assert 0 < sum(is_read(text.encode(chance.choice(encodings), "replace")) for text in texts) < 200


def test_damaged_workbooks_are_read_or_refused(in_this_process):
    chance = random.Random(1)
    parts = chance.choices([test_workbook.SHEET, "xl/workbook.xml", "xl/styles.xml"], k=40)
    books = (test_workbook.edited(lambda xml: damaged(xml.decode(), chance).encode(), part) for part in parts)
    assert 0 < sum(map(is_read, books)) < 40


def test_damaged_xls_and_ods_workbooks_are_read_or_refused(in_this_process):
    chance, whole = random.Random(1), xls({"Games": test_workbook.GAMES})
    rows = "".join(ods_row("".join(map(ods_cell, row))) for row in test_workbook.GAMES)
    books = [ods({"Games": [damaged(rows, chance)]}) for _ in range(40)]
    for at in chance.choices(range(8, len(whole)), k=100):
        books.append(whole[:at] + chance.randbytes(2) + whole[at + 2 :])
    assert 0 < sum(map(is_read, books)) < len(books)
