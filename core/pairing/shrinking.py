"""Pairing most of a large score group in advance, at no cost to its colours."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import cache

from core.pairing.candidates import Candidate, may_meet
from core.pairing.colours import Claim, Colour
from core.pairing.groups import Group, Places

Kind = tuple[Colour | None, Claim]  # all that the colour rules see of a player

# A colour and a strength of claim. Every player beyond half of a group who claims the colour that
# strongly makes one clash that cannot be avoided, and the best round has no other.
_DEMANDS = [(colour, claim) for colour in Colour for claim in Claim if claim]


def set_aside(field: Sequence[Candidate], group: Group, spare: int) -> list[Places]:
    """Games of top half against bottom half, none a rematch, that need no matching.

    The group's best colours stay within reach whichever `spare` of its players meet other groups.
    """
    if group.half <= 4 * spare:
        return []
    kinds = {place: (field[place].colours.due, field[place].colours.claim) for place in group.places}
    balance = _Balance(Counter(kinds.values()), spare)
    free = _not_reserved(group, kinds, spare)
    waiting: defaultdict[Kind, deque[int]] = defaultdict(deque)  # the bottom half
    for place in free:
        waiting[kinds[place + group.half]].append(place + group.half)

    games = []
    for higher in free:
        for queue in sorted(filter(None, waiting.values()), key=lambda queue: queue[0]):
            if not balance.allows(kinds[higher], kinds[queue[0]]):
                continue
            lower = next((place for place in queue if may_meet(field[higher], field[place])), None)
            if lower is not None:
                queue.remove(lower)
                balance.remove(kinds[higher], kinds[lower])
                games.append((higher, lower))
                break
    return games


def _not_reserved(group: Group, kinds: dict[int, Kind], spare: int) -> list[int]:
    """The top half, without the boards left to the matching: those at each end, and `spare` of each kind."""
    inner = group.residents[spare : group.half - spare]
    ends = [*group.residents[:spare], *range(inner.stop, inner.stop + spare)]
    reserved = Counter(kinds[place] for higher in ends for place in (higher, higher + group.half))
    free = []
    for place in sorted(inner, key=lambda place: min(place - inner.start, inner.stop - place)):
        one, other = kinds[place], kinds[place + group.half]
        if reserved[one] < spare or reserved[other] < spare:
            reserved.update((one, other))
        else:
            free.append(place)
    return sorted(free)


class _Balance:
    """For each demand, how many more of the group's unpaired players make it than do not."""

    def __init__(self, kinds: Counter[Kind], spare: int) -> None:
        self._spare = spare
        self._surplus = [
            sum(count if _makes(kind, demand) else -count for kind, count in kinds.items())
            for demand in _DEMANDS
        ]

    def allows(self, one: Kind, other: Kind) -> bool:
        """A game may only use up a surplus or a shortfall, and must leave `spare` of it."""
        for demand, side in _sides(one, other):  # noqa: SIM110 - all() is twice as slow
            if side * self._surplus[demand] < self._spare + 2:
                return False
        return True

    def remove(self, one: Kind, other: Kind) -> None:
        for demand, side in _sides(one, other):
            self._surplus[demand] -= 2 * side


def _makes(kind: Kind, demand: Kind) -> bool:
    return kind[0] is demand[0] and kind[1] >= demand[1]


@cache
def _sides(one: Kind, other: Kind) -> list[tuple[int, int]]:
    """The demands that both make, with 1, and those that neither makes, with -1."""
    sides = (_makes(one, demand) + _makes(other, demand) - 1 for demand in _DEMANDS)
    return [(demand, side) for demand, side in enumerate(sides) if side]
