"""Why a player ranks where they do: the short answer, then each tie-break's working."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.numbers import counted, exact, ordinal
from core.scoring import season
from core.scoring.ranking import Row, Standings, Step
from core.scoring.tiebreak import Group
from core.scoring.wording import abridged
from core.scoring.working import Explanation, Section

_SHORT_LINE = 72  # a line about one round fits, and stays with every table it is about


class _Parting(Struct):
    """The tie-break that separated two players, and the group it was splitting."""

    step: Step
    group: Group


def explain(standings: Standings, number: int, versus: int | None = None) -> Explanation:
    """Compare a player with their neighbours in the table, or with `versus`. Both are start numbers."""
    story = _Story(standings, _find(standings, number))
    if versus == number:
        raise Refusal(f"Choose two different {standings.sheet.side}s to compare.")
    rivals = story.neighbours() if versus is None else [_find(standings, versus)]
    workings = (*story.deciding(rivals, both_sides=versus is not None), *story.remaining(rivals))
    points = season.working(standings.sheet, standings.sheet.index[number])
    lead = standings.lead.working(standings.sheet.index[number]) if standings.lead else ()
    return (story.verdict(rivals), *lead, *points, *_without_repeats(workings))


def _without_repeats(sections: Iterable[Section]) -> Iterator[Section]:
    """A paragraph stays where it first comes up."""
    said: set[str] = set()
    for section in dict.fromkeys(sections):
        yield replace(section, lines=tuple(line for line in section.lines if line not in said))
        said.update(line for line in section.lines if len(line) > _SHORT_LINE)


def _find(standings: Standings, number: int) -> Row:
    for row in standings:
        if row.number == number:
            return row
    side = standings.sheet.side
    raise Refusal(
        say(
            "No {side} has start number {number}. The standings show each {side}'s number.",
            side=side,
            number=number,
        )
    )


class _Story:
    def __init__(self, standings: Standings, row: Row) -> None:
        self._standings, self._row = standings, row
        self._player, self._name = self._index(row), self._named(row)
        self._side, self._unit = standings.sheet.side, standings.sheet.unit
        self._lead = lead = standings.lead
        self._measure = lead.measure if lead else f"{self._unit}s"
        self._amount = lead.amount(self._player) if lead else counted(row.points, self._unit)

    def _is_level(self, other: Row) -> bool:
        """Before any tie-break."""
        if self._lead:
            return self._lead.key(self._index(other)) == self._lead.key(self._player)
        return other.points == self._row.points

    def neighbours(self) -> list[Row]:
        above = [row for row in self._standings if row.rank < self._row.rank]
        below = [row for row in self._standings if row.rank > self._row.rank]
        return above[-1:] + below[:1]

    def verdict(self, rivals: list[Row]) -> Section:
        row = self._row
        rank = f"{'shares' if row.shared else 'has'} rank {row.rank} of {len(self._standings)}"
        # Whoever is level on points is the reason for asking.
        nearest_first = sorted(rivals, key=lambda rival: not self._is_level(rival))
        lines = (
            f"{self._name} {rank}, on {self._amount}.",
            *(self._lead.notes(self._player) if self._lead else ()),
            *self._sharing(),
            *map(self._comparison, nearest_first),
            *self._place(),
            *self._small_print(),
        )
        return Section(say("Why {name} is ranked {rank}", name=self._name, rank=row.rank), lines)

    def deciding(self, rivals: list[Row], both_sides: bool) -> Iterator[Section]:
        for rival in rivals:
            if not (parting := self._parting(rival)):
                continue
            working = parting.step.criterion.working
            if not both_sides or parting.step.tiebreak.family.by_group:  # one table has both
                yield from working(self._player, parting.group)
                continue
            for row in (self._row, rival):
                for section in working(self._index(row), parting.group):
                    yield replace(section, title=f"{self._named(row)}'s {section.title}")

    def remaining(self, rivals: list[Row]) -> Iterator[Section]:
        """In the event's order, the working behind the values in the standings that is not yet shown."""
        partings = list(filter(None, map(self._parting, rivals)))
        for step in self._standings.steps:
            group = next(self._groups(step), [self._player])
            if not any(step is parting.step and group is parting.group for parting in partings):
                yield from step.criterion.working(self._player, group)

    def _groups(self, step: Step) -> Iterator[Group]:
        """The groups in which the step met the player, widest first."""
        return (group for before, _ in step.passes for group in before if self._player in group)

    def _sharing(self) -> Iterator[str]:
        row, standings = self._row, self._standings
        if row.shared:
            others = [
                self._named(other) for other in standings if other.rank == row.rank and other is not row
            ]
            why = "no tie-break separates them" if standings.steps else "this event has no tie-breaks"
            yield say(
                "The rank is shared with {abridged}, because {why}.", abridged=abridged(others), why=why
            )

    def _place(self) -> Iterator[str]:
        row, standings = self._row, self._standings
        points = counted(row.points, self._unit)
        if adjustment := standings.sheet.players[self._player].adjustment:
            change = f"{'added' if adjustment > 0 else 'took'} {counted(abs(adjustment), 'point')}"
            yield say(
                "{name} has {points} after a moderator {change}, which changes no tie-break.",
                name=self._name,
                points=points,
                change=change,
            )
        level = list(filter(self._is_level, standings))
        if len(level) == 1:
            has_a_line = self._lead and any(self._lead.needed)
            others = say("Nobody else on that side of the line") if has_a_line else say("Nobody else")
            yield say(
                "{others} has {amount}, so no tie-break was needed.", others=others, amount=self._amount
            )
            return
        names = abridged(list(map(self._named, level)))
        yield f"{len(level)} {self._side}s are level on {self._amount}: {names}."

    def _comparison(self, rival: Row) -> str:
        row, name = self._row, self._named(rival)
        if rival.rank == row.rank:
            return say(
                "Level with {name} on {measure} and on every tie-break.", name=name, measure=self._measure
            )
        side = f"{'Above' if row.rank < rival.rank else 'Below'} {name}"
        if self._lead and not self._is_level(rival):
            return f"{side}{self._lead.comparison(self._player, self._index(rival))}."
        if not (parting := self._parting(rival)):
            return f"{side} on {self._unit}s: {exact(row.points)} against {exact(rival.points)}."
        tiebreak = parting.step.tiebreak
        value_in = parting.step.criterion.value_in
        own, theirs = value_in(self._player, parting.group), value_in(self._index(rival), parting.group)
        shown = [tiebreak.in_words(own), tiebreak.in_words(theirs)]
        if shown[0] == shown[1]:  # rounding must not hide what decided
            shown = [tiebreak.in_words(own, places=6), tiebreak.in_words(theirs, places=6)]
        if tiebreak.family.place and own and theirs:
            places = f"{self._name} {ordinal(int(own))} and {name} {ordinal(int(theirs))}"
            return say(
                "{side} on {tiebreak}, which puts {places}.", side=side, tiebreak=tiebreak.name, places=places
            )
        return f"{side} on {tiebreak.name}: {shown[0]} against {shown[1]}{self._restart(parting)}."

    def _restart(self, parting: _Parting) -> str:
        """The standings show a value from the widest table, which need not be the one that decided."""
        groups = list(self._groups(parting.step))
        if not (earlier := groups.index(parting.group)):
            return ""
        names = abridged([self._standings.sheet.names[player] for player in parting.group])
        return (
            f" in a {'second' if earlier == 1 else 'later'}, smaller table of only {names}. "
            f"The first table, of {len(groups[0])} {self._side}s, left them level"
        )

    def _small_print(self) -> Iterator[str]:
        standings = self._standings
        if standings.tiebreaks:
            order = ", then ".join(tiebreak.name for tiebreak in standings.tiebreaks)
            yield f"{self._side.capitalize()}s level on {self._measure} are separated by {order}."
        if standings.provisional:
            yield say("Some {games} are still open, so this may change.", games=standings.sheet.games)
        yield from standings.warnings

    def _parting(self, rival: Row) -> _Parting | None:
        pair = {self._player, self._index(rival)}
        for step in self._standings.steps:
            for before, after in step.passes:
                group = next(filter(pair.issubset, before), None)
                if group and not any(map(pair.issubset, after)):
                    return _Parting(step, group)
        return None

    def _index(self, row: Row) -> int:
        return self._standings.sheet.index[row.number]

    def _named(self, row: Row) -> str:
        return self._standings.sheet.names[self._index(row)]
