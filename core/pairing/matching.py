"""The cheapest way to pair everyone, by rustworkx's blossom algorithm."""

from collections.abc import Callable
from itertools import combinations

from core.errors import Refusal

# rustworkx works in signed 128-bit integers, and near that size it is wrong without an error.
_WEIGHT_BITS = 120


def cheapest_pairs(size: int, cost: Callable[[int, int], int], ceiling: int) -> list[tuple[int, int]]:
    """Pair an even number of places, weighing all pairs. Each pair has the smaller place first.

    `cost` is asked with the smaller place first too, and stays from 0 to below `ceiling`.
    """
    if ceiling.bit_length() > _WEIGHT_BITS:
        raise Refusal(
            "The scores are too finely divided to pair a field this large exactly. "
            "Use points with fewer digits, like 3/1/0."
        )
    import rustworkx  # brings in numpy, which only the process that pairs should pay for

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from((a, b, ceiling - cost(a, b)) for a, b in combinations(range(size), 2))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)
