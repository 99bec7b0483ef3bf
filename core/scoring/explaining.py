"""Why a player ranks where they do: the short answer, then each tie-break's working."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.numbers import exact, local, ordinal, say_n
from core.scoring import season
from core.scoring.ranking import Row, Standings, Step
from core.scoring.tiebreak import Group
from core.scoring.wording import abridged, amount, apart_on, in_turn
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
        if standings.sheet.teams:
            raise Refusal(say("Choose two different teams to compare."))
        raise Refusal(say("Choose two different players to compare."))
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
    if standings.sheet.teams:
        raise Refusal(
            say("No team has start number {number}. The standings show each team's number.", number=number)
        )
    raise Refusal(
        say("No player has start number {number}. The standings show each player's number.", number=number)
    )


class _Story:
    def __init__(self, standings: Standings, row: Row) -> None:
        self._standings, self._row = standings, row
        self._player, self._name = self._index(row), self._named(row)
        self._teams, self._unit = bool(standings.sheet.teams), standings.sheet.unit
        self._lead = lead = standings.lead
        self._measure = lead.measure if lead else standings.sheet.kind_of_points
        self._amount = lead.amount(self._player) if lead else amount(row.points, self._unit)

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
        fields = {"name": self._name, "rank": row.rank, "count": len(self._standings), "amount": self._amount}
        # Whoever is level on points is the reason for asking.
        nearest_first = sorted(rivals, key=lambda rival: not self._is_level(rival))
        lines = (
            say("{name} shares rank {rank} of {count}, on {amount}.", **fields)
            if row.shared
            else say("{name} has rank {rank} of {count}, on {amount}.", **fields),
            *(self._lead.notes(self._player) if self._lead else ()),
            *self._sharing(),
            *map(self._comparison, nearest_first),
            *self._adjustment(),
            self._place(),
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
                    title = say(
                        "{name}'s {heading}",
                        "as in Ana's Buchholz: 12",
                        name=self._named(row),
                        heading=section.title,
                    )
                    yield replace(section, title=title)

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
            if standings.steps:
                yield say(
                    "The rank is shared with {names}, because no tie-break separates them.",
                    names=abridged(others),
                )
            else:
                yield say(
                    "The rank is shared with {names}, because this event has no tie-breaks.",
                    names=abridged(others),
                )

    def _adjustment(self) -> Iterator[str]:
        change = self._standings.sheet.players[self._player].adjustment
        fields = {"name": self._name, "amount": amount(self._row.points, self._unit)}
        if change > 0:
            yield say_n(
                "{name} has {amount} after a moderator added {count} point, which changes no tie-break.",
                "{name} has {amount} after a moderator added {count} points, which changes no tie-break.",
                change,
                **fields,
            )
        elif change < 0:
            yield say_n(
                "{name} has {amount} after a moderator took {count} point, which changes no tie-break.",
                "{name} has {amount} after a moderator took {count} points, which changes no tie-break.",
                -change,
                **fields,
            )

    def _place(self) -> str:
        level = list(filter(self._is_level, self._standings))
        if len(level) == 1:
            if self._lead and any(self._lead.needed):
                return say(
                    "Nobody else on that side of the line has {amount}, so no tie-break was needed.",
                    amount=self._amount,
                )
            return say("Nobody else has {amount}, so no tie-break was needed.", amount=self._amount)
        fields = {
            "count": len(level),
            "amount": self._amount,
            "names": abridged(list(map(self._named, level))),
        }
        if self._teams:
            return say("{count} teams are level on {amount}: {names}.", **fields)
        return say("{count} players are level on {amount}: {names}.", **fields)

    def _comparison(self, rival: Row) -> str:
        row, name, above = self._row, self._named(rival), self._row.rank < rival.rank
        if rival.rank == row.rank:
            return say(
                "Level with {opponent} on {criterion} and on every tie-break.",
                opponent=name,
                criterion=self._measure,
            )
        if self._lead and not self._is_level(rival):
            return self._lead.comparison(self._player, self._index(rival))
        if not (parting := self._parting(rival)):
            points = (local(exact(side.points)) for side in (row, rival))
            return apart_on(self._standings.sheet.kind_of_points, above, name, *points)
        tiebreak = parting.step.tiebreak
        value_in = parting.step.criterion.value_in
        own, theirs = value_in(self._player, parting.group), value_in(self._index(rival), parting.group)
        shown = [tiebreak.in_words(own), tiebreak.in_words(theirs)]
        if shown[0] == shown[1]:  # rounding must not hide what decided
            shown = [tiebreak.in_words(own, places=6), tiebreak.in_words(theirs, places=6)]
        if tiebreak.family.place and own and theirs:
            fields = {
                "name": self._name,
                "place": ordinal(int(own)),
                "opponent": name,
                "their_place": ordinal(int(theirs)),
                "tiebreak": tiebreak.name,
            }
            if above:
                return say(
                    "Above {opponent} on {tiebreak}, which puts {name} {place} and {opponent} {their_place}.",
                    **fields,
                )
            return say(
                "Below {opponent} on {tiebreak}, which puts {name} {place} and {opponent} {their_place}.",
                **fields,
            )
        return " ".join([apart_on(tiebreak.name, above, name, *shown), *self._restart(parting)])

    def _restart(self, parting: _Parting) -> Iterator[str]:
        """The standings show a value from the widest table, which need not be the one that decided."""
        groups = list(self._groups(parting.step))
        if not (earlier := groups.index(parting.group)):
            return
        names = abridged([self._standings.sheet.names[player] for player in parting.group])
        if earlier == 1:
            yield say("That is in a second, smaller table of only {names}.", names=names)
        else:
            yield say("That is in a later, smaller table of only {names}.", names=names)
        if self._teams:
            yield say("The first table, of {count} teams, left them level.", count=len(groups[0]))
        else:
            yield say("The first table, of {count} players, left them level.", count=len(groups[0]))

    def _small_print(self) -> Iterator[str]:
        standings = self._standings
        if standings.tiebreaks:
            order = in_turn(tiebreak.name for tiebreak in standings.tiebreaks)
            if self._teams:
                yield say(
                    "Teams level on {criterion} are separated by {tiebreaks}.",
                    criterion=self._measure,
                    tiebreaks=order,
                )
            else:
                yield say(
                    "Players level on {criterion} are separated by {tiebreaks}.",
                    criterion=self._measure,
                    tiebreaks=order,
                )
        if standings.provisional:
            if self._teams:
                yield say("Some matches are still open, so this may change.")
            else:
                yield say("Some games are still open, so this may change.")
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
