"""Which kind of table a table is."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import GAPS, SPACES, Cells, trimmed
from core.formats.columns import GAME_ROLES, ROSTER_ROLES, Choice, Column
from core.formats.games import GameList, columns_of, read_games, unknown_list
from core.formats.grid import read_grid, shows_grid
from core.formats.marks import read_score
from core.formats.roster import FaultyRoster, Roster, read_bare_roster, read_roster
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
            return replace(self, problem=" ".join([self.problem, *doubts]))
        return replace(self, found=replace(self.found, warnings=(*doubts, *self.found.warnings)))


def read_table(cells: Cells, choice: Choice) -> Reading:
    try:
        found = _read_as_chosen(cells, choice) if choice else _read(cells)
    except FaultyRoster as refusal:
        reading = Reading(None, str(refusal), refusal.columns)
    except Refusal as refusal:
        reading = Reading(None, str(refusal), columns_of(cells, choice))
    else:
        if found:
            return Reading(found, columns=found.columns if isinstance(found, GameList | Roster) else ())
        reading = Reading(None, _UNKNOWN, columns_of(cells, choice), unrecognised=True)
    if cells.separator == GAPS:  # runs of spaces hide blank cells, and people type too few
        by_words = read_table(cells.as_words(), choice)
        is_uneven = len({len(row) for row in cells.rows} - {1}) > 1
        if reading.unrecognised or (is_uneven and isinstance(by_words.found, Tournament)):
            return by_words
    return reading


def _read_as_chosen(cells: Cells, choice: Choice) -> Upload | None:
    roles = set(choice.values())
    if roles & ROSTER_ROLES.keys() and roles.isdisjoint(GAME_ROLES):
        return read_roster(cells, choice)
    return read_games(cells, choice) or read_roster(cells, choice)


def _read(cells: Cells) -> Upload | None:
    """Each reader gives None for what is plainly not its own, and refuses what is its own but faulty."""
    if any(row[0] == "Bo." and row[4:] and read_score(trimmed(row)[-1]) for row in cells.rows[:30]):
        raise Refusal("These are the boards of team matches. Team results are read from a team TRF file.")
    if heads_own_standings(cells):
        return read_roster(cells, {})
    if found := read_swiss_table(cells) or (cells.separator != SPACES and read_games(cells, {})):
        return found
    try:
        grid, fault = read_grid(cells), None
    except Refusal as refusal:
        if shows_grid(cells):
            raise
        grid, fault = None, refusal  # other tables have columns that look like results too
    # A grid checks itself, but nearly any words can be taken for two names.
    if known := grid or (cells.separator == SPACES and read_games(cells, {})) or read_roster(cells, {}):
        return known
    if fault := unknown_list(cells) or fault:
        raise fault
    return read_bare_roster(cells)
