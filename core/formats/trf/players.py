"""The player lines, 001. They are sliced by column, since any field may be blank."""

import re
from collections.abc import Container

from msgspec import Struct

from core import limits
from core.formats.trf.records import Record, Records
from core.tournament import Player

_ROUNDS_START = 91
_ROUND_WIDTH = 10
_FIELDS = re.compile(r"001 ([ \d]{4}) .{5}(.{33}) ([ \d]{4}) .{26}([ \d.,-]{5})[ \d]{7}", re.ASCII)
_ROUNDS = re.compile(r"(?:(?:    |   \d|  \d\d| \d{3}|\d{4}) [wb -] [10=wdlufhz+?* -]  )*", re.ASCII)


class Entry(Struct, frozen=True):
    """One player's line. The last three fields have an item for each round on it."""

    record: Record
    player: Player
    total: str  # the points column
    opponents: list[int | None]  # 0 for 0000, None for blanks
    colours: str
    results: str


def read_entries(records: Records) -> dict[int, Entry]:
    """The entries are keyed by start number, in order."""
    lines = records.all("001")
    if len(lines) > limits.PLAYERS:
        raise lines[limits.PLAYERS].too_many("players", limits.PLAYERS)
    entries: dict[int, Entry] = {}
    for record in lines:
        entry = _read_entry(record)
        number = entry.player.number
        if number in entries:
            raise record.refusal(
                f"start number {number} is also on line {entries[number].record.line}. "
                "Give each player their own."
            )
        entries[number] = entry
    return dict(sorted(entries.items()))


def start_numbers(record: Record, text: str, entries: Container[int], side: str = "player") -> list[int]:
    numbers = []
    for word in dict.fromkeys(text.split()):
        if not (word.isdecimal() and len(word) <= 4 and int(word) in entries):
            raise record.refusal(f"no {side} has the start number “{word[:20]}”. Correct or remove it.")
        numbers.append(int(word))
    return numbers


def _read_entry(record: Record) -> Entry:
    line = record.text if record.text.isascii() else _realigned(record.text)
    fields = _FIELDS.match(line.ljust(_ROUNDS_START))
    number, name, rating, total = map(str.strip, fields.groups()) if fields else ("",) * 4
    if not number.isdigit() or not int(number) or " " in rating:
        raise record.refusal(
            "this player line is out of shape. The start number (from 1) belongs in columns 5-8, the name "
            "in 15-47, the rating in 49-52, the points in 81-84 and the rank in 86-89."
        )
    player = Player(int(number), name or f"Player {int(number)}", int(rating or 0) or None)

    rounds = line[_ROUNDS_START:].lower()
    rounds += " " * (-len(rounds) % _ROUND_WIDTH)
    if len(rounds) > limits.ROUNDS * _ROUND_WIDTH:
        raise record.too_many("rounds", limits.ROUNDS)
    starts = range(0, len(rounds), _ROUND_WIDTH)
    if not _ROUNDS.fullmatch(rounds):
        start = next(at for at in starts if not _ROUNDS.fullmatch(rounds, at, at + _ROUND_WIDTH))
        column = _ROUNDS_START + start + 1
        raise record.refusal(
            f"round {start // _ROUND_WIDTH + 1} reads “{line[column - 1 :][:_ROUND_WIDTH].strip()}”. Columns "
            f"{column}-{column + 7} take the opponent, the colour and the result, like “0012 w 1”."
        )
    opponents = [None if rounds[at + 3] == " " else int(rounds[at : at + 4]) for at in starts]
    return Entry(record, player, total, opponents, rounds[5::_ROUND_WIDTH], rounds[7::_ROUND_WIDTH])


def _realigned(line: str) -> str:
    """Some programs pad a UTF-8 name to 33 bytes, not characters. The point in the points column tells."""
    raw = line.encode()
    if line[82:83] == "." or raw[82:83] != b".":
        return line
    head = raw[:47].decode(errors="ignore")
    return head.ljust(47) + raw[47:].decode(errors="replace")
