"""Time in which a player could not have answered is given back."""

from collections.abc import Sequence

Outage = tuple[int, int]  # from, until


def given_back(outages: Sequence[Outage], opened: int, until: int, now: int) -> int | None:
    """When a time to answer that has just run out ends instead. None if no outage touched it.

    Whoever was turned away needs a while to try again, so a quarter of it follows even the shortest outage.
    """
    touching = [(start, end) for start, end in outages if start < until and end > opened]
    if not touching:
        return None
    lost = min(until - opened, sum(min(end, until) - max(start, opened) for start, end in touching))
    return max(now + lost, max(end for _, end in touching) + (until - opened) // 4, now + 1)
