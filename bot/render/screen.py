"""How much of a phone's screen the text of a card takes, in lines."""

from collections.abc import Iterable

from bot.render.text import width

SCREEN = 30  # beside a title, a footer and a row of buttons
_LINE = 36  # letters, allowing for the words that wrap early


def height(text: str) -> int:
    return sum(-(-width(line) // _LINE) or 1 for line in text.split("\n"))


def screenfuls(pieces: Iterable[str], lines: int = SCREEN) -> list[list[str]]:
    """Pieces in groups of at most that height, never splitting one."""
    groups: list[list[str]] = [[]]
    used = 0
    for piece in filter(None, pieces):
        if groups[-1] and used + height(piece) > lines:
            groups.append([])
            used = 0
        groups[-1].append(piece)
        used += height(piece)
    return groups


def at_most(pieces: Iterable[str], lines: int) -> str:
    """As many as fit, and a count of the rest."""
    first, *rest = screenfuls(pieces, lines)
    return "\n".join([*first, *[f"…and {sum(map(len, rest))} more"] * bool(rest)])
