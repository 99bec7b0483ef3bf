"""A table's header and its columns: finding them, and choosing what each is for."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.formats.cells import Cells, in_row, padded, trimmed
from core.typed import folded, listed, quoted

GAME_ROLES = {
    "round": "Round",
    "date": "Date",
    "first": "First side",
    "second": "Second side",
    "result": "Result",
    "score": "Score, like 2-1",
    "first_score": "First side's score",
    "second_score": "Second side's score",
    "winner": "Winner",
    "loser": "Loser",
    "colour": "First side's colour",
}
ROSTER_ROLES = {
    "name": "Name",
    "user": "Discord user",
    "rating": "Rating",
    "game_name": "In-game name",
    "team": "Team",
}
ROLES = GAME_ROLES | ROSTER_ROLES
UNUSED = "none"

Choice = Mapping[str, str]  # from a column's heading, letter or number to its role, or to UNUSED


class Column(Struct, frozen=True):
    heading: str  # empty if it has none
    example: str  # its first filled cell
    role: str = ""  # empty if it is not read. A reader may have roles besides those that can be chosen


_ROWS_ABOVE = 30


class Header(Struct, frozen=True):
    at: int  # its index among the rows
    labels: list[str]
    roles: list[str]  # for each column; empty where it is of no use

    @property
    def known_roles(self) -> set[str]:
        return set(self.roles) - {""}

    def body(self, cells: Cells) -> Iterator[tuple[int, list[str]]]:
        """The rows below, as wide as the header, which may be repeated among them."""
        width, labels = len(self.roles), trimmed(self.labels)
        for number, row in cells.numbered(self.at + 1):
            if any(row[width:]):
                raise in_row(
                    number,
                    f"it has more cells than the table has columns, up to {quoted(trimmed(row)[-1])}. "
                    "Give that column a heading, or put quotation marks around a cell with a comma in it.",
                )
            if not labels or row[: len(labels)] != labels:
                yield number, padded(row, width)


def letter(index: int) -> str:
    """The letter under which a spreadsheet shows the column, counting from 0."""
    before, last = divmod(index, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def parse_choice(text: str) -> dict[str, str]:
    """Read “first=Away, second=C”, or the roles of all columns in order: “round, first, -, second”."""
    choice = {}
    for index, item in enumerate(re.split("[,;]", text)):
        role, named, column = (part.strip() for part in item.partition("="))
        if _role(role) is None and _role(column):
            role, column = column, role
        if (meant := _role(role)) is None or (named and not column):
            raise Refusal(
                f"{quoted(item.strip())} does not say what a column is for. Write it like first=Home, "
                f"with a heading, a letter or a number, and one of {listed([*ROLES, UNUSED], 'or', most=20)}."
            )
        choice[column if named else f"#{index + 1}"] = meant
    return choice


def _role(text: str) -> str | None:
    word = re.sub(r"[\s-]+", "_", folded(text)).replace("color", "colour")
    if word in ("", "_", UNUSED):
        return UNUSED
    return word if word in ROLES else None


def by_index(choice: Choice, headings: list[str]) -> dict[int, str]:
    """The chosen roles, with "" for unused. A heading goes before a letter or a number; #3 is a number."""
    found = {}
    for column, role in choice.items():
        places = [
            at
            for at, heading in enumerate(headings)
            if folded(heading) == folded(column) and column[0] != "#"
        ]
        places = places or [
            at for at in range(len(headings)) if column.upper().removeprefix("#") in (letter(at), str(at + 1))
        ]
        if len(places) != 1:
            known = listed(
                (f"{letter(at)} {quoted(heading)}" for at, heading in enumerate(headings)), most=12
            )
            raise Refusal(
                f"There is {'more than one' if places else 'no'} column {quoted(column)}. They are {known}."
            )
        found[places[0]] = "" if role == UNUSED else role
    return found


def title(index: int, column: Column) -> str:
    return quoted(column.heading) if column.heading else f"column {letter(index)}"


def described(columns: Sequence[Column]) -> list[str]:
    """The columns that are read, written as `parse_choice` would take them."""
    return [f"{column.role}={letter(at)}" for at, column in enumerate(columns) if column.role in ROLES]


def label(cell: str) -> str:
    """Keep only the letters and digits, without a remark in brackets."""
    return re.sub(r"\(\D{2,}\)|[\W_]", "", cell[: limits.NAME_LENGTH].casefold())


def headers(cells: Cells, patterns: Mapping[str, str]) -> list[Header]:
    """The top rows as headers, the one with the most known headings first."""
    known = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in patterns.items()))
    found = []
    for at, row in enumerate(cells.rows[:_ROWS_ABOVE]):
        matches = (known.fullmatch(label(cell)) for cell in row[: limits.TABLE_COLUMNS])
        found.append(Header(at, row, [(match and match.lastgroup) or "" for match in matches]))
    return sorted(found, key=lambda header: -len(header.known_roles))
