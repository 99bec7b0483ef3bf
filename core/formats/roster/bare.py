"""A roster without columns to go by."""

import re
from collections.abc import Sequence

from core import limits
from core.formats.cells import GAPS, SPACES, Cells, trimmed
from core.formats.columns import Header
from core.formats.marks import is_mark, read_score
from core.formats.roster.rows import NUMBER, Typed, check_count

_BARE_RATING = re.compile(r"\(?(\d{3,5})\)?", re.ASCII)
_CLEAR_USER = re.compile(r"<@!?\d+>|@\S+|\S+#\d{4}|'?\d{15,}|\d[.,]?\d*e\+?\d+", re.IGNORECASE)
_USER_NAME = re.compile(r"[a-z0-9_.]{2,32}")
_BULLET = re.compile(r"\d{1,4}[.)]|[-*•]")
# Markup, the lines of a bracket, a pairing or a sentence.
_NO_NAME = re.compile(
    r"</\w+>|<(?:!doctype|html)|[─-╿]|--[-+|]|\S vs?\.? \S|(?:\S+ ){6}\S+[.!?]$", re.IGNORECASE
)
_ROLES = ("name", "user", "rating")


def taken_apart(cells: Cells, below: int) -> list[Typed] | None:
    """Rows taken apart from the end, by what each cell looks like."""
    cells = cells.as_words() if cells.separator == GAPS else cells
    rows = [(number, [cell for cell in row if cell]) for number, row in cells.numbered() if number > below]
    check_count(len(rows))
    if any(len(row) > limits.NAME_LENGTH for _, row in rows):
        return None
    by_words = cells.separator == SPACES
    counted_off = all(row[0] == str(place) and len(row) > 1 for place, (_, row) in enumerate(rows, 1))
    typed = []
    for number, row in rows:
        if len(row) > 1 and (counted_off or _BULLET.fullmatch(row[0])):
            del row[0]
        user, rating = _pop_user_and_rating(row, by_words)
        if not _is_one_name(row, cells.separator):
            return None
        name = " ".join(row) if by_words else ", ".join(row)
        typed.append((number, {"name": name, "user": user, "rating": rating}))
    names = [fields["name"] for _, fields in typed]
    return None if 2 * sum(bool(_NO_NAME.search(name)) for name in names) >= max(1, len(names)) else typed


def _pop_user_and_rating(row: list[str], by_words: bool) -> tuple[str, str]:
    """Takes them off the end of the row, which leaves the name."""
    rating = user = ""
    while len(row) > 1:
        if not rating and (found := _BARE_RATING.fullmatch(row[-1])):
            rating = found[1]
        elif not user and (_CLEAR_USER.fullmatch(row[-1]) or (not by_words and _is_user_name(row[-1]))):
            user = row[-1]
        elif row[-1] != "-":
            break
        row.pop()
    return user, rating


def as_table(cells: Cells, typed: Sequence[Typed]) -> tuple[Header, Cells]:
    """The file's own columns if the names have one, and otherwise a column for each role."""
    cells = cells.as_words() if cells.separator == GAPS else cells
    rows = dict(cells.numbered())
    if cells.separator == SPACES or any(own["name"] not in rows[number] for number, own in typed):
        rows = {number: [own[role] for role in _ROLES] for number, own in typed}
    cells = Cells.of(((number, rows[number]) for number, _ in typed))
    roles = [""] * max((len(trimmed(row)) for row in cells.rows), default=0)
    for number, own in typed:
        for role in _ROLES:
            if own[role] in rows[number] and own[role] and role not in roles:
                roles[rows[number].index(own[role])] = role
    return Header(-1, [""] * len(roles), roles), cells


def _is_user_name(cell: str) -> bool:
    return bool(_USER_NAME.fullmatch(cell)) and not NUMBER.fullmatch(cell)


def _is_one_name(parts: list[str], separator: str) -> bool:
    if sum(map(len, parts)) > 2 * limits.NAME_LENGTH or any(map(read_score, parts)):
        return False
    if separator == SPACES:
        return sum(map(is_mark, parts[1:])) < 2
    # “Nair, Priya”
    return len(parts) == 1 or (separator == "," and len(parts) == 2 and not any(map(NUMBER.fullmatch, parts)))
