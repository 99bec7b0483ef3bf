"""The team lines: 310, or the older 013."""

import re

from msgspec import Struct

from core import limits
from core.formats.trf.players import Entry, start_numbers
from core.formats.trf.records import Record, Records
from core.tournament import Player

# TRF has no way to give a result to a board without a player, so a line of this name stands there.
EMPTY_BOARD = "(empty board)"
_LINES = {
    "310": re.compile(r"310 (?P<number>[ \d]{3}) (?P<name>.{32}) .{6}(?P<rating>.{6}).{18} (?P<players>.*)"),
    "013": re.compile(r"013 (?P<name>.{32})(?P<players>.*)"),
}
_PLAYERS = re.compile(r"(?: [ \d]{3}\d| {5})*", re.ASCII)


class Team(Struct, frozen=True):
    record: Record
    side: Player
    roster: list[int]  # in board order


def read_rosters(records: Records, entries: dict[int, Entry]) -> dict[int, Team]:
    """The teams are keyed by number, in order."""
    lines = [record for record in records.all("310" if records.last("310") else "013") if record.content]
    if len(lines) > limits.TEAMS:
        raise lines[limits.TEAMS].too_many("teams", limits.TEAMS)
    teams: dict[int, Team] = {}
    listed: dict[int, Record] = {}
    for place, record in enumerate(lines, 1):
        team = _read_team(record, place, entries)
        if (first := teams.setdefault(team.side.number, team)) is not team:
            raise record.refusal(
                f"team number {team.side.number} is also on line {first.record.line}. Give each team its own."
            )
        for player in team.roster:
            if (other := listed.setdefault(player, record)) is not record:
                raise record.refusal(
                    f"player {player} is also in the team on line {other.line}. "
                    "Give them a player line for each team."
                )
    return dict(sorted(teams.items()))


def numbers_in(text: str) -> str:
    """The zeros that stand for nobody are left out."""
    return " ".join(word for word in text.split() if word.strip("0"))


def _read_team(record: Record, place: int, entries: dict[int, Entry]) -> Team:
    # Some programs pad a UTF-8 name to 32 bytes, not characters.
    for encoding in ("utf-8", "latin-1"):
        line = record.text.encode(errors="replace").decode(encoding)
        if not (found := _LINES[record.code].fullmatch(line.ljust(72 if record.code == "310" else 36))):
            continue
        fields = {
            name: text.encode(encoding).decode(errors="ignore") for name, text in found.groupdict().items()
        }
        number, rating = fields.get("number", str(place)).strip(), fields.get("rating", "").strip()
        in_columns = record.code == "013" or _PLAYERS.fullmatch(fields["players"])
        if in_columns and number.isdecimal() and int(number):
            name = fields["name"].strip() or f"Team {int(number)}"
            side = Player(int(number), name, (int(rating) or None) if rating.isdecimal() else None)
            return Team(record, side, start_numbers(record, numbers_in(fields["players"]), entries))
    raise record.refusal(
        "this team line is out of shape. In a 310 line the team's number (from 1) belongs in columns 5-7, "
        "its name in 9-40, and its players in 74-77, 79-82 and so on."
    )
