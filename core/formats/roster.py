"""A roster: names, each perhaps with a Discord user and a rating."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.formats.cells import GAPS, SPACES, Cells, in_row
from core.formats.headers import Header, headers, label, trimmed
from core.formats.marks import is_mark, mark, read_score
from core.formats.spreadsheet import read_name, without_apostrophe
from core.typed import folded, listed, one_line, quoted

_HEADINGS = {
    "name": "(?:full|player|team|display|participant)?names?|players?|participants?|entrants?|spieler|nom",
    "team": "teams?",
    "given": "(?:first|given)name|forename",
    "family": "(?:last|family)name|surname",
    "user": "discord(?:user)?(?:id|name|tag|handle|account)?|user(?:id|name)?|mention|handle",
    "rating": "(?:fide|player)?(?:rating|elo)|rtg|rtng|mmr|dwz",
    "place": "no|nr|number|seed|rank",
}
_SUMMARIES = frozenset({"total", "totals", "sum", "average", "mean"})
_NOTHING = frozenset({"", "-", "–", "—", "?", "n/a", "na", "none", "null", "unrated", "unr", "nr"})
_THOUSANDS = re.compile(r"^(\d\d?)[,.'\s](\d{3})$")
_BARE_RATING = re.compile(r"\(?(\d{3,5})\)?", re.ASCII)
_NUMBER = re.compile(r"[\d.,\s]+(?:e[+-]?\d+)?", re.IGNORECASE)
_MENTION = re.compile(r"<@!?(\d{1,20})>", re.ASCII)
_CLEAR_USER = re.compile(r"<@!?\d+>|@\S+|\S+#\d{4}|'?\d{15,}|\d[.,]?\d*e\+?\d+", re.IGNORECASE)
_USER_NAME = re.compile(r"[a-z0-9_.]{2,32}")
_BULLET = re.compile(r"\d{1,4}[.)]|[-*•]")


class RosterRow(Struct, frozen=True):
    name: str
    user: str | None = None  # as typed: an ID, a mention or a user name
    rating: int | None = None


class Roster(Struct, frozen=True):
    rows: tuple[RosterRow, ...]
    warnings: tuple[str, ...] = ()


Typed = tuple[int, str, str, str]  # the row's number, then its name, user and rating


def read_roster(tables: Sequence[Cells]) -> Roster | None:
    """One under a header."""
    found = [(it, cells) for cells in tables for it in headers(cells, _HEADINGS) if _is_header(it, cells)]
    if not found:
        return None
    header, cells = max(found, key=lambda it: (it[1].separator != SPACES, len(set(it[0].roles) - {""})))
    if len(trimmed(header.labels)) == 1 or cells.separator == SPACES:
        return _bare(tables, cells.numbers[header.at])
    roles = header.roles
    for role in ("name", "rating"):
        if roles.count(role) > 1:
            both = listed(quoted(it) for it, own in zip(header.labels, roles, strict=False) if own == role)
            raise in_row(cells.numbers[header.at], f"{both} could each be the {role}. Keep one of them.")
    naming = next(it for it in (["name"], ["given", "family"], ["team"]) if set(it) <= set(roles))
    used = {role: roles.index(role) for role in (*naming, "user", "rating") if role in roles}
    typed = []
    for number, row in header.body(cells):
        own = {role: row[column] for role, column in used.items()}
        name = " ".join(own[role] for role in naming).strip()
        if name or own.get("user") or own.get("rating"):
            typed.append((number, name, own.get("user", ""), own.get("rating", "")))
    unused = [
        quoted(it) for column, it in enumerate(header.labels) if label(it) and column not in used.values()
    ]
    return _roster(typed, [f"These columns are not read: {listed(unused)}."] if unused else [])


def read_bare_roster(tables: Sequence[Cells]) -> Roster | None:
    """Nearly any text could be one, so it takes two rows, and says how it read them."""
    for cells in tables:
        for header in headers(cells, _HEADINGS):
            if {"user", "rating"} & set(header.roles) and all(header.roles):
                raise in_row(cells.numbers[header.at], "a roster needs a column headed Name.")
    roster = _bare(tables, 0) if len(tables[0].rows) > 1 else None
    if not roster:
        return None
    first = quoted(roster.rows[0].name)
    doubt = f"There is no header, so every row is read as a player, from {first} on. Check the names."
    return Roster(roster.rows, (doubt, *roster.warnings))


def _is_header(header: Header, cells: Cells) -> bool:
    roles = set(header.roles)
    if cells.separator == SPACES and "" in roles:  # “Player One” is a name
        return False
    return "name" in roles or "team" in roles or {"given", "family"} <= roles


def _bare(tables: Sequence[Cells], below: int) -> Roster | None:
    """Rows taken apart from the end, by what each cell looks like."""
    cells = next((it for it in tables if it.separator not in (SPACES, GAPS)), tables[-1])
    rows = [(number, [it for it in row if it]) for number, row in cells.numbered() if number > below]
    _check_count(len(rows))
    if any(len(row) > limits.NAME_LENGTH for _, row in rows):
        return None
    by_words = cells.separator == SPACES
    counted_off = all(row[0] == str(place) and row[1:] for place, (_, row) in enumerate(rows, 1))
    typed = []
    for number, row in rows:
        if len(row) > 1 and (counted_off or _BULLET.fullmatch(row[0])):
            del row[0]
        rating = user = ""
        while len(row) > 1:
            if not rating and (found := _BARE_RATING.fullmatch(row[-1])):
                rating = found[1]
            elif not user and (_CLEAR_USER.fullmatch(row[-1]) or (not by_words and _is_user_name(row[-1]))):
                user = row[-1]
            elif row[-1] != "-":
                break
            row.pop()
        if not _is_one_name(row, cells.separator):
            return None
        typed.append((number, (" " if by_words else ", ").join(row), user, rating))
    return _roster(typed, [])


def _is_user_name(cell: str) -> bool:
    return bool(_USER_NAME.fullmatch(cell)) and not _NUMBER.fullmatch(cell)


def _is_one_name(parts: list[str], separator: str) -> bool:
    if sum(map(len, parts)) > 2 * limits.NAME_LENGTH or any(map(read_score, parts)):
        return False
    if separator == SPACES:
        return sum(map(is_mark, parts[1:])) < 2
    # “Nair, Priya”
    return len(parts) == 1 or (
        separator == "," and len(parts) == 2 and not any(map(_NUMBER.fullmatch, parts))
    )


def _check_count(players: int) -> None:
    if players > limits.PLAYERS:
        raise Refusal(f"The roster has {players:,} rows, more than the limit of {limits.PLAYERS:,} players.")


def _roster(typed: Sequence[Typed], warnings: Iterable[str]) -> Roster:
    _check_count(len(typed))
    if not typed:
        raise Refusal("The roster has a header, but no players. Give each a row below it.")
    if len(typed) > 1 and label(typed[-1][1]) in _SUMMARIES and not typed[-1][2]:
        *typed, (number, name, _, _) = typed
        warnings = (*warnings, f"Row {number}, {quoted(name)}, is not read as a player.")
    rows = []
    seen: dict[tuple[str, str], int] = {}
    for number, name, user, rating in typed:
        try:
            row = RosterRow(read_name(name), _user(user), _rating(rating))
        except Refusal as refusal:
            raise in_row(number, refusal) from None
        for what, value in (("name", row.name), ("Discord user", row.user)):
            key = what, folded(_MENTION.sub(r"\1", value or "").removeprefix("@" * (what != "name")))
            if value and (earlier := seen.setdefault(key, number)) != number:
                raise in_row(
                    number, f"the {what} {quoted(value)} is also in row {earlier}. Change or remove one."
                )
        rows.append(row)
    return Roster(tuple(rows), tuple(warnings))


def _user(cell: str) -> str | None:
    user = one_line(re.sub(r'^="(.*)"$', r"\1", without_apostrophe(cell[: 2 * limits.NAME_LENGTH])))
    if user.casefold() in _NOTHING:
        return None
    if len(user) > limits.NAME_LENGTH:
        raise Refusal(f"{quoted(user)} is too long for a Discord user. Give an ID, a mention or a user name.")
    if _NUMBER.fullmatch(user):
        whole = re.fullmatch(r"[0-9]{17,20}", user)
        # A spreadsheet keeps 15 digits, and fills the rest with zeros.
        if (whole and not user[15:].strip("0")) or (not whole and (len(user) > 16 or "e" in user.lower())):
            raise Refusal(
                f"the Discord ID {quoted(user)} looks rounded by a spreadsheet. Format the column as text "
                "and paste the ID again, or write it as a mention, like <@123…>."
            )
        if not whole:
            raise Refusal(
                f"{quoted(user)} is not a Discord ID, which has 17 to 20 digits. "
                "If it is a user name, put @ before it."
            )
    return user


def _rating(cell: str) -> int | None:
    if cell.casefold() in _NOTHING:
        return None
    digits = mark(_THOUSANDS.sub(r"\1\2", cell))
    if not digits.isdecimal() or int(digits) > limits.RATING:
        raise Refusal(
            f"{quoted(cell)} is not a rating. Give a whole number up to {limits.RATING:,}, or nothing."
        )
    return int(digits) or None
