"""Which rows of a crosstable are players, and where their rounds are."""

import re
from collections.abc import Iterator

from msgspec import Struct

from core import limits
from core.formats.cells import SPACES, Cells, cell_at, in_row, padded
from core.formats.columns import Header, headers, label
from core.formats.grid.columns import TOTAL
from core.formats.grid.values import is_result
from core.formats.marks import DIAGONAL, mark
from core.formats.swiss_table.entries import names_opponent, read_entry
from core.typed import quoted

_HEADINGS = {
    "round": r"(?:r|rd|rnd|round|runde|ronda|ronde)?\d{1,3}(?:r|rd|round|runde|ronda|ronde)?|round",
    "name": r"(?:player)?(?:name|nombre|nome?)|player",
    "start": r"s?no|s?nr|num|number|seed|startno",
    "rank": r"rk|rg|rank|pl|place|pos|pair",
    "rating": r"rtg[in]?|rtng|rating|eloi?",
    "federation": r"fed|land",
    "total": rf"pkte?|{TOTAL.pattern}",
}
_TITLE = re.compile(r"[WA]?[GIFCN]M")
_WORDS = {"rating": re.compile(r"\d{1,4}|unr\.?"), "federation": re.compile("[A-Z]{3}")}
_RATING_BELOW = re.compile(r"[A-Z]: *(\d*)")  # 12345678 / R: 1794P12->1817
_HEADING = re.compile(r"(?:rd|rnd|round) \d+\b|player name|\S+", re.IGNORECASE)
_ONLY_SPACES = (
    "with only spaces between the cells, {} cannot be told from {}. "
    "Give the crosstable as a workbook or CSV, or paste it with its tabs."
)
_ROWS_SEARCHED = 30


class Row(Struct):
    at: int  # where it is in the file
    cells: dict[str, str]  # by role
    rounds: list[str]
    colours: list[str]  # from a second line, if it has one


def player_rows(cells: Cells) -> list[Row]:
    """There are none unless columns headed as rounds name opponents."""
    by_words = cells.separator == SPACES
    top = [_HEADING.findall(" ".join(row)) for row in cells.rows[:_ROWS_SEARCHED]] if by_words else cells.rows
    for header in sorted(headers(Cells(top, []), _HEADINGS), key=lambda header: header.at):
        numbers, roles = _round_numbers(header), _roles(header)
        below = cells.rows[header.at + 1 : header.at + 1 + _ROWS_SEARCHED]
        entries = (cell for row in below for at, cell in enumerate(row) if by_words or at in numbers)
        if not (numbers and "name" in roles):
            continue
        if not any(map(names_opponent, entries)):
            in_two = sum(len(row) >= len(header.labels) + len(numbers) for row in below)
            if by_words and 2 * in_two > len(below) > len(numbers) + 1:  # like “W 3”
                raise in_row(cells.numbers[header.at + 1], _ONLY_SPACES.format("the rounds", "each other"))
            continue
        if _is_a_double_grid(below, [*numbers]):
            return []
        if sorted(numbers.values()) != list(range(1, len(numbers) + 1)):
            raise in_row(cells.numbers[header.at], "a crosstable needs one column for each round, from 1.")
        rounds, body = sorted(numbers, key=numbers.__getitem__), cells.numbered(header.at + 1)
        return list(_rows(_from_words(body, header, roles, min(rounds)) if by_words else body, roles, rounds))
    return []


def _is_a_double_grid(rows: list[list[str]], columns: list[int]) -> bool:
    """There “0 1” is two results, and not a loss to number 1."""
    cells = [[cell_at(row, at) for at in columns] for row in rows[: len(columns)]]
    marked = sum(mark(row[at]) in DIAGONAL for at, row in enumerate(cells))
    games = (cell for row in cells for cell in row if names_opponent(cell))
    return 2 * marked > len(cells) and all(map(is_result, games))


def _round_numbers(header: Header) -> dict[int, int]:
    """The numbers are keyed by column.

    The US federation heads each just Round, which elsewhere is a list of games' column.
    """
    digits = {
        at: re.sub(r"\D", "", label(header.labels[at]))
        for at, role in enumerate(header.roles)
        if role == "round"
    }
    if not all(digits.values()) and "pair" not in map(label, header.labels):
        return {}
    return {at: int(digit or place) for place, (at, digit) in enumerate(digits.items(), 1)}


def _roles(header: Header) -> dict[str, int]:
    """Each one's first column."""
    roles = {role: at for at, role in reversed(list(enumerate(header.roles))) if role}
    if not {"start", "rank"} & roles.keys() and "#" in header.labels:
        roles["start"] = header.labels.index("#")
    return roles


def _rows(body: Iterator[tuple[int, list[str]]], roles: dict[str, int], rounds: list[int]) -> Iterator[Row]:
    width, above, count = max(*roles.values(), *rounds) + 1, None, 0
    for at, cells in body:
        # A US Chess player's second line starts with their state. Without one, its | was taken for a border.
        if roles["name"] and _RATING_BELOW.search(cells[0]):
            cells = ["", *cells]
        cells = padded(cells, width)
        row = Row(
            at,
            {role: cells[column] for role, column in roles.items()},
            [cells[place] for place in rounds],
            [],
        )
        numbered = any(row.cells.get(role, "")[:1].isdigit() for role in ("start", "rank"))
        rating = _RATING_BELOW.search(row.cells["name"])
        colours = [cell.lower() for cell in row.rounds]
        if not numbered and (rating or not row.cells["name"]) and set(colours) <= {"w", "b", ""}:
            if above and not above.colours:
                above.colours = colours
                above.cells.setdefault("rating", rating[1] if rating else "")
        elif (numbered and row.cells["name"]) or any(cell and read_entry(cell) for cell in row.rounds):
            count += 1
            if count > limits.PLAYERS:
                raise in_row(at, f"there are more players than the limit of {limits.PLAYERS:,}.")
            above = row
            yield row


def _from_words(
    body: Iterator[tuple[int, list[str]]], header: Header, roles: dict[str, int], first_round: int
) -> Iterator[tuple[int, list[str]]]:
    """Only spaces part the cells, so the name is what the columns on either side leave."""
    name, after = roles["name"], len(header.roles) - first_round
    for at, words in body:
        if not (words[0][0].isdigit() and len(words) > name + after) and not any(map(names_opponent, words)):
            continue
        left, between = words[name:-after], []
        for column in reversed(range(name + 1, first_round)):
            if not (pattern := _WORDS.get(header.roles[column])):
                raise in_row(at, _ONLY_SPACES.format(quoted(header.labels[column]), "the name"))
            between.append(left.pop() if len(left) > 1 and pattern.fullmatch(left[-1]) else "")
        if len(left) > 1 and _TITLE.fullmatch(left[0]):
            del left[0]
        yield at, [*words[:name], " ".join(left), *reversed(between), *words[-after:]]
