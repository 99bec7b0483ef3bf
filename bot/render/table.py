"""Figures in columns that fit a phone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import wrap

from bot.render.text import LEFT_TO_RIGHT, code_block, reads_backwards, shorten, shorten_name, width
from core.language import Saying
from core.numbers import QUARTERS

PHONE = 30  # columns of a code block in an embed
_NAME, _LEAST = Saying("Name"), 4
# Latin, Greek and Cyrillic. Anything else comes from a fallback font, whose letters have widths of their own.
_ONE_COLUMN_EACH = re.compile("[ -~¡-¨ª-¬¯-ɏΆ-ώЀ-џҐґḀ-ỿ‘’“”–…]*")
_FIGURE = re.compile(rf"(\(?-?\d*)((?:[.,]\d+|[{QUARTERS}])?\)?)")  # its units, and what follows them

Rows = Sequence[Sequence[str]]


def table(heads: Sequence[str], rows: Rows, names: Sequence[str], rules: Mapping[int, str] = {}) -> str:
    """One line a row, in which the name gets what `name_room` leaves it.

    The name comes second, or last where it could shift the figures. `rules` are labelled lines across
    the table, by the number of rows above each.
    """
    room = name_room(heads, rows)
    steady = all(map(_ONE_COLUMN_EACH.fullmatch, names))
    short = [_NAME(), *told_apart(names, room if steady else room - 1)]  # an emoji is over two columns
    longest = max(map(width, short))
    gap = "  " if room - longest >= len(heads) else " "
    across = PHONE - room + longest + (len(gap) - 1) * len(heads)
    lines = []
    for above, ((rank, *figures), name) in enumerate(zip(_lined_up(heads, rows), short, strict=True)):
        cells = [rank, name.ljust(longest), *figures] if steady else [rank, *figures, name]
        lines.append(_directed(gap.join(cells).rstrip()))
        if above in rules:
            lines.append(f" {rules[above]} ".center(across, "─"))
    return code_block(lines)


def _directed(line: str) -> str:
    """Figures have no direction, so a phone would take the whole line's from an Arabic or Hebrew name."""
    return LEFT_TO_RIGHT + line if reads_backwards(line) else line


def name_room(heads: Sequence[str], rows: Rows) -> int:
    return PHONE - sum(len(head) + 1 for head in _lined_up(heads, rows)[0])


def annotated(heads: Sequence[str], rows: Rows, notes: Sequence[str]) -> list[str]:
    """Figures and then words, of which nothing is left out or cut: both wrap."""
    top, *lined_up = _lined_up(heads, rows)
    lines = _figures(top)
    for cells, note in zip(lined_up, notes, strict=True):
        *full, last = _figures(cells)
        indent = len(last) + 1 if PHONE - len(last) > 12 else len(cells[0]) + 1
        wrapped = wrap(note, PHONE, initial_indent=last + " ", subsequent_indent=" " * indent)
        lines += [*full, *(wrapped or [last])]
    return [_directed(line.rstrip()) for line in lines]


def _figures(cells: Sequence[str]) -> list[str]:
    """One line, or more where the columns are too many."""
    lines = [cells[0]]
    for cell in cells[1:]:
        if len(lines[-1]) + 1 + len(cell) > PHONE:
            lines.append(" " * len(cells[0]))
        lines[-1] += " " + cell
    return lines


def _lined_up(heads: Sequence[str], rows: Rows) -> Rows:
    """The heads and then the rows, padded so that units stand under units."""
    return list(zip(*(_column(*cells) for cells in zip(heads, *rows, strict=True)), strict=True))


def _column(head: str, *cells: str) -> list[str]:
    parts = [found.groups() if (found := _FIGURE.fullmatch(cell)) else (cell, "") for cell in cells]
    tail = max((len(rest) for _, rest in parts), default=0)
    padded = [units + rest.ljust(tail) for units, rest in parts]
    size = max(map(len, (head, *padded)))
    return [cell.rjust(size) for cell in (head, *padded)]


def told_apart(names: Sequence[str], columns: int) -> list[str]:
    """Cut the names to that width. Long names that start alike keep their ends, where they tend to differ."""
    columns = max(columns, _LEAST)
    short = [shorten_name(name, columns) for name in names]
    uses = Counter(short)
    return [
        _keeping_the_end(name, columns) if cut != name and uses[cut] > 1 else cut
        for name, cut in zip(names, short, strict=True)
    ]


def _keeping_the_end(name: str, columns: int) -> str:
    end = name[-4:]
    while width(end) > columns // 2:
        end = end[1:]
    return shorten(name, columns - width(end)) + end
