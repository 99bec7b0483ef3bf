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
# Without a header, by whether each column holds numbers, text, results, or both (only 0 and 1).
_SHAPES = {
    "[nb]tt[rb]": "round first second result",
    "[nb]t[rb]t": "round first result second",
    "ttr[nb]": "first second result round",
    "trt[nb]": "first result second round",
    "[nb][nb]ttr": "round board first second result",
    "[nb][nb]trt": "round board first result second",
    "[nb]tt[nb][nb]": "round first second first_score second_score",
    "[nb]t[nb][nb]t": "round first first_score second_score second",
    "ttr": "first second result",
    "trt": "first result second",
}
_SECTION = re.compile(r"[#* ]*(?:round|week|runde) ?(\d{1,9})\b[^,;]*", re.ASCII)
_SAMPLE = 60
_NO_RESULTS = "No column is headed Result, so every game is read as still to be played."


class Layout(Struct, frozen=True):
    lines: Iterable[Line]
    colours: bool = False
    warnings: tuple[str, ...] = ()


def headed(cells: Cells) -> Layout | None:
    for header in headers(cells, _HEADINGS):
        roles = _settled(header.roles)
        plain = {"round", "result"} <= set(roles) and cells.separator != SPACES
        if plain and ("first" in roles) != ("second" in roles):
            raise in_row(
                cells.numbers[header.at],
                "only one column is headed as a player's. Head the two like “Player 1” and “Player 2”.",
            )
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
        doubts = () if _RESULTS & set(roles) else (_NO_RESULTS,)
        opening = filter(None, map(_section, cells.numbers[: header.at], cells.rows))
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
    shape = next((roles for pattern, roles in _SHAPES.items() if re.fullmatch(pattern, kinds)), None)
    if not shape or ("round" not in shape and not any(_section(0, row) for row in cells.rows[:_SAMPLE])):
        return None
    by_column = dict(zip(used, shape.split(), strict=True))
    roles = [by_column.get(column, "") for column in range(used[-1] + 1)]
    start = next(at for at, row in enumerate(cells.rows) if at == sample[0][0] or _section(0, row))
    top = [cell for cell in cells.rows[start] if cell]
    unknown_header = len(top) == len(used) and all(_kind([cell]) == "t" for cell in top)
    guess = f"The columns are read as: {shape.replace(' ', ', ').replace('_', ' ')}."
    body = Header(start - 1 + unknown_header, [], roles).body(cells)
    return Layout(_lines(body, roles), warnings=(guess,) * (unknown_header or len(used) > 4))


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
