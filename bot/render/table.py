"""Figures in columns that fit a phone. The name comes last, so no script or emoji can shift them."""

from collections.abc import Sequence
from textwrap import wrap

from bot.render.text import code_block, shorten, width

PHONE = 30  # columns of a code block in an embed
LEAST_FOR_A_NAME = 8


def table(heads: Sequence[str], rows: Sequence[Sequence[str]], names: Sequence[str]) -> str:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    room = PHONE - sum(widths) - len(widths)
    short = [shorten(name, max(room, 2)) for name in names]
    readable = short == list(names) or (room >= LEAST_FOR_A_NAME and len(set(short)) == len(set(names)))
    if readable and room >= len("Name"):
        lines = zip([heads, *rows], ["Name", *short], strict=True)
        return code_block(f"{_figures(cells, widths)[0]} {name}" for cells, name in lines)
    indent = " " * (widths[0] + 1)
    stacked = _figures(heads, widths)
    for cells, name in zip(rows, names, strict=True):
        stacked += [*_figures(cells, widths), indent + _keeping_the_end(name, PHONE - len(indent))]
    return code_block(stacked)


def annotated(heads: Sequence[str], rows: Sequence[Sequence[str]], notes: Sequence[str]) -> list[str]:
    """Like `table`, but the last column is never cut: it wraps."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    lines = _figures(heads, widths)
    for cells, note in zip(rows, notes, strict=True):
        *full, last = _figures(cells, widths)
        indent = len(last) + 1 if PHONE - len(last) > 12 else widths[0] + 1
        wrapped = wrap(note, PHONE, initial_indent=last + " ", subsequent_indent=" " * indent)
        lines += [*full, *(wrapped or [last])]
    return lines


def _figures(cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    """One line, or more where the columns are too many."""
    lines = [cells[0].rjust(widths[0])]
    for cell, size in zip(cells[1:], widths[1:], strict=True):
        if len(lines[-1]) + 1 + size > PHONE:
            lines.append(" " * widths[0])
        lines[-1] += " " + cell.rjust(size)
    return lines


def _keeping_the_end(name: str, columns: int) -> str:
    """Long names that look alike tend to differ at the end."""
    return name if width(name) <= columns else shorten(name, columns - width(name[-5:])) + name[-5:]
