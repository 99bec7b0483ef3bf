"""The games and byes of a crosstable. Each game is in two rows, which must agree."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.marks import AGREEING
from core.formats.swiss_table.entries import Entry, read_entry
from core.formats.swiss_table.layout import Row
from core.tournament import Bye, Game, Outcome
from core.typed import listed, quoted

_RULINGS = {(Outcome.LOSS, Outcome.LOSS), (Outcome.DRAW, Outcome.LOSS), (Outcome.LOSS, Outcome.DRAW)}
_WHITE_FIRST = {("w", "b"), ("w", "s"), ("b", "n"), ("w", ""), ("", "b")}  # also Schwarz; blancas, negras


class Pairings:
    """`starts` has each row's start number."""

    def __init__(self, rows: list[Row], starts: list[int]) -> None:
        self.games: list[Game] = []
        self.byes: list[Bye] = []
        self.colours = False
        self._rows, self._starts = rows, starts
        self._entries = [list(_entries(row)) for row in rows]
        self._rulings: list[str] = []
        self._colourless: list[str] = []
        # A table may show both start numbers and ranks, and name opponents by either.
        ways = [numbers for role in ("start", "rank") if (numbers := column_of_numbers(rows, role))]
        places = (
            {number: index for index, number in enumerate(numbers)}
            for numbers in (*ways, range(1, len(rows) + 1))
        )
        indexes = max(places, key=self._mutual)
        for round_ in range(len(rows[0].rounds)):
            for index in range(len(rows)):
                self._read(round_, index, indexes)

    def warnings(self) -> Iterator[str]:
        if games := listed(self._rulings, most=4):
            yield (
                f"These games give out less than a whole game's points, and are read as they stand: {games}."
            )
        if self.colours and (games := listed(self._colourless, most=4)):
            yield f"These games have no colours, so the player in the upper row is given White: {games}."

    def _mutual(self, indexes: dict[int, int]) -> int:
        """How many entries are named back by their opponent, if the numbers stand for these rows."""
        return sum(
            indexes.get(self._entries[other][round_].opponent or 0) == index
            for index, entries in enumerate(self._entries)
            for round_, entry in enumerate(entries)
            if (other := indexes.get(entry.opponent or 0, index)) != index
        )

    def _read(self, round_: int, index: int, indexes: dict[int, int]) -> None:
        own = self._entries[index][round_]
        if own.opponent is None:
            if self._rows[index].rounds[round_]:
                self.byes.append(Bye(round_ + 1, self._starts[index], own.outcome))
            return
        if (other := indexes.get(own.opponent, index)) == index:
            raise Refusal(
                f"In round {round_ + 1}, {self._cell(round_, index)}, but no other player has the number "
                f"{own.opponent}. Give the whole crosstable, with every player's row."
            )
        theirs = self._entries[other][round_]
        sides, colours = (own.outcome, theirs.outcome), (own.colour, theirs.colour)
        black = colours[::-1] in _WHITE_FIRST
        for what, agree in (
            ("opponents", indexes.get(theirs.opponent or 0) == index),
            ("results", sides in AGREEING or sides in _RULINGS),
            ("colours", black or colours in _WHITE_FIRST or not any(colours)),
        ):
            if not agree:
                raise Refusal(
                    f"The {what} of round {round_ + 1} disagree: {self._cell(round_, index)}, "
                    f"but {self._cell(round_, other)}. Correct one of them."
                )
        if index > other:
            return
        first, second = self._starts[index], self._starts[other]
        if black:
            self.games.append(Game(round_ + 1, second, first, theirs.outcome, own.outcome))
        else:
            self.games.append(Game(round_ + 1, first, second, *sides))
        self.colours |= any(colours)
        game = f"{self._rows[index].cells['name']} v {self._rows[other].cells['name']}"
        if sides in _RULINGS:
            self._rulings.append(game)
        if own.outcome.played and not any(colours):
            self._colourless.append(game)

    def _cell(self, round_: int, index: int) -> str:
        row = self._rows[index]
        cell = quoted(row.rounds[round_]) if row.rounds[round_] else "nothing"
        return f"row {row.at} ({row.cells['name']}) has {cell}"


def column_of_numbers(rows: list[Row], role: str) -> list[int]:
    """Empty unless every row has a number of its own there."""
    cells = [row.cells.get(role, "").removesuffix(".0").rstrip(".") for row in rows]
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5 and int(cell)]
    return numbers if len(set(numbers)) == len(rows) else []


def _entries(row: Row) -> Iterator[Entry]:
    for round_, cell in enumerate(row.rounds):
        if not (entry := read_entry(cell)):
            raise in_row(
                row.at,
                f"{quoted(cell)} in round {round_ + 1} is not a game or a bye. Write it like 16w1, "
                "4b½ or -1, or like W 16, D 4 or B.",
            )
        yield replace(entry, colour=row.colours[round_]) if row.colours and not entry.colour else entry
