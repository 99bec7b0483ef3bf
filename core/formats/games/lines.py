"""A table's rows as lines: cells by their roles."""

import re
from collections.abc import Iterator

from core.formats.cells import count_filled
from core.formats.columns import Header
from core.formats.games.names import SIDES
from core.formats.games.results import GAME_WORDS, result_key
from core.formats.games.roles import KICK_OFF, has_colours, is_turned, kick_offs
from core.formats.games.rounds import Line, round_number, section
from core.formats.games.table import Table, is_total
from core.typed import folded


def lines_of(table: Table, roles: list[str], width: int, winning: str | None) -> Iterator[Line]:
    """A row with more than `width` cells is refused."""
    cells, turned = table.cells, is_turned(table, roles)
    for number, row in zip(cells.numbers[: table.start], cells.rows, strict=False):
        if found := section(row):
            yield number, found
    given = {"colour": "black"} if turned and has_colours(table) else {}
    if any(
        role in SIDES and heading.startswith("opponent")
        for role, heading in zip(roles, table.labels, strict=True)
    ):
        given["own_view"] = "yes"  # so a game may be there twice
    words, titles, timed = _side_words(table, turned), _titles(table), kick_offs(table, roles)
    headings = {folded(table.headings[roles.index(side)]): side for side in SIDES if table.header}
    for number, row in Header(table.start - 1, table.header, roles[:width]).body(cells):
        if found := section(row):
            yield number, found
        elif number in titles or is_total(row):
            continue
        elif count_filled(row) == 1 or (
            count_filled(row) == 2 and _is_a_note(dict(zip(roles, row, strict=False)))
        ):
            yield number, {"note": ", ".join(filter(None, row))}
        else:
            line = given | dict(zip(roles, row, strict=False))
            for role in ("result", "winner"):
                if words and role in line and line[role] not in map(line.get, SIDES):
                    line[role] = words.get(result_key(line[role]), line[role])
            for role in timed:
                line[role] = KICK_OFF.sub("", line[role])
            if side := winning or _winning_side(line, headings):
                line["winner"] = line[side]
            yield number, line


def _is_a_note(line: dict[str, str]) -> bool:
    return line["first"].endswith(":") or round_number(line.get("round") or "1") is None


def _winning_side(line: dict[str, str], headings: dict[str, str]) -> str | None:
    """Where the winner is given as “Player 2”, or only the loser is."""
    if not (named := line.get("winner") or line.get("loser")):
        return None
    sides = {folded(line[side]): side for side in SIDES}
    if line.get("winner"):
        return None if folded(named) in sides else headings.get(folded(named))
    if side := (headings | sides).get(folded(named)):
        return "second" if side == "first" else "first"
    line["winner"] = named  # “draw”, or a name to be refused
    return None


def _side_words(table: Table, turned: bool) -> dict[str, str]:
    """“Home win” and “H” go by the headings, whichever side is first."""
    words = {}
    if any(heading.startswith(("home", "host")) for heading in table.labels):
        words = {"h": "home won", "home": "home won", "a": "away won", "away": "away won"}
    if not turned:
        return words
    opposite = {
        result_key(text): GAME_WORDS[other, own][0]
        for (own, other), texts in GAME_WORDS.items()
        for text in texts
        if text.startswith(("first", "second", "white", "black", "home", "away"))
    }
    return opposite | {word: opposite[result_key(text)] for word, text in words.items()}


def _titles(table: Table) -> set[int]:
    """The rows of plain words just above a repeated header, as where each sheet has its title."""
    titles: set[int] = set()
    above: list[int] = []
    for number, row in table.cells.numbered(table.start):
        if count_filled(row) == 1 and not re.search(r"[;|\t]|\d ?[-:] ?\d\b", max(row)):
            above.append(number)
        elif above and not section(row):
            if table.is_header(row):
                titles.update(above)
            above = []
    return titles
