"""A pod's order, and what each place in it is worth."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Order = tuple[tuple[int, ...], ...]  # from first to last, each those who share a place


class Worth(NamedTuple):
    places: Sequence[Fraction]  # from first down
    draw: Fraction  # for each who shares first place, where only that scores

    @property
    def winner_takes_all(self) -> bool:
        return len(self.places) == 1

    def shared(self, place: int, count: int) -> Fraction:
        """For each of those who share that place."""
        if self.winner_takes_all and place == 1 and count > 1:
            return self.draw
        return Fraction(sum(self.places[place - 1 : place - 1 + count])) / count


class Finish(NamedTuple):
    place: int | None  # None did not finish
    shared: bool
    points: Fraction


DID_NOT_FINISH = Finish(None, False, Fraction(0))


def finishes(order: Order, worth: Worth) -> dict[int, Finish]:
    """Of those in the order. After two who share second place comes the fourth."""
    found: dict[int, Finish] = {}
    for level in order:
        place = len(found) + 1
        found |= dict.fromkeys(level, Finish(place, len(level) > 1, worth.shared(place, len(level))))
    return found
