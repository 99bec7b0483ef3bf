"""The Swiss rules as one integer cost for each possible game."""

from collections.abc import Sequence

from core.pairing.candidates import Candidate, is_forbidden, is_rematch
from core.pairing.colours import Claim, denied_claim
from core.pairing.groups import score_groups


class Costs:
    """The cheapest way to pair an even, ranked field is the best by the rules.

    In order: forbidden pairs, rematches, squared score gaps, games where both must have the same colour, where both are
    due the same, where both are short of it or must have it, and the distance from top half against
    bottom half. One unit of a rule costs more than a whole round can run up under the rules below it.
    """

    def __init__(self, field: Sequence[Candidate]) -> None:
        self._field = field
        groups = list(score_groups(field))
        self._groups = [group for group in groups for _ in group.places]
        self._halves = [group.half for group in self._groups]

        games = len(field) // 2
        worst_misplacement = 2 * max(len(group.places) for group in groups) ** 2
        worst_gap = field[0].score - field[-1].score
        both_short = games * worst_misplacement + 1
        both_due = both_short * (games + 1)
        both_must = both_due * (games + 1)
        self._gap = both_must * (games + 1)
        self._rematch = self._gap * (games * worst_gap**2 + 1)
        self._forbidden = self._rematch * (games + 1)
        self._denied = {
            Claim.NONE: 0,
            Claim.ALTERNATE: both_due,
            Claim.SHORT: both_due + both_short,
            Claim.MUST: both_must + both_due + both_short,
        }
        self.ceiling = 2 * self._forbidden + self._rematch  # no game costs this much

    def of(self, higher: int, lower: int) -> int:
        """The cost of a game between two places in the field."""
        one, other = self._field[higher], self._field[lower]
        return (
            self._forbidden * is_forbidden(one, other)
            + self._rematch * is_rematch(one, other)
            + self._gap * (one.score - other.score) ** 2
            + self._denied[denied_claim(one.colours, other.colours)]
            + self._misplacement(higher, lower)
        )

    def _misplacement(self, higher: int, lower: int) -> int:
        upper_group, lower_group = self._groups[higher], self._groups[lower]
        if upper_group is lower_group:
            return (lower - higher - self._halves[higher]) ** 2
        return (upper_group.bottom - higher) ** 2 + (lower - lower_group.top) ** 2
