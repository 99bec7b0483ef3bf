"""Direct encounter (article 6): the games among those who are level."""

from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm

from msgspec import Struct

from core.language import say
from core.numbers import exact
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Criterion, Family, Group, Tiebreak, split_by
from core.scoring.wording import UNPLAYED, result
from core.scoring.working import Section, Table

MOST_ROWS = 16  # early in a large event, hundreds are level


class MiniTable(Struct):
    """A point is `scale` units."""

    scores: dict[int, int]
    ceilings: dict[int, int]  # with a win against every member not met
    scale: int


class Placing(Criterion):
    """A player's value is their place in the group, or None where it separated nobody."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self.sheet, self.tiebreak = sheet, tiebreak
        self._places: list[Fraction | None] = [None] * len(sheet.players)

    @abstractmethod
    def order(self, group: Group) -> list[Group]:
        """One pass over a group of two or more."""

    def values(self) -> list[Fraction | None]:
        return self._places

    def split(self, group: Group) -> list[Group]:
        settled = self.settle(group)
        if len(settled) > 1:
            for level, place in zip(settled, accumulate(map(len, settled), initial=1), strict=False):
                for player in level:
                    self._places[player] = Fraction(place)
        return settled

    def settle(self, group: Group) -> list[Group]:
        """Each smaller group gets a pass of its own, until a pass separates nobody."""
        settled: list[Group] = []
        waiting = [group]
        while waiting:
            level = waiting.pop()
            parts = self.order(level) if len(level) > 1 else [level]
            if len(parts) == 1:
                settled.append(level)
            else:
                waiting += reversed(parts)
        return settled

    def title(self, player: int, group: Group) -> str:
        value = self.tiebreak.in_words(self._places[player]) if len(group) > 1 else "not needed"
        return f"{self.tiebreak.label}: {value}"


class Encounter(Placing):
    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        super().__init__(sheet, tiebreak)
        self._meetings = sheet.meetings(tiebreak.forfeits)

    def order(self, group: Group) -> list[Group]:
        return _order(self.table(group), group)

    def working(self, player: int, group: Group) -> list[Section]:
        how = f"It looks only at the {self.sheet.games} among the {self.sheet.side}s who are still level."
        title, lines = self.title(player, group), [how, *self.preamble(player, group)]
        return self.tables(player, group, title, lines, self.tiebreak.label) or [Section(title, tuple(lines))]

    def preamble(self, player: int, group: Group) -> list[str]:
        if len(group) == 1:
            return [f"Nobody was still level with {self.sheet.names[player]}."]
        return [self._forfeit_rule(), *self._games(player, group)]

    def tables(self, player: int, group: Group, title: str, lines: list[str], label: str) -> list[Section]:
        """Each one that the player is in. The first has `title` and `lines`."""
        sections = []
        while len(group) > 1:
            table = self.table(group)
            parts = _order(table, group)
            sections.append(_section(self.sheet, title, lines, table, parts, player))
            if len(parts) == 1:
                break
            group = next(part for part in parts if player in part)
            title = f"{label}, again among {len(group)}"
            lines = [
                say("Those still level start again, with only their own {games}.", games=self.sheet.games)
            ]
        return sections

    def _forfeit_rule(self) -> str:
        games, code = self.sheet.games, self.tiebreak.family.code
        if not self.sheet.swiss:
            return say("Forfeits count like played {games}, as in any round robin (FIDE 15.2).", games=games)
        if self.tiebreak.forfeits:
            return say(
                "Forfeits count like played {games}, because this event's rules say so ({code}/P).",
                games=games,
                code=code,
            )
        return say(
            "Forfeits do not count: in a Swiss only played {games} do, unless the rules say {code}/P "
            "(FIDE 6).",
            games=games,
            code=code,
        )

    def _games(self, player: int, group: Group) -> Iterator[str]:
        sheet, met = self.sheet, []
        for round_, opponent in enumerate(sheet.opponents[player]):
            if opponent in group:
                outcome = sheet.outcomes[player][round_]
                counts = outcome in self._meetings
                if counts:
                    met.append(opponent)
                what = UNPLAYED.get(outcome) or result(sheet, player, round_)
                game = f"Round {round_ + 1}, {sheet.names[player]} against {sheet.names[opponent]}: {what}"
                yield f"{game}." if counts else f"{game}, so not counted."
        if len(set(met)) < len(met):
            yield f"Two {sheet.side}s who met more than once add the average of those {sheet.games}."

    def table(self, group: Group) -> MiniTable:
        sheet, members = self.sheet, set(group)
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
    """The order goes by the table if all have met.

    Otherwise only leaders whom nobody could catch are placed (6.3).
    """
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
        rule = f"All of them have met, so their {sheet.unit}s from those {sheet.games} (Pts) decide."
    else:
        rule = (
            f"Not all of them have met. So a {sheet.side} goes ahead only if their {sheet.unit}s from those "
            f"{sheet.games} (Pts) beat the most that each of the others could reach by winning the missing "
            "ones (Max)."
        )
    lines = [*lines, rule]
    if len(parts) == 1:
        lines.append(say("That separates nobody."))

    ranked = [member for part in parts for member in sorted(part, key=table.scores.__getitem__, reverse=True)]
    shown = [member for place, member in enumerate(ranked) if place < MOST_ROWS or member == player]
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
        head="H2H",
        meaning="who did best in the games among those tied",
        criterion=Encounter,
        aliases=("head to head",),
        modifiers=("P",),
        repeatable=True,
        place=True,
        either_score=True,
    ),
)
