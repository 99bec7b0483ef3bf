"""A Swiss crosstable: a row a player, with the opponent and the result of each round."""

import re

from core import limits
from core.errors import Refusal
from core.formats.cells import Cells, in_row
from core.formats.grid.checks import with_totals
from core.formats.marks import mark
from core.formats.spreadsheet import read_name
from core.formats.swiss_table.games import Pairings, column_of_numbers
from core.formats.swiss_table.layout import Row, player_rows
from core.tournament import Outcome, Player, Tournament


class SwissTable(Tournament, frozen=True):
    """Read from a crosstable."""


def read_swiss_table(cells: Cells) -> SwissTable | None:
    if not (rows := player_rows(cells)):
        return None
    planned = len(rows[0].rounds)
    if planned > limits.ROUNDS:
        raise Refusal(f"The crosstable has {planned} rounds, more than the limit of {limits.ROUNDS}.")
    _check_one_section(rows)
    warnings = []
    if not (starts := column_of_numbers(rows, "start")):
        order = sorted(range(len(rows)), key=lambda index: -(_rating(rows[index]) or 0))
        places = {index: place for place, index in enumerate(order, 1)}
        starts = [places[index] for index in range(len(rows))]
        warnings.append("The crosstable has no start numbers, so they go by rating, and then by row.")
    players = sorted(map(_player, starts, rows), key=lambda player: player.number)
    found = Pairings(rows, starts)
    rounds = max((game.round for game in found.games), default=0)
    table = SwissTable(
        players=tuple(players),
        games=tuple(found.games),
        # A missed round needs no record.
        byes=tuple(bye for bye in found.byes if bye.outcome is not Outcome.ZERO_BYE or bye.round > rounds),
        rounds=rounds,
        planned_rounds=planned if planned > rounds else None,
        colours=found.colours,
        warnings=(*warnings, *found.warnings()),
    )
    totals = {start: row.cells.get("total", "") for start, row in zip(starts, rows, strict=True)}
    return with_totals(table, totals, "crosstable")


def _check_one_section(rows: list[Row]) -> None:
    numbers = [row.cells.get("start") or row.cells.get("rank") for row in rows]
    for row, above, own in zip(rows[1:], numbers, numbers[1:], strict=False):
        if own == numbers[0] == "1" and above and above != "1":
            raise in_row(row.at, "the numbers start again from 1. Give one section of an event at a time.")


def _player(number: int, row: Row) -> Player:
    try:
        return Player(number, read_name(row.cells["name"]), _rating(row))
    except Refusal as refusal:
        raise in_row(row.at, refusal) from None


def _rating(row: Row) -> int | None:
    """It also reads 1,850 and a provisional 1200P5."""
    found = re.match(r"[0-9][. ][0-9]{3}|[0-9]{1,5}", mark(row.cells.get("rating", "")))
    return (int(re.sub("[. ]", "", found[0])) or None) if found else None
