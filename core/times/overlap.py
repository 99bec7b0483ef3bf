"""Times that suit two people."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core.times.durations import HOUR
from core.times.spans import Span

_STEP = HOUR // 4
MOST = 3


def _starts(spans: Sequence[Span]) -> Iterator[Span]:
    """Of each span, the first and last quarter hour from which it has an hour left."""
    for start, end in spans:
        first, last = -(-start // _STEP) * _STEP, (end - HOUR) // _STEP * _STEP
        if first <= last:
            yield first, last


def both(one: Sequence[Span], other: Sequence[Span]) -> list[Span]:
    shared = ((max(own[0], theirs[0]), min(own[1], theirs[1])) for own in one for theirs in other)
    return sorted(span for span in shared if span[0] < span[1])


def without(spans: Sequence[Span], busy: Sequence[Span]) -> list[Span]:
    left = list(spans)
    for since, until in busy:
        pieces = (
            piece for start, end in left for piece in ((start, min(end, since)), (max(start, until), end))
        )
        left = [piece for piece in pieces if piece[0] < piece[1]]
    return left


def suitable(one: Sequence[Span], other: Sequence[Span]) -> list[int]:
    """The start of each of the first spans in which both have an hour."""
    return [first for first, _ in islice(_starts(both(one, other)), MOST)]


def nearest(own: Sequence[Span], theirs: Sequence[Span]) -> int | None:
    """Where none suits both: the time that suits the other, and is least far from one's own."""
    tries = (
        (abs(edge - time), time)
        for first, last in _starts(theirs)
        for edges in _starts(own)
        for edge in edges
        for time in [min(max(edge, first), last)]
    )
    return min(tries, default=(0, None))[1]
