"""The rows of a roster, checked one by one."""

import re
from collections.abc import Sequence

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.columns import label
from core.formats.marks import mark
from core.formats.spreadsheet import is_error, read_name, without_apostrophe
from core.typed import folded, listed, one_line, quoted

_SUMMARIES = frozenset({"total", "totals", "sum", "average", "mean"})
_NOTHING = frozenset({"", "-", "–", "—", "?", "n/a", "na", "none", "null", "unrated", "unr", "nr"})
_THOUSANDS = re.compile(r"^(\d\d?)[,.'\s](\d{3})$")
NUMBER = re.compile(r"[\d.,\s]+(?:e[+-]?\d+)?", re.IGNORECASE)
_MENTION = re.compile(r"<@!?(\d{1,20})>", re.ASCII)
_PROVISIONAL = re.compile(r"(?<=\d) ?(?:[*?]|p\d*)$", re.IGNORECASE)

Typed = tuple[int, dict[str, str]]  # the row's number, and its cells by role


class RosterRow(Struct, frozen=True):
    name: str
    user: str | None = None  # as typed: an ID, a mention or a user name
    rating: int | None = None
    game_name: str | None = None
    team: str | None = None


def check_count(players: int) -> None:
    if players > limits.PLAYERS:
        raise Refusal(f"The roster has {players:,} rows, more than the limit of {limits.PLAYERS:,} players.")


def read_rows(typed: Sequence[Typed], warnings: list[str], form: bool = False) -> tuple[RosterRow, ...]:
    """In a `form`, people answer twice or in their own words, and neither is a fault."""
    check_count(len(typed))
    if not typed:
        raise Refusal("The roster has a header, but no players. Give each a row below it.")
    number, last = typed[-1]
    if len(typed) > 1 and label(last["name"].partition(":")[0]) in _SUMMARIES and not last.get("user"):
        typed = typed[:-1]
        warnings.append(f"Row {number}, {quoted(last['name'])}, is not read as a player.")
    nobody = {number: cells["name"] for number, cells in typed if _is_nobody(cells)}
    if nobody and len(typed) > 1:
        typed = [numbered for numbered in typed if numbered[0] not in nobody] or typed
        warnings.append(f"Not read as players: {listed(dict.fromkeys(map(quoted, nobody.values())))}.")
    if form:
        typed = _without_vague_ratings(_latest(typed, warnings), warnings)
    return _distinct_rows(typed)


def _distinct_rows(typed: Sequence[Typed]) -> tuple[RosterRow, ...]:
    rows = []
    seen: dict[tuple[str, str], int] = {}
    for number, cells in typed:
        try:
            row = _row(**cells)
        except Refusal as refusal:
            raise in_row(number, refusal) from None
        for what, value, prefix in (("name", row.name, ""), ("Discord user", row.user, "@")):
            key = what, folded(_MENTION.sub(r"\1", value or "").removeprefix(prefix))
            if value and (earlier := seen.setdefault(key, number)) != number:
                raise in_row(
                    number, f"the {what} {quoted(value)} is also in row {earlier}. Change or remove one."
                )
        rows.append(row)
    return tuple(rows)


def _is_nobody(cells: dict[str, str]) -> bool:
    alone = not any(text for role, text in cells.items() if role not in ("name", "team"))
    return alone and label(cells["name"]) in ("tbd", "tba", "reserve", "reserves", "waitinglist", "waitlist")


def _latest(typed: Sequence[Typed], warnings: list[str]) -> list[Typed]:
    latest = {
        (folded(cells["name"]), folded(cells.get("user", ""))): (number, cells) for number, cells in typed
    }
    kept = {number for number, _ in latest.values()}
    if again := listed(
        dict.fromkeys(quoted(fields["name"]) for number, fields in typed if number not in kept), most=4
    ):
        warnings.append(f"Only the last answer is read of those who gave several: {again}.")
    return list(latest.values())


def _without_vague_ratings(typed: Sequence[Typed], warnings: list[str]) -> list[Typed]:
    vague = {}
    for number, cells in typed:
        try:
            _rating(cells.get("rating", ""))
        except Refusal:
            vague[number] = f"{quoted(cells['rating'])} in row {number}"
    if vague:
        warnings.append(f"These are not read as ratings: {listed(vague.values(), most=4)}.")
    return [(number, cells | {"rating": ""} if number in vague else cells) for number, cells in typed]


def _row(name: str, user: str = "", rating: str = "", game_name: str = "", team: str = "") -> RosterRow:
    in_game = None if game_name.casefold() in _NOTHING else read_name(game_name)
    side = None
    if not (team.casefold() in _NOTHING or is_error(team)):  # never refused, as only a team league reads it
        side = one_line(without_apostrophe(team[: 2 * limits.NAME_LENGTH]))
    return RosterRow(read_name(name), _user(user), _rating(rating), in_game, side)


def _user(cell: str) -> str | None:
    user = one_line(re.sub(r'^="(.*)"$', r"\1", without_apostrophe(cell[: 2 * limits.NAME_LENGTH])))
    if user.casefold() in _NOTHING:
        return None
    if len(user) > limits.NAME_LENGTH:
        raise Refusal(f"{quoted(user)} is too long for a Discord user. Give an ID, a mention or a user name.")
    if NUMBER.fullmatch(user):
        whole = re.fullmatch(r"[0-9]{17,20}", user)
        # A spreadsheet keeps 15 digits, and fills the rest with zeros.
        rounded = not user[15:].strip("0") if whole else len(user) > 16 or "e" in user.lower()
        if rounded:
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
    digits = mark(_THOUSANDS.sub(r"\1\2", _PROVISIONAL.sub("", cell)))
    if not digits.isdecimal() or int(digits) > limits.RATING:
        raise Refusal(
            f"{quoted(cell)} is not a rating. Give a whole number up to {limits.RATING:,}, or nothing."
        )
    return int(digits) or None
