"""Long lists as pages or as several messages, never splitting a line."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from bot.render.message import Button, Message, Row

T = TypeVar("T")


class Page(Generic[T]):
    """A page past either end is the nearest one, since a list can shrink under an old button."""

    def __init__(self, items: Sequence[T], number: int, size: int) -> None:
        self.count = max(1, -(-len(items) // size))
        self.number = min(max(number, 0), self.count - 1)
        self.start = self.number * size
        self.items = items[self.start : self.start + size]

    @property
    def label(self) -> str:
        return f"Page {self.number + 1} of {self.count}" if self.count > 1 else ""

    def buttons(self, action_for: Callable[[int], str]) -> list[Button]:
        if self.count == 1:
            return []
        return [
            Button("Previous", action_for(self.number - 1), disabled=self.number == 0),
            Button("Next", action_for(self.number + 1), disabled=self.number == self.count - 1),
        ]


def pack(lines: Iterable[str], limit: int) -> list[list[str]]:
    """Lines in groups that each fit the limit when joined."""
    groups: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = len(line.encode("utf-16-le")) // 2 + 1
        if groups[-1] and used + size > limit:
            groups.append([])
            used = 0
        groups[-1].append(line)
        used += size
    return groups


def fitted(lines: Sequence[str], limit: int) -> str:
    """As many lines as fit, and a count of the rest."""
    shown = pack(lines, limit - 20)[0]
    rest = [f"…and {len(lines) - len(shown)} more"] if len(shown) < len(lines) else []
    return "\n".join([*shown, *rest])


def pinging(lines: Iterable[str], accounts: Iterable[int], buttons: Row) -> list[Message]:
    """As many messages as it takes, each pinging those of the accounts that it mentions."""
    wanted, texts = set(accounts), ["\n".join(group) for group in pack(lines, 2000)]
    return [
        Message(
            text,
            pings=[int(found) for found in re.findall(r"<@(\d+)>", text) if int(found) in wanted],
            rows=[buttons],
        )
        for text in texts
    ]
