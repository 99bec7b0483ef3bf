"""Tournaments from files, and back. What cannot be read is refused, and what is doubtful is in `warnings`."""

import re

from core.errors import Refusal
from core.formats.columns import Choice
from core.formats.csv_writer import write_games_csv, write_standings_csv
from core.formats.games import GameList
from core.formats.grid import Grid
from core.formats.pgn import Pgn, read_pgn
from core.formats.roster import Roster, RosterRow
from core.formats.sheets import read_workbook
from core.formats.splitting import split
from core.formats.swiss_table import SwissTable
from core.formats.tables import Reading, Upload, read_table
from core.formats.text import Written, check_size, decode_with_doubts
from core.formats.trf import read_trf
from core.formats.trf.writer import write_trf
from core.formats.workbook import SIGNATURES, sheets_of
from core.language import ENGLISH, Saying, speaking, spoken
from core.tournament import Tournament

__all__ = [
    "GameList",
    "Grid",
    "Roster",
    "RosterRow",
    "Written",
    "kind_of",
    "read_file",
    "read_tournament",
    "read_upload",
    "write_games_csv",
    "write_standings_csv",
    "write_trf",
]


# A player, the event's name or a team.
_TRF_LINE = re.compile(r"\n[^\S\n]*+(?:001|012|013|310|XX[ACPRSZ])(?![^ \n])")
_BRING = "Bring the results as CSV or a spreadsheet, with two names and a result in each row."
_NOT_READ = {
    r'\{\s*+"roundkeeper"': "This is a whole league as JSON, which goes to /league import.",
    r'\{\s*+["}]|\[\s*+["{\[\]]': f"This is JSON, and only Roundkeeper's own is read. {_BRING}",
    "<(?:!doctype html|html|table)": "This is a web page. Copy its table into a spreadsheet.",
    r"<\?xml|<\w++[^<>]*+>\s*+<": f"This is XML, which is not read. {_BRING}",
}
_KINDS = {
    Roster: Saying("a roster", "a kind of file"),
    Grid: Saying("a results grid", "a kind of file"),
    SwissTable: Saying("a Swiss crosstable", "a kind of file"),
    Pgn: Saying("a PGN file", "a kind of file"),
    GameList: Saying("a list of games", "a kind of file"),
}


def read_tournament(data: bytes, columns: Choice | None = None, sheet: str | None = None) -> Tournament:
    """TRF, PGN, a crosstable, a results grid or a list of games."""
    found = read_upload(data, columns, sheet)
    if isinstance(found, Roster):
        raise Refusal(found.why_no_standings)
    return found


def read_upload(data: bytes, columns: Choice | None = None, sheet: str | None = None) -> Upload:
    """A tournament or a roster, as text or a workbook, told by its content."""
    reading = read_file(data, columns, sheet)
    if reading.found is None:
        raise Refusal(reading.problem)
    return reading.found


def read_file(data: bytes, columns: Choice | None = None, sheet: str | None = None) -> Reading:
    """The answer also says how the file was read. That is in English, as the headings that it names are.

    An unreadable table is not refused here: choosing its columns may mend it.
    """
    is_western = spoken() != ENGLISH  # all of our other languages are, and a few names tell little
    with speaking(ENGLISH):
        return _read(data, columns, sheet, is_western)


def _read(data: bytes, columns: Choice | None, sheet: str | None, is_western: bool) -> Reading:
    check_size(data)
    if data.startswith(SIGNATURES):
        return read_workbook(sheets_of(data), columns or {}, sheet)
    if sheet:
        raise Refusal("Only a workbook has sheets, and this file is text.")
    text, doubts = decode_with_doubts(data, is_western)
    try:
        reading = _read_text(text, columns or {})
    except Refusal as refusal:  # a wrong encoding may be the cause
        raise Refusal(" ".join([str(refusal), *doubts])) from None
    return reading.warned(doubts)


def kind_of(result: Upload) -> str:
    return _KINDS.get(type(result), Saying("a TRF file", "a kind of file"))()


def is_trf(result: Upload) -> bool:
    return type(result) not in _KINDS


def _read_text(text: str, columns: Choice) -> Reading:
    if not text.strip():
        raise Refusal("There are no players here: the file is empty.")
    for start, answer in _NOT_READ.items():
        if re.match(rf"\s*+(?:```\w*\s*+)?(?:{start})", text, re.IGNORECASE):
            raise Refusal(answer)
    found = read_trf(text) if _TRF_LINE.search("\n" + text) else read_pgn(text)
    if not found:
        return read_table(split(text, len(columns)), columns)
    if columns:
        raise Refusal(f"This is {kind_of(found)}, which has no columns to choose.")
    return Reading(found)
