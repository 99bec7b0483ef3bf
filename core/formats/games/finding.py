"""Where in a file the table of games is: under a header that we know, by its shape, or at a guess."""

import re
from statistics import median_low

from core.formats.cells import SPACES, Cells, cell_at, count_filled, padded, trimmed
from core.formats.columns import Choice, Header, headers, label
from core.formats.games.names import SIDES
from core.formats.games.roles import FATES, HEADINGS, RESULTS, with_sides
from core.formats.games.rounds import is_day, section
from core.formats.games.table import SAMPLE, Table, kind_of_cells
from core.typed import folded

_VERSUS = re.compile(r" (?:vs?\.?|[-–]) ", re.IGNORECASE)
# Without a header. A letter for each column: it holds numbers, text or results, or b for only 0 and 1.
_SHAPES = {
    "[nb]tt[rb]": "round first second result",
    "[nb]t[rb]t": "round first result second",
    "ttr[nb]": "first second result round",
    "trt[nb]": "first result second round",
    "[nb][nb]ttr": "round board first second result",
    "[nb][nb]trt": "round board first result second",
    "[nb]tt[nb][nb]": "round first second first_score second_score",
    "[nb]t[nb][nb]t": "round first first_score second_score second",
    "rttr": "date first second result",
    "rtrt": "date first result second",
    "ttr": "first second result",
    "trt": "first result second",
}


def headed(cells: Cells) -> Table | None:
    if table := _headed(cells):
        return table
    return _headed(apart) if (apart := _sides_apart(cells)) else None


def _sides_apart(cells: Cells) -> Cells | None:
    """With two columns in place of one that has “Reds v Blues”."""
    if cells.separator == SPACES:
        return None
    for header in headers(cells, {"pair": "match|fixture|game|pairing"}):
        if "pair" in header.roles:
            at = header.roles.index("pair")
            rows = [_split_cell(row, at) for row in cells.rows]
            if 2 * sum(bool(cell_at(row, at + 1)) for row in rows) > len(rows) - header.at - 1:
                rows[header.at][at : at + 2] = ["First", "Second"]
                return Cells.of(zip(cells.numbers, rows, strict=True), cells.separator)
    return None


def _split_cell(row: list[str], at: int) -> list[str]:
    if at >= len(row):
        return row
    return [*row[:at], *padded(_VERSUS.split(row[at], 1), 2), *row[at + 1 :]]


def _headed(cells: Cells) -> Table | None:
    for header in headers(cells, HEADINGS):
        roles = _guess(header)
        if _heads_games(cells, header, roles):
            return Table(cells, header.at + 1, header.labels, roles)
    return None


def _heads_games(cells: Cells, header: Header, roles: list[str]) -> bool:
    found = set(roles)
    sides = found & set(SIDES)
    if len(sides) < 2:
        enough = {"round", "result"} if sides else set(FATES)
        return enough <= found and cells.separator != SPACES
    if header.labels[roles.index("first")].casefold().split()[:2] == ["first", "name"]:
        return False
    if found & {"round", "date", "full_time", *RESULTS}:
        return True
    return any(map(section, cells.rows[: header.at + 2]))


def shaped(cells: Cells) -> Table | None:
    """A table without a header that we know is told by what its columns hold."""
    top = cells.rows[:SAMPLE]
    sample = [(at, row) for at, row in enumerate(top) if count_filled(row) > 2 and not section(row)]
    if not sample or any(len(row) > SAMPLE for _, row in sample):
        return None
    width = max(len(trimmed(row)) for _, row in sample)
    columns = [[row[column] for _, row in sample if cell_at(row, column)] for column in range(width)]
    used = [column for column in range(width) if 4 * len(columns[column]) > len(sample)]
    if len(used) == 3:  # most results may be still to come
        used = [column for column in range(width) if columns[column]]
    kinds = "".join(kind_of_cells(columns[column]) for column in used)
    shape = next((roles for pattern, roles in _SHAPES.items() if re.fullmatch(pattern, kinds)), None)
    has_results = any(re.search(r"[\d½]-[\d½]", cell) for column in used[1:] for cell in columns[column])
    if not shape or (len(used) == 3 and not (has_results or any(map(section, top)))):
        return None
    if "date" in shape and not all(map(is_day, columns[used[0]][1:] or columns[used[0]])):
        return None
    by_column = dict(zip(used, shape.replace("board", "").split(" "), strict=True))
    roles = [by_column.get(column, "") for column in range(used[-1] + 1)]
    start = sample[0][0]
    filled = [cell for cell in top[start] if cell]
    guess = f"The columns are read as: {shape.replace(' ', ', ').replace('_', ' ')}."
    # Over a column of names any heading will do, even X or 2, which could be a result.
    telling = [cell_at(top[start], column) for column, kind in zip(used, kinds, strict=True) if kind != "t"]
    drawn = ("result", "D") in zip(roles, top[start], strict=False)
    if len(filled) == len(used) and _is_text(telling) and not drawn:
        return Table(cells, start + 1, top[start], roles, guess)
    start = next(at for at, row in enumerate(top) if at == start or section(row))
    return Table(cells, start, [], roles, guess if len(used) > 4 else "")


def known(cells: Cells) -> Table | None:
    return None if cells.separator == SPACES else headed(cells) or shaped(cells)


def likeliest(cells: Cells, choice: Choice) -> Table | None:
    """A guess at any table. Its header has a chosen heading, or is a full row of words found nowhere else."""
    if not cells.rows:
        return None
    top = cells.rows[:SAMPLE]
    sizes = [0 if section(row) else count_filled(row) for row in top]
    usual = median_low([size for size in sizes if size > 1] or [max(sizes)])
    full = next(at for at, size in enumerate(sizes) if size >= usual)
    named = {folded(column) for column in choice if not re.fullmatch(r"#?\d+|[A-Za-z]{1,2}", column)}

    def chosen_in(header: Header) -> int:
        return len(named.intersection(map(folded, header.labels[:SAMPLE])))

    found = sorted(headers(cells, HEADINGS), key=chosen_in, reverse=True)
    best = found[0]
    if chosen_in(best) or (len(best.known_roles) > 1 and _is_text(best.labels)):
        return Table(cells, best.at + 1, best.labels, _guess(best))
    below = {cell for row in top[full + 1 :] if row != top[full] for cell in row if cell}
    if _is_text(top[full]) and below.isdisjoint(top[full]):
        header = next((header for header in found if header.at == full), Header(full, top[full], []))
        doubt = f"Row {cells.numbers[full]} is read as the header."
        return Table(cells, full + 1, top[full], _guess(header), doubt)
    start = next(at for at, row in enumerate(top) if at == full or sizes[at] > 1 or section(row))
    return Table(cells, start, [], [])


def _guess(header: Header) -> list[str]:
    return with_sides(header.roles, [label(cell) for cell in header.labels[: len(header.roles)]])


def _is_text(row: list[str]) -> bool:
    return all(kind_of_cells([cell]) == "t" or cell in ("#", "R", "D") for cell in row[:SAMPLE] if cell)
