"""Direct encounter (article 6): the games among those who are level."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm

from msgspec import Struct

from core.numbers import exact
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Criterion, Family, Group, Tiebreak, split_by
from core.scoring.wording import UNPLAYED, result
from core.scoring.working import Section, Table

_MOST_ROWS = 16  # early in a large event, hundreds are level


class MiniTable(Struct):
    """A point is `scale` units."""

    scores: dict[int, int]
    ceilings: dict[int, int]  # with a win against every member not met
    scale: int


class Encounter(Criterion):
    """A player's value is their place in the group, or None where it separated nobody."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self._sheet, self._tiebreak = sheet, tiebreak
        self._meetings = sheet.meetings(tiebreak.forfeits)
        self._places: list[Fraction | None] = [None] * len(sheet.players)

    def values(self) -> list[Fraction | None]:
        return self._places

    def split(self, group: Group) -> list[Group]:
        settled = self._settle(group)
        if len(settled) > 1:
            for level, place in zip(settled, accumulate(map(len, settled), initial=1), strict=False):
                for player in level:
                    self._places[player] = Fraction(place)
        return settled

    def _settle(self, group: Group) -> list[Group]:
        """Each smaller group gets a table of its own, until a table separates nobody."""
        settled: list[Group] = []
        waiting = [group]
        while waiting:
            level = waiting.pop()
            parts = _order(self.table(level), level) if len(level) > 1 else [level]
            if len(parts) == 1:
                settled.append(level)
            else:
                waiting += reversed(parts)
        return settled

    def working(self, player: int, group: Group) -> list[Section]:
        sheet, label = self._sheet, self._tiebreak.label
        how = "It looks only at the games among the players who are still level."
        if len(group) == 1:
            return [
                Section(f"{label}: not needed", (how, f"Nobody was still level with {sheet.names[player]}."))
            ]
        title = f"{label}: {self._tiebreak.in_words(self._places[player])}"
        lines, sections = [how, self._forfeit_rule(), *self._games(player, group)], []
        while len(group) > 1:
            table = self.table(group)
            parts = _order(table, group)
            sections.append(_section(sheet, title, lines, table, parts, player))
            if len(parts) == 1:
                break
            group = next(part for part in parts if player in part)
            title = f"{label}, again among {len(group)}"
            lines = ["Those still level start again, with only their own games."]
        return sections

    def _forfeit_rule(self) -> str:
        if not self._sheet.swiss:
            return "Forfeits count like played games, as in any round robin (FIDE 15.2)."
        if self._tiebreak.forfeits:
            return "Forfeits count like played games, because this event's rules say so (DE/P)."
        return "Forfeits do not count: in a Swiss only played games do, unless the rules say DE/P (FIDE 6)."

    def _games(self, player: int, group: Group) -> Iterator[str]:
        sheet, met = self._sheet, []
        for round_, (opponent, outcome) in enumerate(
            zip(sheet.opponents[player], sheet.outcomes[player], strict=True)
        ):
            if opponent in group:
                counts = outcome in self._meetings
                met += [opponent] * counts
                what = UNPLAYED.get(outcome) or result(sheet, player, round_)
                game = f"Round {round_ + 1}, {sheet.names[player]} against {sheet.names[opponent]}: {what}"
                yield f"{game}." if counts else f"{game}, so not counted."
        if len(set(met)) < len(met):
            yield "Two players who met more than once add the average of those games."

    def table(self, group: Group) -> MiniTable:
        sheet, members = self._sheet, set(group)
        results: dict[tuple[int, int], list[int]] = {}
        columns = zip(sheet.opponents_by_round, sheet.outcomes_by_round, sheet.taken_by_round, strict=True)
        for opponents, outcomes, taken in columns:
            for player in group:
                if opponents[player] in members and outcomes[player] in self._meetings:
                    results.setdefault((player, opponents[player]), []).append(taken[player])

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


def _section(
    sheet: Sheet, title: str, lines: list[str], table: MiniTable, parts: list[Group], player: int
) -> Section:
    complete = table.scores == table.ceilings
    if complete:
        lines = [*lines, "All of them have met, so their points from those games (Pts) decide."]
    else:
        lines = [
            *lines,
            "Not all of them have met. So a player goes ahead only if their points from those games (Pts) "
            "beat the most that each of the others could reach by winning the missing ones (Max).",
        ]
    if len(parts) == 1:
        lines.append("That separates nobody.")

    ranked = [member for part in parts for member in sorted(part, key=table.scores.__getitem__, reverse=True)]
    shown = [member for place, member in enumerate(ranked) if place < _MOST_ROWS or member == player]
    if len(shown) < len(ranked):
        lines.append(f"The table shows {len(shown)} of the {len(ranked)}.")
    columns = {"Pts": table.scores} if complete else {"Pts": table.scores, "Max": table.ceilings}
    rows = [
        tuple(exact(Fraction(column[member], table.scale)) for column in columns.values()) for member in shown
    ]
    names = tuple(sheet.names[member] for member in shown)
    return Section(title, tuple(lines), Table(tuple(columns), tuple(rows), names))


FAMILIES = (
    Family(
        code="DE",
        name="Direct encounter",
        meaning="who did best in the games among those tied",
        criterion=Encounter,
        aliases=("head to head",),
        modifiers=("P",),
        repeatable=True,
        place=True,
    ),
)
