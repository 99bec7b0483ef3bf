"""The cheapest way to pair everyone, by rustworkx's blossom algorithm."""

from collections.abc import Callable, Sequence
from itertools import count, repeat

from core.errors import Refusal
from core.language import say
from core.pairing.groups import Places

# rustworkx works in signed 128-bit integers, and near that size it is wrong without an error.
_WEIGHT_BITS = 120
_WORK_A_SECOND = 40_000_000  # as measured on the machine in docs/measurements.md
_WEIGHING = 50  # to weigh an edge takes as long as to match it in a graph of this many more nodes


class Budget:
    """Counts graph sizes and reads no clock, so that the same input always gives the same round."""

    def __init__(self, seconds: int = 10) -> None:
        self._work = seconds * _WORK_A_SECOND

    def spend(self, nodes: int, edges: int, ceiling: int) -> bool:
        """Pay for a matching, if it is affordable and its costs are small enough to be exact."""
        work = (nodes + _WEIGHING) * edges
        if work > self._work or ceiling.bit_length() > _WEIGHT_BITS:
            return False
        self._work -= work
        return True


def cheapest_pairs(
    places: Sequence[int],
    costs: Callable[[int, Sequence[int]], list[int]],
    ceiling: int,
    horizons: Sequence[int] = (),
) -> list[Places]:
    """Pair an even number of ascending places. Each pair has the smaller place first.

    `costs` is asked about a place and those after it, and stays from 0 to below `ceiling`. With
    `horizons`, `places[i]` is weighed only against those before `places[horizons[i]]`.
    """
    if ceiling.bit_length() > _WEIGHT_BITS:
        raise Refusal(
            say(
                "The scores are too finely divided to pair exactly. "
                "Use points and adjustments with fewer digits, like 3/1/0."
            )
        )
    import rustworkx  # brings in numpy, which only the process that pairs should pay for

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    for a, horizon in enumerate(horizons or [len(places)] * len(places)):
        weights = map(ceiling.__sub__, costs(places[a], places[a + 1 : horizon]))
        graph.add_edges_from(zip(repeat(a), count(a + 1), weights))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((places[min(pair)], places[max(pair)]) for pair in matched)
