"""Direct encounter (article 6): the games among those who are level."""

from fractions import Fraction
from itertools import accumulate
from math import lcm

from msgspec import Struct

from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Criterion, Family, Group, Tiebreak, split_by


class MiniTable(Struct):
    """A point is `scale` units."""

    scores: dict[int, int]
    ceilings: dict[int, int]  # with a win against every member not met
    scale: int


class Encounter(Criterion):
    """A player's value is their place in the group, or None where it separated nobody."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self._sheet = sheet
        self._meetings = sheet.meetings(tiebreak.forfeits)
        self._places: list[Fraction | None] = [None] * len(sheet.players)

    def values(self) -> list[Fraction | None]:
        return self._places

    def split(self, group: Group) -> list[Group]:
        settled: list[Group] = []
        waiting = [group]
        while waiting:
            level = waiting.pop()
            parts = _order(self.table(level), level) if len(level) > 1 else [level]
            if len(parts) == 1:
                settled.append(level)
            else:
                waiting += reversed(parts)
        if len(settled) > 1:
            for level, place in zip(settled, accumulate(map(len, settled), initial=1), strict=False):
                for player in level:
                    self._places[player] = Fraction(place)
        return settled

    def table(self, group: Group) -> MiniTable:
        sheet, members = self._sheet, set(group)
        results: dict[tuple[int, int], list[int]] = {}
        for player in group:
            if members.isdisjoint(sheet.opponents[player]):
                continue
            for round_, opponent in enumerate(sheet.opponents[player]):
                if opponent in members and sheet.outcomes[player][round_] in self._meetings:
                    results.setdefault((player, opponent), []).append(sheet.taken[player][round_])

        # A pair that met more than once adds its average (6.1.2), which this keeps whole.
        stretch = lcm(*map(len, results.values()))
        win = sheet.win * stretch
        scores = dict.fromkeys(group, 0)
        ceilings = dict.fromkeys(group, win * (len(group) - 1))
        for (player, _), points in results.items():
            average = sum(points) * stretch // len(points)
            scores[player] += average
            ceilings[player] += average - win
        return MiniTable(scores, ceilings, sheet.scale * stretch)


def _order(table: MiniTable, group: Group) -> list[Group]:
    """By the table if all have met. Otherwise only leaders whom nobody could catch are placed (6.3)."""
    if table.scores == table.ceilings:
        return split_by(table.scores, group)
    rest = sorted(group, key=table.scores.__getitem__, reverse=True)
    placed = []
    while len(rest) > 1 and table.scores[rest[0]] > max(map(table.ceilings.__getitem__, rest[1:])):
        placed.append([rest.pop(0)])
    return [*placed, sorted(rest)]


FAMILIES = (
    Family(
        code="DE",
        name="Direct encounter",
        meaning="place by the games among those tied",
        criterion=Encounter,
        aliases=("head to head",),
        modifiers=("P",),
        repeatable=True,
    ),
)
