"""Which sheets of a workbook to read."""

from collections.abc import Sequence
from enum import IntEnum, auto

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats.cells import Cells
from core.formats.columns import Choice
from core.formats.games import unknown_list
from core.formats.grid import shows_grid
from core.formats.roster import Roster
from core.formats.round_sheets import read_rounds, read_sheet, round_sheets
from core.formats.swiss_table.entries import names_opponent
from core.formats.tables import Reading
from core.formats.workbook import Sheet
from core.tournament import PENDING, Tournament
from core.typed import folded, listed, quoted


class _Rank(IntEnum):
    """The likeliest comes first, whether it can be read or not."""

    RESULTS = auto()
    FIXTURES = auto()
    FAULTY_TABLE = auto()
    ROSTER = auto()
    UNKNOWN = auto()


def read_workbook(sheets: Sequence[Sheet], columns: Choice, sheet: str | None) -> Reading:
    """The sheet that is asked for, or else a sheet for each round, or else the likeliest."""
    chosen = _chosen([own.name for own in sheets], sheet) if sheet else None
    names = tuple(own.name for own in sheets if own.rows)
    if chosen and chosen not in names:
        return Reading(None, f"The sheet {quoted(chosen)} is empty. Choose another.", (), names, chosen)
    if not names:
        raise Refusal("There are no players here: the workbook is empty.")
    tables = {own.name: Cells.of(own.rows) for own in sheets if own.rows and chosen in (None, own.name)}
    read = {name: _read_sheet(name, cells, columns) for name, cells in tables.items()}
    ranks = {name: _rank(read[name], cells) for name, cells in tables.items()}
    too_large = {own.name: own.problem for own in sheets if own.problem and own.name in read}
    for name, problem in too_large.items():
        read[name], ranks[name] = Reading(None, problem, sheet=name), (ranks[name][0], -limits.TABLE_CELLS)
    rounds = round_sheets(read, tables, columns)
    best = min(
        read, key=lambda name: (ranks[name][0], "result" not in folded(name), ranks[name], name in rounds)
    )
    apart = [own for _, own in rounds.values() if own.found]
    # A sheet that has all the results anyway goes before those of the rounds.
    has_fewer = read[best].found and _played(read[best]) < max(1, sum(map(_played, apart)))
    if apart and (best in rounds or has_fewer):
        used, reading = list(rounds), read_rounds(rounds, tables, columns)
    else:
        used, reading = [best], read[best]
    if reading.problem and reading.sheet and len(names) > 1:
        reading = replace(reading, problem=f"Sheet {quoted(reading.sheet)}: {reading.problem}")
    doubts = [*dict.fromkeys(own.doubt for own in sheets if own.name in used and own.doubt)]
    left_out = _left_out(used, names, too_large) if reading.found else []
    return replace(reading, sheets=names).warned([*doubts, *left_out])


def _chosen(names: list[str], typed: str) -> str:
    """A name goes before a number."""
    by_word = {str(number): name for number, name in enumerate(names, 1)} | {
        folded(name): name for name in names
    }
    if (name := typed if typed in names else by_word.get(folded(typed))) is None:
        known = listed((f"{at} {quoted(name)}" for at, name in enumerate(names, 1)), "or", most=20)
        raise Refusal(f"There is no sheet {quoted(typed)}. Choose {known}.")
    return name


def _read_sheet(name: str, cells: Cells, columns: Choice) -> Reading:
    try:
        return replace(read_sheet(name, cells, columns), sheet=name)
    except Refusal as refusal:  # as when a chosen column is on another sheet
        return Reading(None, str(refusal), sheet=name)


def _rank(reading: Reading, cells: Cells) -> tuple[_Rank, int]:
    """Of one rank, the one that has the most, or may have."""
    if isinstance(reading.found, Roster):
        return _Rank.ROSTER, -len(reading.found.rows)
    if reading.found:
        return _Rank.RESULTS if _played(reading) else _Rank.FIXTURES, -_played(reading)
    top = (cell for row in cells.rows[:30] for cell in row)
    if shows_grid(cells) or any(map(names_opponent, top)):
        return _Rank.RESULTS, -(len(cells.rows) ** 2)
    if {"first", "second"} <= {column.role for column in reading.columns} or unknown_list(cells):
        return _Rank.RESULTS, -len(cells.rows)
    return _Rank.UNKNOWN if reading.unrecognised else _Rank.FAULTY_TABLE, 0


def _played(reading: Reading) -> int:
    games = reading.found.games if isinstance(reading.found, Tournament) else ()
    return sum(game.first_outcome not in PENDING for game in games)


def _left_out(used: list[str], names: tuple[str, ...], too_large: dict[str, str]) -> list[str]:
    if not (rest := listed(quoted(name) for name in names if name not in used)):
        return []
    said = f"Only the sheet {quoted(used[0])} is read, not {rest}."
    unfit = [f"Sheet {quoted(name)}: {problem}" for name, problem in too_large.items()]
    return [f"Not read: {rest}." if len(used) > 1 else said, *unfit[:1]]
