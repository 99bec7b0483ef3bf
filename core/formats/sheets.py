"""Which sheets of a workbook to read."""

from collections.abc import Sequence
from enum import IntEnum, auto

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import Cells
from core.formats.columns import Choice
from core.formats.roster import Roster
from core.formats.round_sheets import read_rounds, read_sheet, round_sheets
from core.formats.tables import Reading
from core.formats.workbook import Sheet
from core.tournament import PENDING, Tournament
from core.typed import folded, listed, quoted


class _Rank(IntEnum):
    """The best comes first.

    Faulty results are not passed over for fixtures, nor any faulty table for a roster.
    """

    RESULTS = auto()
    FAULTY_LIST = auto()
    FIXTURES = auto()
    FAULTY_TABLE = auto()
    ROSTER = auto()
    NOT_READ = auto()
    UNKNOWN = auto()


def read_workbook(sheets: Sequence[Sheet], columns: Choice, sheet: str | None) -> Reading:
    """The sheet that is asked for, or else a sheet for each round, or else the best one."""
    chosen = _chosen([own.name for own in sheets], sheet) if sheet else None
    content = {
        own.name: Refusal(own.problem) if own.problem else Cells.of(own.rows)
        for own in sheets
        if chosen in (None, own.name)
    }
    tables = {name: refusal for name, refusal in content.items() if isinstance(refusal, Cells)}
    names = tuple(own.name for own in sheets if own.name not in tables or tables[own.name].rows)
    if chosen and chosen not in names:
        return Reading(None, f"The sheet {quoted(chosen)} is empty. Choose another.", (), names, chosen)
    if not names:
        raise Refusal("There are no players here: the workbook is empty.")
    read = {name: _read_sheet(name, content[name], columns) for name in names if name in content}
    rounds = round_sheets(read, tables, columns)
    best = min(read, key=lambda name: (_rank(read[name], name in tables), name in rounds))
    apart = [own for _, own in rounds.values() if own.found]
    # A sheet that has all the results anyway goes before those of the rounds.
    if apart and (best in rounds or _played(read[best]) < max(1, sum(map(_played, apart)))):
        used, reading = list(rounds), read_rounds(rounds, tables, columns)
    else:
        used, reading = [best], read[best]
    if reading.problem and reading.sheet and len(names) > 1:
        reading = replace(reading, problem=f"Sheet {quoted(reading.sheet)}: {reading.problem}")
    doubts = [*dict.fromkeys(own.doubt for own in sheets if own.name in used and own.doubt)]
    return replace(reading, sheets=names).warned([*doubts, *_left_out(used, names, read, tables)])


def _chosen(names: list[str], typed: str) -> str:
    """A name goes before a number."""
    by_word = {str(number): name for number, name in enumerate(names, 1)} | {
        folded(name): name for name in names
    }
    if (name := typed if typed in names else by_word.get(folded(typed))) is None:
        known = listed((f"{at} {quoted(name)}" for at, name in enumerate(names, 1)), "or", most=20)
        raise Refusal(f"There is no sheet {quoted(typed)}. Choose {known}.")
    return name


def _read_sheet(name: str, cells: Cells | Refusal, columns: Choice) -> Reading:
    if isinstance(cells, Refusal):
        return Reading(None, str(cells), sheet=name)
    try:
        return replace(read_sheet(name, cells, columns), sheet=name)
    except Refusal as refusal:  # as when a chosen column is on another sheet
        return Reading(None, str(refusal), sheet=name)


def _rank(reading: Reading, opened: bool) -> tuple[_Rank, int]:
    found = reading.found
    if isinstance(found, Roster):
        return _Rank.ROSTER, -len(found.rows)
    if found:
        rank = _Rank.RESULTS if _played(reading) else _Rank.FIXTURES
    elif not opened:
        rank = _Rank.NOT_READ
    elif reading.unrecognised:
        rank = _Rank.UNKNOWN
    elif {"first", "second"} <= {column.role for column in reading.columns}:
        rank = _Rank.FAULTY_LIST
    else:
        rank = _Rank.FAULTY_TABLE
    return rank, 0


def _played(reading: Reading) -> int:
    games = reading.found.games if isinstance(reading.found, Tournament) else ()
    return sum(game.first_outcome not in PENDING for game in games)


def _left_out(
    used: list[str], names: tuple[str, ...], read: dict[str, Reading], tables: dict[str, Cells]
) -> list[str]:
    if not (rest := listed(quoted(name) for name in names if name not in used)):
        return []
    said = f"Only the sheet {quoted(used[0])} is read, not {rest}."
    unfit = [f"Sheet {quoted(name)}: {read[name].problem}" for name in read if name not in tables]
    return [f"Not read: {rest}." if len(used) > 1 else said, *unfit[:1]]
