"""How a list of games says when each was played: by a round, or only by a date."""

import re
from collections.abc import Sequence
from datetime import datetime

from core import limits
from core.errors import Refusal
from core.formats.marks import mark
from core.formats.spreadsheet import is_date
from core.typed import quoted

Line = tuple[int, dict[str, str]]  # a row's number, and its cells by role

_ROUND_WORDS = "round|week|match ?day|runde"
_ROUND = re.compile(
    rf"(?:{_ROUND_WORDS}|rd|rnd|r)?[ .#]*(\d{{1,9}})(?:st|nd|rd|th)?(?: round)?[.:)]?", re.ASCII
)
_SECTION = re.compile(rf"[#* ]*(?:{_ROUND_WORDS}) ?(\d{{1,9}})\b(.*)", re.ASCII)
# A weekday, the time of day, and the ending of “3rd”.
_BESIDE_DATE = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|t?\d\d?:\d\d[\d:.z]*(?: ?[ap]m)?|(?<=\d)(?:st|nd|rd|th)\b"
)
_DATE_FORMATS = (
    "%Y %m %d",
    *(f"{day} {year}" for day in ("%d %m", "%m %d", "%d %b", "%b %d") for year in ("%Y", "%y")),
)


def round_number(cell: str) -> int | None:
    found = _ROUND.fullmatch(mark(cell))
    return int(found[1]) if found else None


def read_round(cell: str) -> int:
    number = round_number(cell)
    if not number:
        raise Refusal(f"{quoted(cell)} is not a round. Number the rounds from 1.")
    if number > limits.ROUNDS:
        raise Refusal(f"round {number} is past the limit of {limits.ROUNDS}.")
    return number


def section(row: list[str], remarks: bool = True) -> dict[str, str] | None:
    """A row that only says “Round 2”, a date, or both. `remarks` allows “Round 2: the final”."""
    filled = [cell for cell in row if cell]
    if not 0 < len(filled) <= 3:
        return None
    if not (found := _SECTION.fullmatch(mark(filled[0]))):
        return {"date": filled[0]} if len(filled) == 1 and is_day(filled[0]) else None
    rest = " ".join([found[2], *filled[1:]]).strip()
    remark = remarks and len(filled) == 1 and not re.search("[,;]", rest)
    return {"round": found[1]} if remark or not rest or is_day(rest) else None


def is_day(cell: str) -> bool:
    return is_date(_day(cell))


def by_date(lines: Sequence[Line]) -> list[Line] | None:
    """Oldest first, unless the order depends on whether 01/02 is in January, or a date cannot be read."""
    # A date is often written once, above or beside its first game.
    dates, above = [], ""
    for _, cells in lines:
        above = cells.get("date") or above
        dates.append(above)
    words = {date: " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", _day(date))) for date in set(dates)}
    orders = set()
    for form in _DATE_FORMATS:
        try:
            days = {date: datetime.strptime(text, form).toordinal() for date, text in words.items()}
        except ValueError:
            continue
        orders.add(tuple(at for _, at in sorted((days[date], at) for at, date in enumerate(dates))))
    return [lines[at] for at in orders.pop()] if len(orders) == 1 else None


def _day(cell: str) -> str:
    return " ".join(_BESIDE_DATE.sub("", mark(cell.replace(",", " "))).split()).strip(" .:()[]-")
