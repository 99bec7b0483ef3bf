"""What each member has lately done that pings others. A restart forgets it, which no member can cause."""

from collections import Counter

from cachetools import LRUCache

from core.league.change import Change
from core.league.rules import repeats


class Repeats:
    def __init__(self) -> None:
        # By league, round and account: when the count began, and the count.
        self._taken: LRUCache[tuple[int, int, int], tuple[int, Counter[repeats.Step]]] = LRUCache(10_000)

    def count(self, change: Change) -> None:
        """Refuses a step that its actor has taken too often."""
        if change.actor:
            key = change.league.id, change.league.round, change.actor.account
            since, taken = self._taken.get(key, (0, Counter()))
            if change.now >= since + repeats.LAPSE:
                since, taken = change.now, Counter()
            repeats.count(change, taken)
            if taken:
                self._taken[key] = since, taken
