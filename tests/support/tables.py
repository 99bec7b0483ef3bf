"""Reading the standings' code block."""

import re
from fractions import Fraction

from tests.support.reading import text


def block(shown):
    return text(shown).split("```")[1].strip("\n").split("\n")


def table(shown):
    """The standings' code block as {name: {column: value}}, top row first."""
    joined = (re.sub(r"(Got|Last) (?=to|\d)", r"\1_", line) for line in block(shown))  # cells of two words
    top, *lines = (line.lstrip("\u200e") for line in joined if not line.startswith("─"))
    heads = [head for head in top.split() if head != "Name"]
    read = _name_last if top.endswith(" Name") else _name_second
    rows = (read(line, len(heads)) for line in lines)
    return {name: dict(zip(heads, map(_figure, cells), strict=True)) for name, cells in rows}


def rules(shown):
    """The lines across it, as {label: how many rows are above}."""
    lines = block(shown)[1:]
    found = [(line.strip("─ "), place) for place, line in enumerate(lines) if line.startswith("─")]
    return {label: place - earlier for earlier, (label, place) in enumerate(found)}


def _name_last(line, count):
    *cells, name = line.split(maxsplit=count)
    return name, cells


def _name_second(line, count):
    rank, rest = line.split(maxsplit=1)
    name, *cells = rest.rsplit(maxsplit=count - 1)
    return name, [rank, *cells]


def _figure(cell):
    """A record, or how far somebody got, stays text."""
    if cell == "-":
        return None
    if not re.fullmatch(r"-?[\d.]*[¼½¾]?", cell):
        return cell
    for sign, decimals in (("¼", ".25"), ("½", ".5"), ("¾", ".75")):
        cell = cell.replace(sign, decimals)
    return Fraction(cell)
