"""Reading the standings' code block."""

from fractions import Fraction

from tests.support.reading import text


def block(shown):
    return text(shown).split("```")[1].strip("\n").split("\n")


def table(shown):
    """The standings' code block as {name: {column: value}}, top row first."""
    lines = block(shown)
    if lines[0].endswith(" Name"):
        heads = lines[0].split()[:-1]
        rows = [line.split(maxsplit=len(heads)) for line in lines[1:]]
    else:
        depth = next(place for place, line in enumerate(lines) if line.split()[0][0].isdigit())
        heads = " ".join(lines[:depth]).split()
        groups = [lines[start : start + depth + 1] for start in range(depth, len(lines), depth + 1)]
        rows = [[*" ".join(group[:-1]).split(), group[-1].strip()] for group in groups]
    return {row[-1]: dict(zip(heads, map(_figure, row[:-1]), strict=True)) for row in rows}


def _figure(cell):
    return None if cell == "-" else Fraction(cell.strip("~%"))
