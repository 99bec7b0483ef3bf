"""What points alone prove. A tie at the line proves nothing."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from core.chances.race import (
    ANY,
    GIVEN,
    Question,
    Race,
    Verdict,
    counts_as,
    next_games,
    open_games,
    rounds_to_pair,
)
from core.scoring import standings
from core.tournament import Outcome, Tournament


def by_points(race: Race) -> dict[Question, Verdict]:
    """For every player, and for each result of their next game if they have one."""
    return {
        question: verdict for group in race.groups for question, verdict in _Bounds(race, group).verdicts()
    }


class _Bounds:
    def __init__(self, race: Race, group: Tournament) -> None:
        self._race, self._points = race, group.points
        self._sure, self._possible = race.places_in_a_group
        games, self._to_pair = open_games(group), rounds_to_pair(group)
        self._next = next_games(games)
        worths = [group.points.of(side) for it in race.endings for side in (it.first, it.second)]
        self._best, self._worst = max(worths), min(worths)
        unpaired = [group.points.of(it) for it in Outcome]  # any kind of bye too
        self._best_unpaired, self._worst_unpaired = max(unpaired), min(unpaired)
        left = Counter(side for game in games for side in (game.first, game.second))
        self._floor: dict[int, Fraction] = {}
        self._ceiling: dict[int, Fraction] = {}
        for row in standings(group, ()):
            self._floor[row.number] = (
                row.points + left[row.number] * self._worst + self._to_pair * self._worst_unpaired
            )
            self._ceiling[row.number] = (
                row.points + left[row.number] * self._best + self._to_pair * self._best_unpaired
            )
        self._floors = sorted(it for number, it in self._floor.items() if number in race.eligible)
        # Two who meet next cannot both win, so they are counted together.
        self._partner = {
            number: game.first + game.second - number
            for number, game in self._next.items()
            if self._next[game.first] is self._next[game.second]
        }
        self._units = {frozenset((it, self._partner.get(it, it))) for it in self._floor}
        self._all_reaching = cache(self._count_reaching)

    def verdicts(self) -> Iterator[tuple[Question, Verdict]]:
        for number in self._floor:
            if number not in self._race.eligible:
                yield (number, ANY), Verdict.OUT
                continue
            found = [(given, self._verdict(number, *gains)) for given, gains in self._cases(number)]
            for given in (ANY, *GIVEN):
                if own := {verdict for case, verdict in found if given in (ANY, case)}:
                    yield (number, given), own.pop() if len(own) == 1 else Verdict.OPEN

    def _cases(self, number: int) -> set[tuple[Outcome, tuple[Fraction, Fraction, Fraction | None]]]:
        """What each next result adds to their floor and ceiling, and gives their partner."""
        worth, zero = self._points.of, Fraction()
        if not (number in self._next or self._to_pair):
            return {(ANY, (zero, zero, None))}
        known = number in self._next
        worst, best = (self._worst, self._best) if known else (self._worst_unpaired, self._best_unpaired)
        cases = {
            (
                counts_as(own),
                (worth(own) - worst, worth(own) - best, worth(other) if number in self._partner else None),
            )
            for own, other, _ in self._race.endings  # they are the same from either side
        }
        return cases if known else {*cases, (ANY, (zero, zero, None))}

    def _verdict(self, number: int, up: Fraction, down: Fraction, partners: Fraction | None) -> Verdict:
        floor, ceiling = self._floor[number] + up, self._ceiling[number] + down
        partner = self._partner.get(number, number)
        level = self._all_reaching(floor) - self._reaching(frozenset((number, partner)), floor)
        above = len(self._floors) - bisect_right(self._floors, ceiling)
        if partners is not None and partner in self._race.eligible:
            level += self._ceiling[partner] - self._best + partners >= floor
            above += self._floor[partner] <= ceiling < self._floor[partner] - self._worst + partners
        newcomers = self._race.newcomers
        if level < self._sure and (newcomers is None or newcomers < floor):
            return Verdict.IN
        return Verdict.OUT if above >= self._possible else Verdict.OPEN

    def _count_reaching(self, points: Fraction) -> int:
        return sum(self._reaching(unit, points) for unit in self._units)

    def _reaching(self, unit: frozenset[int], points: Fraction) -> int:
        """The most of them who can end on that many or more."""
        able = [it for it in unit if it in self._race.eligible and self._ceiling[it] >= points]
        if len(able) < 2:
            return len(able)
        one, other = (points - self._ceiling[it] + self._best for it in able)
        worth = self._points.of
        return 1 + any(worth(it.first) >= one and worth(it.second) >= other for it in self._race.endings)
