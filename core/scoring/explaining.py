"""Why a player ranks where they do: the short answer, then each tie-break's working."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.numbers import counted, exact
from core.scoring.ranking import Row, Standings, Step
from core.scoring.tiebreak import Group
from core.scoring.wording import listed
from core.scoring.working import Explanation, Section


class _Parting(Struct):
    """The tie-break that separated two players, and the group it was splitting."""

    step: Step
    group: Group


def explain(standings: Standings, number: int, versus: int | None = None) -> Explanation:
    """Compare a player with their neighbours in the table, or with `versus`. Both are start numbers."""
    story = _Story(standings, _find(standings, number))
    if versus is None:
        return story.against(story.neighbours())
    if versus == number:
        raise Refusal("Choose two different players to compare.")
    rival = _find(standings, versus)
    return (*story.against([rival]), *story.working_of(rival))


def _find(standings: Standings, number: int) -> Row:
    for row in standings:
        if row.number == number:
            return row
    raise Refusal(f"No player has start number {number}. The standings show each player's number.")


class _Story:
    def __init__(self, standings: Standings, row: Row) -> None:
        self._standings, self._row = standings, row
        self._player, self._name = self._index(row), self._named(row)

    def neighbours(self) -> list[Row]:
        above = [row for row in self._standings if row.rank < self._row.rank]
        below = [row for row in self._standings if row.rank > self._row.rank]
        return above[-1:] + below[:1]

    def against(self, rivals: list[Row]) -> Explanation:
        deciding = [parting for rival in rivals if (parting := self._parting(rival))]
        deciders = dict.fromkeys(parting.step.tiebreak for parting in deciding)
        meanings = (f"{tiebreak.label} means {tiebreak.meaning}." for tiebreak in deciders)
        lines = (*self._standing(), *map(self._comparison, rivals), *meanings, *self._small_print())
        sections = [Section(f"Why {self._name} is ranked {self._row.rank}", lines)]
        for parting in deciding:
            sections += parting.step.criterion.working(self._player, parting.group)
        for step in self._standings.steps:
            if not any(step is parting.step for parting in deciding):
                groups = (group for group, _ in step.splits if self._player in group)
                sections += step.criterion.working(self._player, next(groups, [self._player]))
        return tuple(dict.fromkeys(sections))

    def working_of(self, rival: Row) -> Iterator[Section]:
        """The other side of the deciding tie-break, unless one table of the group already shows both."""
        if (parting := self._parting(rival)) and not parting.step.tiebreak.family.by_group:
            for section in parting.step.criterion.working(self._index(rival), parting.group):
                yield replace(section, title=f"{self._named(rival)}'s {section.title}")

    def _standing(self) -> Iterator[str]:
        row, standings = self._row, self._standings
        points = counted(row.points, "point")
        verb = "shares" if row.shared else "has"
        yield f"{self._name} {verb} rank {row.rank} of {len(standings)}, on {points}."
        if adjustment := standings.sheet.players[self._player].adjustment:
            change = f"{'added' if adjustment > 0 else 'took'} {counted(abs(adjustment), 'point')}"
            yield f"That is after a moderator {change}, which changes no tie-break."
        level = [other for other in standings if other.points == row.points]
        if len(level) == 1:
            yield f"Nobody else has {points}, so no tie-break was needed."
            return
        yield f"{len(level)} players are level on {points}: {listed(list(map(self._named, level)))}."
        if row.shared:
            others = [self._named(other) for other in level if other.rank == row.rank and other is not row]
            why = "no tie-break separates them" if standings.steps else "this event has no tie-breaks"
            yield f"The rank is shared with {listed(others)}, because {why}."

    def _comparison(self, rival: Row) -> str:
        row, name = self._row, self._named(rival)
        if rival.rank == row.rank:
            return f"Level with {name} on points and on every tie-break."
        side = f"{'Above' if row.rank < rival.rank else 'Below'} {name}"
        if not (parting := self._parting(rival)):
            return f"{side} on points: {exact(row.points)} against {exact(rival.points)}."
        tiebreak = parting.step.tiebreak
        own, theirs = (self._value(player, parting) for player in (self._player, self._index(rival)))
        shown = [tiebreak.in_words(own), tiebreak.in_words(theirs)]
        if shown[0] == shown[1]:  # rounding must not hide what decided
            shown = [tiebreak.in_words(own, places=6), tiebreak.in_words(theirs, places=6)]
        return f"{side} on {tiebreak.name}: {shown[0]} against {shown[1]}."

    def _small_print(self) -> Iterator[str]:
        standings = self._standings
        if standings.tiebreaks:
            order = ", then ".join(tiebreak.name for tiebreak in standings.tiebreaks)
            yield f"Players level on points are separated by {order}."
        if standings.provisional:
            yield "Some games are still open, so this may change."
        yield from standings.warnings

    def _parting(self, rival: Row) -> _Parting | None:
        pair = {self._player, self._index(rival)}
        for step in self._standings.steps:
            for group, parts in step.splits:
                if pair.issubset(group) and not any(map(pair.issubset, parts)):
                    return _Parting(step, group)
        return None

    @staticmethod
    def _value(player: int, parting: _Parting) -> Fraction | None:
        return parting.step.criterion.value_in(player, parting.group)

    def _index(self, row: Row) -> int:
        return self._standings.sheet.index[row.number]

    def _named(self, row: Row) -> str:
        return self._standings.sheet.names[self._index(row)]
