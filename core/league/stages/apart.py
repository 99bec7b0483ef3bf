"""Seeding a bracket from groups, so that group-mates meet again as late as they can."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from core.league.stages.brackets import seed_order


def kept_apart(qualifiers: Sequence[tuple[int, int]]) -> list[int]:
    """Each is a group and a place in it, best first. Returns their indexes, in the order of their seeds.

    Seeds are swapped only within a place and never across the byes, and winners keep theirs.
    """
    count = len(qualifiers)
    depth = max(count - 1, 1).bit_length()
    lines = {seed - 1: line for line, seed in enumerate(seed_order(2**depth))}
    order, mates = list(range(count)), Counter[tuple[int, int, int]]()

    def seat(seed: int, step: int) -> int:
        """Enters that seed with a step of 1, or removes it with -1, and returns the change in cost.

        Any meeting of group-mates costs more than all that come a round later.
        """
        cost = 0
        for level in range(1, depth):
            part = qualifiers[order[seed]][0], level, lines[seed] >> level
            mates[part] += min(step, 0)
            cost += step * mates[part] * count ** (2 * (depth - level))
            mates[part] += max(step, 0)
        return cost

    def swap(one: int, other: int) -> int:
        cost = seat(one, -1) + seat(other, -1)
        order[one], order[other] = order[other], order[one]
        return cost + seat(one, 1) + seat(other, 1)

    tiers: dict[tuple[int, bool], list[int]] = {}
    for seed, (_, place) in enumerate(qualifiers):
        tiers.setdefault((place, seed < 2**depth - count), []).append(seed)
    free: list[tuple[int, int]] = []
    for (place, _), tier in tiers.items():
        for seed in tier:
            seat(seed, 1)
        if place > 1:
            own = list(combinations(tier, 2))
            free += own
            _improve(own, swap)
    _improve(free, swap)
    return order


def _improve(pairs: Sequence[tuple[int, int]], swap: Callable[[int, int], int]) -> None:
    improving = True
    while improving:
        improving = False
        for pair in pairs:
            if swap(*pair) < 0:
                improving = True
            else:
                swap(*pair)
