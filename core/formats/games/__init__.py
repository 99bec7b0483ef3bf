"""A list of games: a row for each, with the round or date, the two players and the result.

`finding` gives the table, `roles` its columns' roles, `lines` its rows by role, and `event` the tournament.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import GAPS, SPACES, Cells, trimmed
from core.formats.columns import GAME_ROLES, Choice, Column, by_index
from core.formats.games.doubts import NO_RESULTS, check, doubts
from core.formats.games.event import GameList, from_lines
from core.formats.games.finding import cuts_across, headed, known, likeliest, shaped
from core.formats.games.lines import lines_of
from core.formats.games.names import SIDES
from core.formats.games.roles import has_colours, settled, winning_side
from core.formats.games.rounds import Line
from core.formats.games.sentences import first_sentence, sentences
from core.formats.games.table import Table
from core.formats.games.tallies import ROLE, with_tallies
from core.formats.roster.headings import roster_roles

__all__ = ["GameList", "columns_of", "from_lines", "read_games"]


def read_games(tables: Sequence[Cells], choice: Choice) -> GameList | None:
    """The first reading that is such a list and has no fault. If all have one, the likeliest's is refused."""
    if choice:
        table = known(tables)
        if not table and GAME_ROLES.keys() & choice.values():
            table = likeliest(tables, choice)
        return _from_table(table, by_index(choice, table.headings)) if table else None
    refusal = None
    for read in (_with_header, _without_header):
        for cells in tables:
            try:
                if found := read(cells, tables):
                    return found
            except Refusal as fault:
                # Only runs of spaces are so unsure a separator that another reading is worth a try.
                if cells.separator != GAPS:
                    raise refusal or fault from None
                refusal = refusal or fault
    if refusal:
        raise refusal
    return None


def columns_of(tables: Sequence[Cells], choice: Choice) -> tuple[Column, ...]:
    """It works on any table, however little of it is understood."""
    if not (table := known(tables) or likeliest(tables, choice)):
        return ()
    chosen: dict[int, str] = {}
    for column, role in choice.items():
        with suppress(Refusal):
            chosen |= by_index({column: role}, table.headings)
    roles = settled(table, chosen)
    return table.described([chosen.get(at, role) for at, role in enumerate(roles)])


def _with_header(cells: Cells, tables: Sequence[Cells]) -> GameList | None:
    if not (table := headed(cells)):
        return None
    if cells.separator == SPACES:
        white_first = has_colours(table) and table.guess.index("first") < table.guess.index("second")
        return _from_sentences(list(sentences(cells, table.start)), white_first, tables)
    return _from_table(table, {})


def _without_header(cells: Cells, tables: Sequence[Cells]) -> GameList | None:
    if cells.separator == SPACES:
        start = first_sentence(cells)
        return None if start is None else _from_sentences(list(sentences(cells, start)), False, tables)
    table = shaped(cells)
    # A form's ratings, users, names and times have the shape of rounds, two sides and results.
    return _from_table(table, {}) if table and not {"rating", "user"} & roster_roles(tables) else None


def _from_sentences(lines: list[Line], colours: bool, tables: Sequence[Cells]) -> GameList | None:
    names = (line[side] for _, line in lines for side in SIDES if line.get(side, "bye") != "bye")
    if cuts_across(names, tables):
        return None
    return from_lines(lines, colours, [] if any(line.get("result") for _, line in lines) else [NO_RESULTS])


def _from_table(table: Table, chosen: Mapping[int, str]) -> GameList:
    roles = settled(table, chosen)
    check(table, roles, chosen)
    width = len(roles)
    if table.cells.separator and not chosen:
        # In text, a cell past the last column is mostly half of one with a comma in it.
        width = len(table.header) or len(trimmed(table.guess))
    read = with_tallies(table, roles, chosen)
    lines = lines_of(table, read, width, winning_side(table, roles, chosen))
    found = from_lines(lines, "colour" in roles or has_colours(table), doubts(table, read, chosen))
    return replace(
        found, columns=table.described(["tally" if role.startswith(ROLE) else role for role in read])
    )
