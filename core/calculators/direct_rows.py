"""The rows that people type into the direct-encounter calculator: a name, then numbers."""

import re
from collections import Counter
from fractions import Fraction
from typing import Any

from core.errors import Refusal
from core.numbers import counted, parse_number
from core.scoring.mini_table import Record
from core.typed import folded, parse_name, quoted

_MOST_ROWS, _LONGEST_ROW = 64, 300
_HOW = (
    "Give the name, then wins, draws and losses, and if you like game points for, game points against, "
    "open matches and forfeits, like “Ana 2 0 1 5 3 0 0”. A dash leaves one of those four out."
)
# The fields of a Record in their usual order, and how a header row may name each.
_HEADS = {
    "wins": "w|wins?|won",
    "draws": "d|t|draws?|drawn|ties?",
    "losses": "l|loss|losses|lost",
    "games_for": "f|gf|pf|for",
    "games_against": "a|ga|pa|against",
    "open": "o|u|open|unplayed",
    "forfeit_losses": "ff|forfeits?",
}
_HEAD = re.compile("|".join(rf"\b(?P<{field}>{words})\b" for field, words in _HEADS.items()), re.IGNORECASE)
# A semicolon before a lone number divides cells, as some spreadsheets write them.
_ROW_END = re.compile(r"[\r\n]|;(?![ \t]*[\d.½-]*[ \t]*(?:[;\r\n]|$))")
_DIVIDER = r"[,;:|\t]"
_GAP = re.compile(rf"( *{_DIVIDER} *| +|(?<=\d)[-–/](?=\d))")
_NUMBER = re.compile(r"[-−]?[\d.½]*[\d½]")
_BLANKS = ("", "-", "–", "?")


class _Line:
    """Its cells, the gap after each, and where the numbers start."""

    def __init__(self, text: str) -> None:
        pieces = _GAP.split(text.strip(" \t,;|"))
        self.cells, self.gaps = pieces[::2], [*pieces[1::2], ""]
        divided = next((at for at, gap in enumerate(self.gaps) if re.search(_DIVIDER, gap)), 0)
        numeric = [bool(_NUMBER.fullmatch(cell)) for cell in self.cells]
        last_word = max((at for at in range(divided + 1) if not numeric[at]), default=0)
        self.start = next((at for at in range(last_word + 1, len(numeric)) if numeric[at]), len(numeric))

    @property
    def name(self) -> str:
        return "".join(map(str.__add__, self.cells[: self.start], self.gaps)).rstrip(" \t,;:|-–")

    @property
    def numbers(self) -> list[str]:
        return self.cells[self.start :]

    @property
    def set_apart(self) -> bool:
        """The first number may end the name, as in "Schalke 04, 2, 0, 1" or "Schalke 04 2-0-1"."""
        before, after, later = (*self.gaps[self.start - 1 :], "", "")[:3]
        dashed = not after.strip(" ") and later in ("-", "–", "/")
        return not before.strip(" ") and (dashed or bool(re.search(_DIVIDER, after)))


def read_rows(text: str) -> dict[str, Record]:
    """By name, in the order given."""
    rows = [row for row in _ROW_END.split(text) if row.strip(" \t,;|-:")]
    header = [str(found.lastgroup) for found in _HEAD.finditer(rows[0])] if rows else []
    headed = "wins" in header and not re.search(r"\d", rows[0])
    rows = rows[headed:]
    if not 2 <= len(rows) <= _MOST_ROWS:
        raise Refusal(f"List 2 to {_MOST_ROWS} tied players, a line each or with ; between them. {_HOW}")
    lines = [_Line(row[:_LONGEST_ROW]) for row in rows]
    _extend_names(lines)

    records: dict[str, Record] = {}
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        try:
            if len(row) > _LONGEST_ROW:
                raise Refusal(f"A row can have {_LONGEST_ROW} characters at most.")
            name = parse_name(line.name)
            if folded(name) in map(folded, records):
                raise Refusal("That name is listed twice. Give each player one row.")
            records[name] = _record(line.numbers, header if headed else list(_HEADS))
        except Refusal as fault:
            raise Refusal(f"Row {number}, {quoted(row)}: {fault}") from None
    return records


def _extend_names(lines: list[_Line]) -> None:
    """A number belongs to the name where names would repeat without it, or punctuation sets it apart."""
    names = Counter(folded(line.name) for line in lines)
    habit = all(line.set_apart for line in lines)  # as in "Ana 2,0,1" on every row
    for line in lines:
        set_apart = line.set_apart and (not habit or len(line.numbers) in (4, 8))
        if len(line.numbers) > 3 and (set_apart or names[folded(line.name)] > 1):
            line.start += 1


def _record(cells: list[str], fields: list[str]) -> Record:
    if not min(3, len(fields)) <= len(cells) <= len(fields):
        raise Refusal(f"It has {counted(len(cells), 'number')}. {_HOW}")
    given: dict[str, Any] = {
        field: _amount(cell, whole=not field.startswith("games"))
        for field, cell in zip(fields, cells, strict=False)
        if cell not in _BLANKS
    }
    if ("games_for" in given) != ("games_against" in given):
        raise Refusal("Give game points both for and against, or neither.")
    record = Record(**given)
    record.unscored = "games_for" not in given and record.played > 0
    return record


def _amount(cell: str, whole: bool) -> int | Fraction:
    amount = parse_number(cell)
    if amount < 0:
        raise Refusal(f"{quoted(cell)} is below 0. Give what was scored or counted, without a sign.")
    if whole and amount.denominator > 1:
        raise Refusal(f"{quoted(cell)} is a count of matches, so it must be a whole number.")
    return int(amount) if whole else amount
