"""The Swiss rules as one integer cost for each possible game."""

from collections.abc import Container, Sequence

from core.pairing.candidates import Candidate, is_forbidden, is_rematch, may_meet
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
        self._halves = {group.top: group.half for group in groups}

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
        self._denied = {
            Claim.NONE: 0,
            Claim.ALTERNATE: both_due,
            Claim.SHORT: both_due + both_short,
            Claim.MUST: both_must + both_due + both_short,
        }
        self.ceiling = self._forbidden + 2 * self._rematch  # no game costs this much

    def of(self, higher: int, lower: int) -> int:
        """The cost of a game between two places in the field."""
        one, other = self._field[higher], self._field[lower]
        cost = (
            self._gap * (one.score - other.score) ** 2
            + self._denied[denied_claim(one.colours, other.colours)]
            + self._misplacement(higher, lower)
        )
        if may_meet(one, other):
            return cost
        if higher in self._lenient or lower in self._lenient:
            return cost + self._tolerated
        return cost + self._forbidden * is_forbidden(one, other) + self._rematch * is_rematch(one, other)

    def _misplacement(self, higher: int, lower: int) -> int:
        upper_group, lower_group = self._groups[higher], self._groups[lower]
        if upper_group is lower_group:
            return (lower - higher - self._halves[upper_group.top]) ** 2
        return (upper_group.bottom - higher) ** 2 + (lower - lower_group.top) ** 2
