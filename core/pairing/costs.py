"""The Swiss rules as one integer cost for each possible game."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence

from core.pairing.candidates import Candidate, is_forbidden, is_rematch
from core.pairing.colours import Claim, denied_claim
from core.pairing.groups import Group


class Costs:
    """The cheapest `games` games among these groups of a ranked field are the best by the rules.

    In order: forbidden pairs, rematches, squared score gaps, games where both must have the same colour,
    where both are due the same, where both are short of it or must have it, and the distance from top half
    against bottom half. One unit of a rule costs more than all the games can run up under those below it.
    For the places in `lenient`, a forbidden pair or a rematch comes after the colours.
    """

    def __init__(
        self, field: Sequence[Candidate], groups: Sequence[Group], games: int, lenient: Container[int] = ()
    ) -> None:
        self._field, self._lenient = field, lenient
        self._groups = {place: group for group in groups for place in group.places}
        self._places = {field[place].number: place for place in self._groups}

        worst_misplacement = 2 * max(len(group.places) for group in groups) ** 2
        worst_gap = field[groups[0].top].score - field[groups[-1].top].score
        self._tolerated = games * worst_misplacement + 1
        both_short = self._tolerated * (games + 1 if lenient else 1)
        both_due = both_short * (games + 1)
        both_must = both_due * (games + 1)
        self._gap = both_must * (games + 1)
        self._rematch = self._gap * (games * worst_gap**2 + 1)
        any_forbidden = any(field[place].forbidden for place in self._groups)
        self._forbidden = self._rematch * (games + 1) if any_forbidden else 0
        denied = {
            Claim.NONE: 0,
            Claim.ALTERNATE: both_due,
            Claim.SHORT: both_due + both_short,
            Claim.MUST: both_must + both_due + both_short,
        }
        self.ceiling = self._forbidden + 2 * self._rematch  # no game costs this much

        # Weighing is most of the work, so whatever depends on one side alone is worked out once.
        records = {
            (candidate.colours.due, candidate.colours.claim): candidate.colours
            for candidate in map(field.__getitem__, self._groups)
        }
        self._clashes = {
            kind: [denied[denied_claim(record, other)] for other in records.values()]
            for kind, record in records.items()
        }
        kinds = {kind: index for index, kind in enumerate(records)}
        self._as_lower = {
            place: (
                field[place].score,
                kinds[field[place].colours.due, field[place].colours.claim],
                (place - group.top) ** 2,
            )
            for place, group in self._groups.items()
        }

    def of(self, higher: int, lowers: Sequence[int]) -> list[int]:
        """The cost of a game between a place in the field and each of these, which ascend."""
        one, group, gap = self._field[higher], self._groups[higher], self._gap
        clash, as_lower = self._clashes[one.colours.due, one.colours.claim], self._as_lower
        inside, ideal = bisect_right(lowers, group.bottom), higher + group.half
        own, from_bottom = one.score, (group.bottom - higher) ** 2
        costs = [clash[as_lower[lower][1]] + (lower - ideal) ** 2 for lower in lowers[:inside]]
        costs += [
            gap * (own - score) ** 2 + clash[kind] + from_bottom + from_top
            for score, kind, from_top in map(as_lower.__getitem__, lowers[inside:])
        ]
        for number in one.met | one.forbidden:
            lower = self._places.get(number, -1)
            if lower > higher and (at := bisect_left(lowers, lower)) < len(lowers) and lowers[at] == lower:
                costs[at] += self._avoided(higher, lower)
        return costs

    def _avoided(self, higher: int, lower: int) -> int:
        if higher in self._lenient or lower in self._lenient:
            return self._tolerated
        one, other = self._field[higher], self._field[lower]
        return self._forbidden * is_forbidden(one, other) + self._rematch * is_rematch(one, other)
