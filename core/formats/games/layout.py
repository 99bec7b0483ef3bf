"""Which cells of a list of games are the round, the players and the result."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from core.formats.cells import SPACES, Cells, in_row
from core.formats.games.results import find_result, is_bye
from core.formats.games.sentences import Line, first_sentence, round_number, sentences
from core.formats.headers import Header, headers, label, trimmed
from core.formats.marks import is_mark, mark
from core.formats.spreadsheet import is_date
from core.typed import quoted

_ONE, _TWO = "(?:white|home|first|(?:player|team|p)[1a])", "(?:black|away|second|(?:player|team|p)[2b])"
_GOALS = "(?:score|goals|games|wins|result)"
_HEADINGS = {
    "round": "(?:round|rd|rnd|r|week|matchday|runde|ronde|ronda)(?:no|nr|number)?",
    "first": f"{_ONE}(?:player|team)?(?:name)?|name[1a]|weiss|blancs|blancas",
    "second": f"{_TWO}(?:player|team)?(?:name)?|name[2b]|opponent|visitors?|schwarz|noirs|negras",
    "either": "player|team|name",
    "result": "results?|res|outcome|ergebnis|r[eé]sultat|resultado",
    "winner": "winner",
    "score": f"(?:final|match)?{_GOALS}",
    "first_score": f"{_ONE}{_GOALS}|{_GOALS}(?:[1a]|{_ONE})",
    "second_score": f"{_TWO}{_GOALS}|{_GOALS}(?:[2b]|{_TWO})",
    "drawn": "draws|drawngames",
    "first_number": "(?:first|white)number",
    "second_number": "(?:second|black)number",
    "colour": "colou?r",
}
_RESULTS = {"result", "winner", "score", "first_score"}
# Without a header, by whether each column holds numbers, text or results.
_SHAPES = {
    "ntt[rb]": "round first second result",
    "nt[rb]t": "round first result second",
    "ttrn": "first second result round",
    "trtn": "first result second round",
    "n[nb]ttr": "round board first second result",
    "n[nb]trt": "round board first result second",
    "ntt[nb][nb]": "round first second first_score second_score",
    "nt[nb][nb]t": "round first first_score second_score second",
    "ttr": "first second result",
    "trt": "first result second",
}
_SECTION = re.compile(r"[#* ]*(?:round|week|runde) ?(\d{1,9})\b[^,;]*", re.ASCII)
_SAMPLE = 60


class Layout(Struct, frozen=True):
    lines: Iterable[Line]
    colours: bool = False
    warnings: tuple[str, ...] = ()


def headed(cells: Cells) -> Layout | None:
    for header in headers(cells, _HEADINGS):
        roles = _settled(header.roles)
        if not {"first", "second"} <= set(roles) or not {"round", *_RESULTS} & set(roles):
            continue
        if header.labels[roles.index("first")].casefold().split()[:2] == ["first", "name"]:
            continue
        colours = "colour" in roles or label(header.labels[roles.index("first")]).startswith(("w", "bl"))
        if cells.separator == SPACES:
            return Layout(sentences(cells, header.at + 1), colours)
        if twice := next((role for role in roles if role and roles.count(role) > 1), None):
            heading = quoted(header.labels[roles.index(twice)])
            raise in_row(cells.numbers[header.at], f"two columns could be {heading}. Keep one of them.")
        if not _RESULTS & set(roles) and any(not role for role in roles[: len(trimmed(header.labels))]):
            doubts: tuple[str, ...] = (
                "No column is headed Result, so every game is read as still to be played.",
            )
        else:
            doubts = ()
        above = (line for number, row in cells.numbered() if (line := _section(number, row)))
        opening = [line for line in [next(above, None)] if line and line[0] < cells.numbers[header.at]]
        body = Header(header.at, header.labels, roles).body(cells)
        return Layout(chain(opening, _lines(body, roles)), colours, doubts)
    return None


def bare(cells: Cells) -> Layout | None:
    if cells.separator == SPACES:
        start = first_sentence(cells)
        return None if start is None else Layout(sentences(cells, start))
    sample = [(at, row) for at, row in enumerate(cells.rows[:_SAMPLE]) if sum(map(bool, row)) > 2]
    if not sample or any(len(row) > _SAMPLE for _, row in sample):
        return None
    width = max(len(trimmed(row)) for _, row in sample)
    columns = [[row[column] for _, row in sample if any(row[column : column + 1])] for column in range(width)]
    used = [column for column in range(width) if 4 * len(columns[column]) > len(sample)]
    if len(used) == 3:  # most results may be still to come
        used = [column for column in range(width) if columns[column]]
    kinds = "".join(_kind(columns[column]) for column in used)
    kinds = re.sub("^b", "n", re.sub("(?<=[tr]{3})b$", "n", kinds) if kinds[:1] == "t" else kinds)
    shape = next((roles for pattern, roles in _SHAPES.items() if re.fullmatch(pattern, kinds)), None)
    if not shape or ("round" not in shape and not any(_section(0, row) for row in cells.rows[:_SAMPLE])):
        return None
    by_column = dict(zip(used, shape.split(), strict=True))
    roles = [by_column.get(column, "") for column in range(used[-1] + 1)]
    start = next(at for at, row in enumerate(cells.rows) if at == sample[0][0] or _section(0, row))
    top, doubts = cells.rows[start], []
    if sum(map(bool, top)) == len(used) and all(_kind([cell]) == "t" for cell in top if cell):
        start += 1  # a header in words that we do not know
    if len(used) > 4 or top is not cells.rows[min(start, len(cells.rows) - 1)]:
        doubts = [f"The columns are read as: {shape.replace(' ', ', ').replace('_', ' ')}."]
    return Layout(_lines(Header(start - 1, [], roles).body(cells), roles), warnings=tuple(doubts))


def _settled(found: list[str]) -> list[str]:
    """“Player, Opponent”, “Team, Team” and “Score, Score” go by their order."""
    roles = list(found)
    for side in ("first", "second"):
        if side not in roles and "either" in roles:
            roles[roles.index("either")] = side
    if roles.count("score") == 2:
        for side in ("first_score", "second_score"):
            roles[roles.index("score")] = side
    return ["" if role == "either" else role for role in roles]


def _kind(column: list[str]) -> str:
    """By most of its cells: results, numbers, both (only 0 and 1), or text."""

    def kind(cell: str) -> str:
        if mark(cell) in ("0", "1"):
            return "b"
        if round_number(cell) is not None and not is_date(cell):
            return "n"
        return "r" if find_result(cell) or is_date(cell) or is_mark(cell) else "t"

    counts = Counter(kind(cell) for cell in column if not is_bye(cell))
    if 2 * counts["t"] > counts.total() or not counts:
        return "t"
    return max("rn", key=counts.__getitem__) if counts["r"] or counts["n"] else "b"


def _section(number: int, row: list[str]) -> Line | None:
    """A row that only says “Round 2”."""
    filled = [cell for cell in row if cell]
    found = _SECTION.fullmatch(mark(filled[0])) if len(filled) == 1 else None
    return (number, {"round": found[1]}) if found else None


def _lines(rows: Iterable[tuple[int, list[str]]], roles: list[str]) -> Iterator[Line]:
    for number, row in rows:
        if len(row) - row.count("") == 1:
            yield _section(number, row) or (number, {"note": max(row)})
        else:
            yield number, dict(zip(roles, row, strict=False))
