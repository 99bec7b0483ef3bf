"""FIDE's two rating tables, in whole percentages."""

from bisect import bisect_left
from collections.abc import Sequence

# fmt: off
# The rating difference that a score of 50%, 51% and so on stands for.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175,
    184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444,
    470, 501, 538, 589, 677, 800,
)
# The widest rating gap at which the stronger player expects 50%, 51% and so on.
_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179,
    188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456,
    484, 517, 559, 619, 735,
)
# fmt: on
WIDEST = _DIFFERENCES[-1]


def difference(percent: int) -> int:
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected(rating: int, opponent: int) -> int:
    edge = bisect_left(_GAPS, abs(rating - opponent))
    return 50 + edge if rating > opponent else 50 - edge


def perfect_performance(opponents: Sequence[int], hundredths: int) -> int:
    """The lowest rating that expects this score against these ratings."""
    ratings = range(min(opponents) - WIDEST, max(opponents) + WIDEST)
    return ratings[
        bisect_left(ratings, hundredths, key=lambda rating: sum(expected(rating, met) for met in opponents))
    ]
