"""How much of a phone's screen the text of a card takes, in lines."""

from collections.abc import Iterable
from math import ceil

from bot.render.paging import first_group, grouped
from bot.render.text import width

SCREEN = 30  # beside a title, a footer and a row of buttons
_LINE = 36  # letters, allowing for the words that wrap early


def height(text: str) -> int:
    return sum(ceil(width(line) / _LINE) or 1 for line in text.split("\n"))


def screenfuls(pieces: Iterable[str], lines: int = SCREEN) -> list[list[str]]:
    """Pieces in groups of at most that height, never splitting one."""
    return grouped(filter(None, pieces), lines, height)


def at_most(pieces: Iterable[str], lines: int) -> str:
    """As many as fit, and a count of the rest."""
    return first_group(screenfuls(pieces, lines))
