"""Tournaments from files, and back. What cannot be read is refused, and what is doubtful is in `warnings`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import Cells, readings
from core.formats.csv_writer import write_games_csv, write_standings_csv
from core.formats.games import GameList, read_games
from core.formats.grid import Grid, read_grid, shows_grid
from core.formats.roster import Roster, RosterRow, read_bare_roster, read_roster
from core.formats.text import check_size, decode_with_doubts
from core.formats.trf import read_trf
from core.formats.trf.writer import write_trf
from core.formats.workbook import read_sheets
from core.formats.written import Written
from core.tournament import Tournament
from core.typed import listed, quoted

__all__ = [
    "GameList",
    "Grid",
    "Roster",
    "RosterRow",
    "Written",
    "kind_of",
    "read_tournament",
    "read_upload",
    "write_games_csv",
    "write_standings_csv",
    "write_trf",
]

Upload = Tournament | Roster

# A player, the event's name or a team.
_TRF_LINE = re.compile(r"\n[^\S\n]*+(?:001|012|013|310|XX[ACPRSZ])(?![^ \n])")
_JSON = re.compile(r'\s*+(?:```\w*\s*+)?(?:\{\s*+["}]|\[\s*+["{\[\]])')
_KINDS = {Roster: "a roster", Grid: "a results grid", GameList: "a list of games"}
_UNKNOWN = (
    "There are no players to rank here. A results grid has a row for each, like “Ann - 1” and “Bob 0 -”. "
    "A list of games has rows like “1, Ann, Bob, 1-0”, and a roster has a column headed Name. "
    "On a single line, put ; between the rows."
)


def read_tournament(data: bytes) -> Tournament:
    """TRF, a results grid or a list of games."""
    found = read_upload(data)
    if isinstance(found, Roster):
        raise Refusal(
            "This looks like a roster: it has names, but no results. A roster goes to /league import. "
            "For standings, give a TRF file, a results grid or a list of games."
        )
    return found


def read_upload(data: bytes) -> Upload:
    """A tournament or a roster, as text or a workbook, told by its content."""
    check_size(data)
    found, doubts = _read_workbook(data) if data.startswith(b"PK\x03\x04") else _read_text(data)
    if found is None:
        raise Refusal(_UNKNOWN)
    return replace(found, warnings=(*doubts, *found.warnings))


def kind_of(result: Upload) -> str:
    return _KINDS.get(type(result), "a TRF file")


def _read_text(data: bytes) -> tuple[Upload | None, list[str]]:
    text, doubts = decode_with_doubts(data)
    if not text.strip():
        raise Refusal("There are no players here: the file is empty.")
    if _JSON.match(text):
        raise Refusal(
            "This is JSON. A league that Roundkeeper exported as JSON goes to /league import. "
            "Otherwise, give a TRF file, a results grid or a list of games."
        )
    return read_trf(text) if _TRF_LINE.search("\n" + text) else _read_table(readings(text)), doubts


def _read_table(tables: Sequence[Cells]) -> Upload | None:
    """Each reader gives None for what is plainly not its own, and refuses what is its own but faulty."""
    if games := read_games(tables):
        return games
    try:
        grid = read_grid(tables)
    except Refusal:
        # A roster's columns can look like results, so its header decides unless the grid is plain to see.
        if any(map(shows_grid, tables)) or not (roster := read_roster(tables)):
            raise
        return roster
    return grid or read_roster(tables) or read_bare_roster(tables)


def _read_workbook(data: bytes) -> tuple[Upload | None, list[str]]:
    """The first sheet with a tournament. A faulty one is not passed over for a roster."""
    sheets, doubts = read_sheets(data)
    rosters, refusals = [], []

    def others(name: str) -> list[str]:
        rest = listed(quoted(other) for other in sheets if other != name)
        return [f"Only the sheet {quoted(name)} is read, not {rest}."] if rest else []

    for name, cells in sheets.items():
        try:
            found = _read_table([cells])
        except Refusal as refusal:
            refusals.append(Refusal(f"Sheet {quoted(name)}: {refusal}") if others(name) else refusal)
            continue
        if isinstance(found, Tournament):
            return found, doubts + others(name)
        if found:
            rosters.append((name, found))
    if refusals:
        raise refusals[0]
    if not rosters:
        return None, doubts
    name, roster = max(rosters, key=lambda sheet: len(sheet[1].rows))
    return roster, doubts + others(name)
