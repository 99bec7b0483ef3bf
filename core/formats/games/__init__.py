"""A list of games: a row for each, with the round or date, the two players and the result.

`finding` gives the table, `roles` its columns' roles, `lines` its rows by role, and `event` the tournament.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import SPACES, Cells, trimmed
from core.formats.columns import GAME_ROLES, Choice, Column, by_index, title
from core.formats.games.doubts import NO_RESULTS, check, doubts
from core.formats.games.event import GameList, from_lines
from core.formats.games.finding import headed, known, likeliest, shaped
from core.formats.games.lines import lines_of
from core.formats.games.roles import has_colours, settled, winning_side
from core.formats.games.sentences import first_sentence, sentences
from core.formats.games.table import Table, kind_of_cells
from core.formats.games.tallies import ROLE, with_tallies
from core.formats.roster.headings import roster_roles
from core.typed import listed

__all__ = ["GameList", "columns_of", "from_lines", "read_games"]


def read_games(cells: Cells, choice: Choice) -> GameList | None:
    if choice:
        table = known(cells)
        if not table and GAME_ROLES.keys() & choice.values():
            table = likeliest(cells, choice)
        return _from_table(table, by_index(choice, table.headings)) if table else None
    if cells.separator == SPACES:
        return _from_sentences(cells)
    # A form's ratings, users, names and times have the shape of rounds, two sides and results.
    table = headed(cells) or (None if {"rating", "user"} & roster_roles(cells) else shaped(cells))
    return _from_table(table, {}) if table else None


def unknown_list(cells: Cells) -> Refusal | None:
    """For a table that has two columns of names with results beside or between them."""
    if cells.separator == SPACES or not (table := likeliest(cells, {})):
        return None
    kinds = "".join(kind_of_cells(table.sample(at)) for at in range(len(table.headings)) if table.sample(at))
    unknown = (title(at, column) for at, column in enumerate(table.described(table.guess)) if not column.role)
    if not (re.search("tt[rnb]*(?:r|[nb]{2})|t(?:r|[nb]{2})t", kinds) and (names := listed(unknown, most=6))):
        return None
    return Refusal(
        f"This looks like a list of games, but {names} could not be understood. "
        "Head the columns like Round, Player 1, Player 2 and Result, or choose which they are."
    )


def columns_of(cells: Cells, choice: Choice) -> tuple[Column, ...]:
    """It works on any table, however little of it is understood."""
    if not (table := known(cells) or likeliest(cells, choice)):
        return ()
    chosen: dict[int, str] = {}
    for column, role in choice.items():
        with suppress(Refusal):
            chosen |= by_index({column: role}, table.headings)
    roles = settled(table, chosen)
    return table.described([chosen.get(at, role) for at, role in enumerate(roles)])


def _from_sentences(cells: Cells) -> GameList | None:
    table = headed(cells)
    if (start := table.start if table else first_sentence(cells)) is None:
        return None
    lines = list(sentences(cells, start))
    colours = bool(table and has_colours(table) and table.guess.index("first") < table.guess.index("second"))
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
