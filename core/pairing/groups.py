"""Score groups, and how they would pair if rematches and colours did not matter."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from core.pairing.candidates import Candidate

Places = tuple[int, int]  # a game, as places in a ranked field, the higher first


class Group(Struct, frozen=True):
    """The places in a ranked field, from `top` to `bottom`, that share a score."""

    top: int
    bottom: int

    @property
    def places(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def residents(self) -> range:
        """The residents are those who meet each other.

        An odd count above or below takes the player at that end.
        """
        return range(self.top + self.top % 2, self.bottom + self.bottom % 2)

    @property
    def half(self) -> int:
        return len(self.residents) // 2

    def ideal_order(self) -> Iterator[int]:
        """The places with opponents side by side, once the groups are joined end to end."""
        yield from range(self.top, self.residents.start)
        for place in self.residents[: self.half]:
            yield place
            yield place + self.half
        yield from range(self.residents.stop, self.bottom + 1)


def score_groups(field: Sequence[Candidate]) -> Iterator[Group]:
    for _, level in groupby(range(len(field)), key=lambda place: field[place].score):
        places = list(level)
        yield Group(places[0], places[-1])
