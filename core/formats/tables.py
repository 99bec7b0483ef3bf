"""Which kind of table a table is."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import Cells
from core.formats.columns import GAME_ROLES, ROSTER_ROLES, Choice, Column
from core.formats.games import GameList, columns_of, read_games
from core.formats.grid import read_grid, shows_grid
from core.formats.roster import Roster, read_bare_roster, read_roster
from core.formats.roster.headings import heads_own_standings
from core.formats.swiss_table import read_swiss_table
from core.tournament import Tournament

Upload = Tournament | Roster

_UNKNOWN = (
    "There are no players to rank here. A results grid has a row for each, like “Ann - 1” and “Bob 0 -”. "
    "A list of games has rows like “1, Ann, Bob, 1-0”, and a roster has a column headed Name. "
    "On a single line, put ; between the rows. TRF, PGN and Swiss crosstables are read too."
)


class Reading(Struct, frozen=True):
    found: Upload | None
    problem: str = ""  # why nothing was found
    columns: tuple[Column, ...] = ()  # of a list of games, a roster, or a table that was not understood
    sheets: tuple[str, ...] = ()  # of a workbook
    sheet: str | None = None  # the one that was read; None if several were
    unrecognised: bool = False  # it is no kind of table that is known, rather than a faulty one

    def warned(self, doubts: Sequence[str]) -> "Reading":
        if self.found is None:
            return self
        return replace(self, found=replace(self.found, warnings=(*doubts, *self.found.warnings)))


def read_table(tables: Sequence[Cells], choice: Choice) -> Reading:
    """`tables` are the ways to split one table into cells, the likeliest first."""
    try:
        found = _read_as_chosen(tables, choice) if choice else _read(tables)
    except Refusal as refusal:
        return Reading(None, str(refusal), columns_of(tables, choice))
    if found is None:
        return Reading(None, _UNKNOWN, columns_of(tables, choice), unrecognised=True)
    return Reading(found, columns=found.columns if isinstance(found, GameList | Roster) else ())


def _read_as_chosen(tables: Sequence[Cells], choice: Choice) -> Upload | None:
    roles = set(choice.values())
    if roles & ROSTER_ROLES.keys() and roles.isdisjoint(GAME_ROLES):
        return read_roster(tables, choice)
    return read_games(tables, choice) or read_roster(tables, choice)


def _read(tables: Sequence[Cells]) -> Upload | None:
    """Each reader gives None for what is plainly not its own, and refuses what is its own but faulty."""
    if found := read_swiss_table(tables) or read_games(tables, {}):
        return found
    if heads_own_standings(tables):
        return read_roster(tables, {})
    try:
        grid = read_grid(tables)
    except Refusal:
        # A roster's columns can look like results, so its header decides unless the grid is plain to see.
        if any(map(shows_grid, tables)) or not (roster := read_roster(tables, {})):
            raise
        return roster
    return grid or read_roster(tables, {}) or read_bare_roster(tables)
