"""Long lists as pages, screenfuls or several messages, never splitting a line."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import Generic, TypeVar

from bot.render.message import Button, Message, Row
from bot.render.text import length_of, width
from core.language import say

T = TypeVar("T")


class Page(Generic[T]):
    """A page past either end is the nearest one, since a list can shrink under an old button."""

    def __init__(self, items: Sequence[T], number: int, size: int) -> None:
        self.count = max(1, ceil(len(items) / size))
        self.number = min(max(number, 0), self.count - 1)
        self.start = self.number * size
        self.items = items[self.start : self.start + size]

    @property
    def label(self) -> str:
        return (
            say("Page {number} of {pages}", number=self.number + 1, pages=self.count)
            if self.count > 1
            else ""
        )

    def buttons(self, action_for: Callable[[int], str]) -> list[Button]:
        if self.count == 1:
            return []
        return [
            Button(say("Previous"), action_for(self.number - 1), disabled=self.number == 0),
            Button(say("Next"), action_for(self.number + 1), disabled=self.number == self.count - 1),
        ]


SCREEN = 30  # beside a title, a footer and a row of buttons
_LINE = 36  # letters, allowing for the words that wrap early


def grouped(pieces: Iterable[str], limit: int, size_of: Callable[[str], int]) -> list[list[str]]:
    """Keep the pieces in order, in groups whose sizes add up to the limit at most.

    A piece that is over it stands alone.
    """
    groups: list[list[str]] = [[]]
    used = 0
    for piece in pieces:
        size = size_of(piece)
        if groups[-1] and used + size > limit:
            groups.append([])
            used = 0
        groups[-1].append(piece)
        used += size
    return groups


def first_group(groups: list[list[str]]) -> str:
    """Join the first group, with a count of the pieces in the others."""
    first, *rest = groups
    if rest:
        first = [*first, say("…and {count} more", count=sum(map(len, rest)))]
    return "\n".join(first)


def pack(lines: Iterable[str], limit: int) -> list[list[str]]:
    """Lines in groups that each fit the limit when joined."""
    return grouped(lines, limit, lambda line: length_of(line) + 1)


def fitted(lines: Sequence[str], limit: int) -> str:
    """Keep as many lines as fit, and add a count of the rest."""
    return first_group(pack(lines, limit - 20))


def pinging(lines: Iterable[str], accounts: Iterable[int], buttons: Row) -> list[Message]:
    """Make as many messages as it takes, each pinging those of the accounts that it mentions."""
    wanted = set(accounts)
    messages = []
    for group in pack(lines, 2000):
        text = "\n".join(group)
        mentioned = map(int, re.findall(r"<@(\d+)>", text))
        messages.append(
            Message(text, pings=[account for account in mentioned if account in wanted], rows=[buttons])
        )
    return messages


def height(text: str) -> int:
    return sum(ceil(width(line) / _LINE) or 1 for line in text.split("\n"))


def screenfuls(pieces: Iterable[str], lines: int = SCREEN) -> list[list[str]]:
    """Pieces in groups of at most that height, never splitting one."""
    return grouped(filter(None, pieces), lines, height)


def at_most(pieces: Iterable[str], lines: int) -> str:
    """Keep as many pieces as fit, and add a count of the rest."""
    return first_group(screenfuls(pieces, lines))


def in_tens(mentions: Iterable[str]) -> list[str]:
    """Put ten on a line, since a long message can be split only between lines."""
    listing = list(mentions)
    return [" ".join(listing[start : start + 10]) for start in range(0, len(listing), 10)]


def arrows(turns: Sequence[Button]) -> list[Button]:
    """U+FE0E asks for the plain sign, not the emoji."""
    return [replace(button, label=f"{arrow}\ufe0e") for button, arrow in zip(turns, "◀▶", strict=False)]
