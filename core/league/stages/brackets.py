"""The shape of a bracket, and the seeding that keeps group-mates apart in it. It knows nothing of players."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from itertools import combinations, islice
from typing import Literal, NamedTuple


class Part(Enum):
    MAIN = "main"  # in double elimination, the winners' bracket
    LOSERS = "losers"
    THIRD_PLACE = "third-place"
    GRAND_FINAL = "grand-final"
    RESET = "reset"  # played only if both finalists then have one loss


class Source(NamedTuple):
    kind: Literal["seed", "winner", "loser"]
    number: int  # a seed, or an index into the shape


class Place(NamedTuple):
    part: Part
    depth: int  # its round within its part, from 1
    time: int  # its round within the knockout, from 1
    sources: tuple[Source, Source]


def seed_order(places: int) -> list[int]:
    """Top to bottom, so that seeds 1 and 2 can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6."""
    if places == 1:
        return [1]
    return [seed for upper in seed_order(places // 2) for seed in (upper, places + 1 - upper)]


@cache
def shape(depth: int, double: bool, third_place: bool) -> tuple[Place, ...]:
    """The shape holds 2 ** depth seeds. Every match comes after those that feed it."""
    places: list[Place] = []

    def play(part: Part, at: int, time: int, sides: Sequence[Source]) -> tuple[list[Source], list[Source]]:
        new = range(len(places), len(places) + len(sides) // 2)
        places.extend(Place(part, at, time, pair) for pair in zip(sides[::2], sides[1::2], strict=True))
        return [Source("winner", index) for index in new], [Source("loser", index) for index in new]

    winners = [Source("seed", seed) for seed in seed_order(2**depth)]
    dropped = []
    for at in range(1, depth + 1):
        winners, losers = play(Part.MAIN, at, at, winners)
        dropped.append(losers)
    if not double:
        if third_place and depth > 1:
            play(Part.THIRD_PLACE, 1, depth, dropped[-2])
        return tuple(places)
    alive = dropped[0]
    for drop, newcomers in enumerate(islice(dropped, 1, None)):
        alive, _ = play(Part.LOSERS, 2 * drop + 1, 2 * drop + 2, alive)
        meeting = [side for pair in zip(_crossed(newcomers, drop), alive, strict=True) for side in pair]
        alive, _ = play(Part.LOSERS, 2 * drop + 2, 2 * drop + 3, meeting)
    winner, loser = play(Part.GRAND_FINAL, 1, 2 * depth, [*winners, *alive])
    play(Part.RESET, 1, 2 * depth + 1, [*winner, *loser])
    return tuple(places)


def _crossed(losers: list[Source], drop: int) -> list[Source]:
    """Each drop lands in another quarter than the last, far from those whom its players have beaten."""
    half = len(losers) // 2
    swapped = losers[half:] + losers[:half]
    return (losers[::-1], swapped[::-1], swapped, losers)[drop % 4]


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
