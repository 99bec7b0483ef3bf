"""Direct encounter (article 6): the games among those who are level."""

from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm

from msgspec import Struct

from core.language import Saying, say
from core.numbers import exact, local
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Criterion, Family, Group, Tiebreak, split_by
from core.scoring.wording import PTS, UNPLAYED, result
from core.scoring.working import Section, Table

MOST_ROWS = 16  # early in a large event, hundreds are level
H2H = Saying("H2H", "column: head-to-head")
_MAX = Saying("Max", "column: the most points possible")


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
        value = (
            self.tiebreak.in_words(self._places[player])
            if len(group) > 1
            else say("not needed", "a tie-break")
        )
        return f"{self.tiebreak.label}: {value}"


class Encounter(Placing):
    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        super().__init__(sheet, tiebreak)
        self._meetings = sheet.meetings(tiebreak.forfeits)

    def order(self, group: Group) -> list[Group]:
        return _order(self.table(group), group)

    def working(self, player: int, group: Group) -> list[Section]:
        if self.sheet.teams:
            how = say("It looks only at the matches among the teams who are still level.")
        else:
            how = say("It looks only at the games among the players who are still level.")
        title, lines = self.title(player, group), [how, *self.preamble(player, group)]
        return self.tables(player, group, title, lines, self.tiebreak.label) or [Section(title, tuple(lines))]

    def preamble(self, player: int, group: Group) -> list[str]:
        if len(group) == 1:
            return [say("Nobody was still level with {name}.", name=self.sheet.names[player])]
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
            title = say("{tiebreak}, again among {count}", tiebreak=label, count=len(group))
            if self.sheet.teams:
                lines = [say("Those still level start again, with only their own matches.")]
            else:
                lines = [say("Those still level start again, with only their own games.")]
        return sections

    def _forfeit_rule(self) -> str:
        teams, code = self.sheet.teams, f"{self.tiebreak.family.code}/P"
        if not self.sheet.swiss:
            if teams:
                return say("Forfeits count like played matches, as in any round robin (FIDE 15.2).")
            return say("Forfeits count like played games, as in any round robin (FIDE 15.2).")
        if self.tiebreak.forfeits:
            if teams:
                return say(
                    "Forfeits count like played matches, because this event's rules say so ({code}).",
                    code=code,
                )
            return say(
                "Forfeits count like played games, because this event's rules say so ({code}).", code=code
            )
        if teams:
            return say(
                "Forfeits do not count: in a Swiss only played matches do, unless the rules say {code} (FIDE "
                "6).",
                code=code,
            )
        return say(
            "Forfeits do not count: in a Swiss only played games do, unless the rules say {code} (FIDE 6).",
            code=code,
        )

    def _games(self, player: int, group: Group) -> Iterator[str]:
        sheet, met = self.sheet, []
        for round_, opponent in enumerate(sheet.opponents[player]):
            if opponent in group:
                outcome = sheet.outcomes[player][round_]
                game = {
                    "number": round_ + 1,
                    "name": sheet.names[player],
                    "opponent": sheet.names[opponent],
                    "result": UNPLAYED.get(outcome) or result(sheet, player, round_),
                }
                if outcome in self._meetings:
                    met.append(opponent)
                    yield say("Round {number}, {name} against {opponent}: {result}.", **game)
                else:
                    yield say("Round {number}, {name} against {opponent}: {result}, so not counted.", **game)
        if len(set(met)) < len(met):
            if sheet.teams:
                yield say("Two teams who met more than once add the average of those matches.")
            else:
                yield say("Two players who met more than once add the average of those games.")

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


def _rule(sheet: Sheet, complete: bool) -> str:
    if complete and sheet.teams:
        return say(
            "All of them have met, so their {kind_of_points} from those matches ({column}) decide.",
            kind_of_points=sheet.kind_of_points,
            column=PTS,
        )
    if complete:
        return say("All of them have met, so their points from those games ({column}) decide.", column=PTS)
    if sheet.teams:
        return say(
            "Not all of them have met. So a team goes ahead only if their {kind_of_points} from those "
            "matches ({column}) beat the most that each of the others could reach by winning the missing "
            "ones ({other_column}).",
            kind_of_points=sheet.kind_of_points,
            column=PTS,
            other_column=_MAX,
        )
    return say(
        "Not all of them have met. So a player goes ahead only if their points from those games ({column}) "
        "beat the most that each of the others could reach by winning the missing ones ({other_column}).",
        column=PTS,
        other_column=_MAX,
    )


def _section(
    sheet: Sheet, title: str, lines: list[str], table: MiniTable, parts: list[Group], player: int
) -> Section:
    complete = table.scores == table.ceilings
    lines = [*lines, _rule(sheet, complete)]
    if len(parts) == 1:
        lines.append(say("That separates nobody."))

    ranked = [member for part in parts for member in sorted(part, key=table.scores.__getitem__, reverse=True)]
    shown = [member for place, member in enumerate(ranked) if place < MOST_ROWS or member == player]
    if len(shown) < len(ranked):
        lines.append(say("The table shows {shown} of the {count}.", shown=len(shown), count=len(ranked)))
    columns = {PTS: table.scores} if complete else {PTS: table.scores, _MAX: table.ceilings}
    rows = [
        tuple(local(exact(Fraction(column[member], table.scale))) for column in columns.values())
        for member in shown
    ]
    names = tuple(sheet.names[member] for member in shown)
    return Section(title, tuple(lines), Table(tuple(map(str, columns)), tuple(rows), names))


FAMILIES = (
    Family(
        code="DE",
        name=Saying("Direct encounter", "a tie-break"),
        head=H2H,
        meaning=Saying("who did best in the games among those tied"),
        criterion=Encounter,
        aliases=("head to head",),
        modifiers=("P",),
        repeatable=True,
        place=True,
        either_score=True,
    ),
)
