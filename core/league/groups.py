"""Who is in which group. Groups are numbered from 1."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from core.formats.columns import letter
from core.language import say
from core.league.seeding import start_order

if TYPE_CHECKING:
    from core.league.state import League


def group_name(group: int) -> str:
    return say("Group {letter}", letter=letter(group - 1))


def dealt(league: League) -> dict[int, int]:
    """Each entry's group.

    Whoever has no group yet goes to the smallest, which from the start is snake seeding.
    """
    count = league.settings.groups
    if not count:
        return {}
    placed = dict(league.groups)
    sizes = Counter(group for entry, group in placed.items() if league.entries[entry].active)
    newcomers = (entry for entry in start_order(league) if entry not in placed)
    for entry in sorted(newcomers, key=lambda entry: not league.takes_a_seat(league.entries[entry])):
        group = min(
            range(1, count + 1), key=lambda group: (sizes[group], -group if sizes[group] % 2 else group)
        )
        placed[entry] = group
        sizes[group] += 1
    return placed


def members(league: League) -> list[list[int]]:
    """The entries of each group, top seed first. A league without groups is one."""
    placed = dealt(league)
    found: list[list[int]] = [[] for _ in range(league.settings.groups or 1)]
    for entry in start_order(league):
        found[placed.get(entry, 1) - 1].append(entry)
    return found
