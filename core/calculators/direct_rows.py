"""The rows that people type into the direct-encounter calculator: a name, then numbers."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any

from core.errors import Refusal
from core.language import Saying, say
from core.numbers import parse_number, rounded, say_n
from core.scoring.mini_table import Record
from core.typed import folded, parse_name, quoted

_MOST_ROWS, _LONGEST_ROW = 64, 300
_COLON = Saying("Put a colon after a name that ends in a number.")
_HOW = Saying(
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
# A pasted table's columns that follow from the others, and are passed over.
_DERIVED = {
    "played": "p|pl|pld|mp|gp|played",
    "difference": r"gd|pd|diff|difference|\+/[-−]|±",
    "points": "pts?|points(?! for| against)",
}
_HEAD = re.compile(
    "|".join(rf"(?<!\w)(?P<{field}>{words})(?!\w)" for field, words in (_HEADS | _DERIVED).items()),
    re.IGNORECASE,
)
_RANK_HEAD = re.compile(r"[\s|]*(?:#|(?:pos|position|rank|place)\b)", re.IGNORECASE)
_RANK = re.compile(r"\A[\s|]*=?\d+[.=]?[\s|,;]+")
# Two numbers joined by a comma are a decimal; three or more are a list.
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])(\d+),(\d+)(?![\d.]|,\d)")
# A semicolon before a lone number divides cells, as some spreadsheets write them.
_ROW_END = re.compile(r"[\r\n]|;(?![ \t]*[\d.½+−-]*[ \t]*(?:[;\r\n]|$))")
_DIVIDER = r"[,;:|\t]"
_GAP = re.compile(rf"( *{_DIVIDER} *| +|(?<=\d)[-–/](?=\d))")
_NUMBER = re.compile(r"[-−+]?[\d.½]*[\d½]")
_BLANKS = ("", "-", "–", "?")


class _Line:
    """A line's cells, the gap after each, and where the numbers start."""

    def __init__(self, text: str) -> None:
        pieces = _GAP.split(text.strip(" \t,;|"))
        self.cells, self.gaps = pieces[::2], [*pieces[1::2], ""]
        divided = next((at for at, gap in enumerate(self.gaps) if re.search(_DIVIDER, gap)), 0)
        numeric = [bool(_NUMBER.fullmatch(cell)) for cell in self.cells]
        last_word = max((at for at in range(divided + 1) if not numeric[at]), default=0)
        self.start = next((at for at in range(last_word + 1, len(numeric)) if numeric[at]), len(numeric))

    @property
    def name(self) -> str:
        words = zip(self.cells[: self.start], self.gaps, strict=False)
        return "".join(cell + gap for cell, gap in words).rstrip(" \t,;:|-–")

    @property
    def numbers(self) -> list[str]:
        return self.cells[self.start :]

    @property
    def set_apart(self) -> bool:
        """The first number may end the name, as in "Schalke 04, 2, 0, 1" or "Schalke 04 2-0-1"."""
        before, after, later = (*self.gaps[self.start - 1 :], "", "")[:3]
        dashed = not after.strip(" ") and later in ("-", "–", "/")
        return not before.strip(" ") and (dashed or bool(re.search(_DIVIDER, after)))

    @property
    def open_ended(self) -> bool:
        """Only a space ends the name, and only spaces follow, so the first number could be part of it."""
        return len(self.numbers) > 3 and not "".join(self.gaps[self.start - 1 : self.start + 1]).strip(" ")


def read_rows(text: str) -> tuple[dict[str, Record], list[str]]:
    """The records by name, in the order given, and the heads of the columns passed over."""
    header, rows = _header_and_rows(_DECIMAL_COMMA.sub(r"\1.\2", text))
    heads = {str(found.lastgroup): found[0] for found in _HEAD.finditer(header)}
    fields = [str(found.lastgroup) for found in _HEAD.finditer(header)] or list(_HEADS)
    if not 2 <= len(rows) <= _MOST_ROWS:
        fault = say("List 2 to {most} tied players, a line each or with ; between them.", most=_MOST_ROWS)
        raise Refusal(f"{fault} {_HOW} {_COLON}")
    ranked = _RANK_HEAD.match(header)
    lines = [_Line((_RANK.sub("", row) if ranked else row)[:_LONGEST_ROW]) for row in rows]
    _extend_names(lines, fields)

    records: dict[str, Record] = {}
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        try:
            if len(row) > _LONGEST_ROW:
                raise Refusal(say("A row can have {most} characters at most.", most=_LONGEST_ROW))
            name = parse_name(line.name)
            if folded(name) in map(folded, records):
                raise Refusal(say("That name is listed twice. Give each player one row."))
            records[name] = _record(line.numbers, fields)
        except Refusal as refusal:
            raise _in_row(number, row, str(refusal)) from None
    if (at := _misread(lines, list(records.values()), fields)) is not None:
        name, first = lines[at].name, lines[at].numbers[0]
        fault = say(
            "The totals do not add up, and {number} may be part of the name. Put a colon after the name: "
            "“{name} {number}:” or “{name}:”.",
            name=name,
            number=first,
        )
        raise _in_row(at + 1, rows[at], fault)
    return records, [head for field, head in heads.items() if field in _DERIVED]


def _in_row(number: int, row: str, fault: str) -> Refusal:
    return Refusal(say("Row {number}, {text}: {problem}", number=number, text=quoted(row), problem=fault))


def imbalances(records: Collection[Record]) -> Iterator[str]:
    """What cannot be so if every match is counted on both sides."""

    def total(field: str) -> Fraction:
        return Fraction(sum(getattr(record, field) for record in records))

    if total("wins") != total("losses"):
        yield say("Wins add up to {wins} but losses to {losses}.", wins=total("wins"), losses=total("losses"))
    if total("draws") % 2:
        yield say("Draws add up to {total}, but each involves two players.", total=total("draws"))
    if total("open") % 2:
        yield say("Open matches add up to {total}, but each involves two players.", total=total("open"))
    scored, conceded = total("games_for"), total("games_against")
    if scored != conceded and not any(record.unscored for record in records):
        yield say(
            "Game points for add up to {scored} but against to {conceded}.",
            scored=rounded(scored),
            conceded=rounded(conceded),
        )


def _header_and_rows(text: str) -> tuple[str, list[str]]:
    """The header is blank if there is none. On a line of its own, it may have semicolons between heads."""
    text = text.strip()
    header = text.partition("\n")[0]
    if re.search(r"\d", header):
        header = _ROW_END.split(header)[0]
    if re.search(r"\d", header) or not any(found["wins"] for found in _HEAD.finditer(header)):
        header = ""
    return header, [row for row in _ROW_END.split(text.removeprefix(header)) if row.strip(" \t,;|-:")]


def _extend_names(lines: list[_Line], fields: list[str]) -> None:
    """A number is part of the name if names would repeat without it, it is set apart, or it is like 04."""
    names = Counter(folded(line.name) for line in lines)
    habit = all(line.set_apart for line in lines)  # as in "Ana 2,0,1" on every row
    for line in lines:
        if len(line.numbers) <= 3:
            continue
        set_apart = line.set_apart and not (habit and _fitting(line.numbers, fields))
        padded = line.open_ended and re.match(r"0\d", line.numbers[0])
        if set_apart or padded or names[folded(line.name)] > 1:
            line.start += 1


def _misread(lines: list[_Line], records: list[Record], fields: list[str]) -> int | None:
    """Where totals do not add up: a row whose first number may well be the end of its name."""
    if not any(imbalances(records)):
        return None
    shifted = {
        at: record
        for at, line in enumerate(lines)
        if line.open_ended and (record := _fitting(line.numbers[1:], fields))
    }
    all_shifted_add_up = not any(imbalances([shifted.get(at, record) for at, record in enumerate(records)]))
    shortest = min(len(line.numbers) for line in lines)
    for at, record in shifted.items():
        if not any(imbalances([*records[:at], record, *records[at + 1 :]])):
            return at
    return next((at for at in shifted if all_shifted_add_up or len(lines[at].numbers) > shortest), None)


def _fitting(cells: list[str], fields: list[str]) -> Record | None:
    try:
        return _record(cells, fields)
    except Refusal:
        return None


def _record(cells: list[str], fields: list[str]) -> Record:
    least = min(3, len(fields)) if _DERIVED.keys().isdisjoint(fields) else len(fields)
    if not least <= len(cells) <= len(fields):
        if fields == list(_HEADS):
            fault = say_n("It has {count} number.", "It has {count} numbers.", len(cells))
        else:
            fault = say_n(
                "It has {count} number, but the header names {columns}.",
                "It has {count} numbers, but the header names {columns}.",
                len(cells),
                columns=len(fields),
            )
        raise Refusal(f"{fault} {_HOW} {_COLON}")
    given: dict[str, Any] = {
        field: _amount(cell, whole=not field.startswith("games"))
        for field, cell in zip(fields, cells, strict=False)
        if cell not in _BLANKS and field in _HEADS
    }
    if ("games_for" in given) != ("games_against" in given):
        raise Refusal(" ".join((say("Give game points both for and against, or neither."), _COLON())))
    record = Record(**given)
    record.unscored = "games_for" not in given and record.played > 0
    return record


def _amount(cell: str, whole: bool) -> int | Fraction:
    amount = parse_number(cell)
    if amount < 0:
        raise Refusal(
            say("{text} is below 0. Give what was scored or counted, without a sign.", text=quoted(cell))
        )
    if whole and amount.denominator > 1:
        raise Refusal(say("{text} is a count of matches, so it must be a whole number.", text=quoted(cell)))
    return int(amount) if whole else amount
