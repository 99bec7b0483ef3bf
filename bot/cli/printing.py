"""Lines for a terminal."""

import re
import sys
from collections.abc import Iterable, Sequence

import click

# Control characters, and those that break a line or turn its direction.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return _UNPRINTABLE.sub("?", text)


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Numbers to the right, and names last, where their width cannot move anything."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        click.echo(f"warning: {printable(warning)}", err=True)


def echo(lines: Iterable[str]) -> None:
    # A name that the terminal's encoding lacks is not worth failing for.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo("\n".join(map(printable, lines)).encode(encoding, "replace").decode(encoding))
