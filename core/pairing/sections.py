"""A stretch of a large field that is matched on its own, and the proof that nothing was lost by it.

The matching solves an easier problem, in which a rematch with a player of a shrunk group only breaks
ties. Those players are then interchangeable, so while each such group keeps a game inside itself, a
better round could be rerouted through that game: it needs none of the games set aside, none that jumps
over the group and none between two sections. An answer to the easier problem that has no such rematch
therefore has the fewest rematches and the smallest score gaps of the real one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from core.pairing.candidates import Candidate, may_meet
from core.pairing.costs import Costs
from core.pairing.groups import Group, Places
from core.pairing.matching import Budget, cheapest_pairs

Aside = Mapping[Group, Sequence[Places]]  # the games set aside in each group, top group first


def cut(aside: Aside) -> Iterator[tuple[Group, ...]]:
    """A section ends between two shrunk groups where an even number of players are above."""
    section: list[Group] = []
    for group in aside:
        if section and group.top % 2 == 0 and aside[section[-1]] and aside[group]:
            yield tuple(section)
            section = []
        section.append(group)
    yield tuple(section)


def match(field: Sequence[Candidate], aside: Aside, budget: Budget) -> list[Places] | None:
    """Pair those of a section who are not set aside. None if the budget does not cover it."""
    paired = {place for games in aside.values() for game in games for place in game}
    left = {group: [place for place in group.places if place not in paired] for group in aside}
    places = [place for group in left.values() for place in group]
    shrunk = {place for group in left if aside[group] for place in left[group]}
    horizons = list(_horizons(field, left, aside))
    costs = Costs(field, list(aside), len(places) // 2, lenient=shrunk)
    edges = sum(horizon - node - 1 for node, horizon in enumerate(horizons))
    if not budget.spend(len(places), edges, costs.ceiling):
        return None
    return cheapest_pairs(places, costs.of, costs.ceiling, horizons)


def _horizons(field: Sequence[Candidate], left: Mapping[Group, list[int]], aside: Aside) -> Iterator[int]:
    """For each player left, the index of the first one below who is too far down to be worth meeting.

    A game that jumps over a player is bettered by trading opponents with that player's board, unless
    that makes a rematch. Each opponent to avoid blocks one board, so only so many can be jumped.
    """
    groups = list(left)
    ends = list(accumulate(map(len, left.values())))
    most_avoided = max(field[place].avoids for places in left.values() for place in places)
    for upper, group in enumerate(groups):
        lower = min(upper + 1, len(groups) - 1)
        while (
            lower + 1 < len(groups)
            and not aside[groups[lower]]
            and ends[lower] - ends[upper] <= 4 * most_avoided
        ):
            lower += 1
        yield from [ends[lower]] * len(left[group])


def to_widen(
    field: Sequence[Candidate], aside: Aside, spares: Mapping[Group, int], games: Sequence[Places]
) -> dict[Group, int]:
    """A larger spare for the groups that stand in the way of the proof. Empty where it holds."""
    shrunk = [group for group in aside if aside[group]]
    leaving = Counter(
        field[place].score for game in games if field[game[0]].score != field[game[1]].score for place in game
    )
    drained = {group: leaving[field[group.top].score] for group in shrunk}
    if wider := {group: 2 * count for group, count in drained.items() if count > spares[group]}:
        return wider
    clashing = [
        place for one, other in games if not may_meet(field[one], field[other]) for place in (one, other)
    ]
    if any(place in group.places for place in clashing for group in shrunk):
        return {group: 2 * spares[group] for group in shrunk}
    return {}
