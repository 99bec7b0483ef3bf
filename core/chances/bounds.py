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
    """For every player, and for each result of their next game if they have one.

    Whoever is not eligible is out as things stand, though the others must allow for their return.
    """
    return {
        question: verdict for group in race.groups for question, verdict in _Bounds(race, group).verdicts()
    }


class _Bounds:
    def __init__(self, race: Race, group: Tournament) -> None:
        self._race, self._points, self._rivals = race, group.points, race.rivals
        self._sure, self._possible = race.places_in_a_group
        games, self._to_pair = open_games(group), rounds_to_pair(group)
        self._next = next_games(games)
        worths = [group.points.of(side) for ending in race.endings for side in (ending.first, ending.second)]
        self._best, self._worst = max(worths), min(worths)
        unpaired = [group.points.of(outcome) for outcome in Outcome]  # any kind of bye too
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
        self._allow_for_second_thoughts()
        self._floors = sorted(floor for number, floor in self._floor.items() if number in race.eligible)
        # Two who meet next cannot both win, so they are counted together.
        self._partner = {
            number: game.first + game.second - number
            for number, game in self._next.items()
            if self._next[game.first] is self._next[game.second]
        }
        # Each such pair, and each other player alone.
        self._units = {frozenset((number, self._partner.get(number, number))) for number in self._floor}
        self._all_reaching = cache(self._count_reaching)

    def _allow_for_second_thoughts(self) -> None:
        """A bye may yet be claimed, and a game may be played after all, in place of a forfeit or a bye."""
        for number in self._race.claiming & self._ceiling.keys():
            self._ceiling[number] += self._points.of(Outcome.PAIRING_BYE)
        unsettled = list(self._race.free)
        for game in self._race.reopening:
            unsettled += [(game.first, game.first_outcome), (game.second, game.second_outcome)]
        for number, outcome in unsettled:
            if number in self._ceiling:
                had = self._points.of(outcome)
                self._floor[number] += min(self._worst, had) - had
                self._ceiling[number] += max(self._best, had) - had

    def verdicts(self) -> Iterator[tuple[Question, Verdict]]:
        for number in self._floor:
            if number not in self._race.eligible:
                yield (number, ANY), Verdict.OUT
                continue
            found = list(self._cases(number))
            for given in (ANY, *GIVEN):
                if own := {verdict for case, verdict in found if given in (ANY, case)}:
                    yield (number, given), own.pop() if len(own) == 1 else Verdict.OPEN

    def _cases(self, number: int) -> Iterator[tuple[Outcome, Verdict]]:
        """The verdict after each way in which their next round can end."""
        floor, ceiling = self._floor[number], self._ceiling[number]
        if number in self._next:
            worst, best = self._worst, self._best
        else:
            yield ANY, self._verdict(number, floor, ceiling, None)
            if not self._to_pair:
                return
            worst, best = self._worst_unpaired, self._best_unpaired
        worth = self._points.of
        # The endings are the same from either side.
        ways = {(counts_as(own), worth(own), worth(other)) for own, other, _ in self._race.endings}
        for given, gain, others_gain in ways:
            partners = others_gain if number in self._partner else None
            yield given, self._verdict(number, floor - worst + gain, ceiling - best + gain, partners)

    def _verdict(self, number: int, floor: Fraction, ceiling: Fraction, partners: Fraction | None) -> Verdict:
        """`partners` is what the next game gives the opponent, if it is the next for them too."""
        partner = self._partner.get(number, number)
        level = self._all_reaching(floor) - self._reaching(frozenset((number, partner)), floor)
        above = len(self._floors) - bisect_right(self._floors, ceiling)
        if partners is not None and partner in self._rivals:
            level += self._ceiling[partner] - self._best + partners >= floor
        if partners is not None and partner in self._race.eligible:
            above += self._floor[partner] <= ceiling < self._floor[partner] - self._worst + partners
        newcomers = self._race.newcomers
        if level < self._sure and (newcomers is None or newcomers < floor):
            return Verdict.IN
        return Verdict.OUT if above >= self._possible else Verdict.OPEN

    def _count_reaching(self, points: Fraction) -> int:
        return sum(self._reaching(unit, points) for unit in self._units)

    def _reaching(self, unit: frozenset[int], points: Fraction) -> int:
        """The most of them who can end on that many or more."""
        able = [number for number in unit if number in self._rivals and self._ceiling[number] >= points]
        if len(able) < 2:
            return len(able)
        one, other = (points - self._ceiling[number] + self._best for number in able)
        worth = self._points.of
        both = any(
            worth(ending.first) >= one and worth(ending.second) >= other for ending in self._race.endings
        )
        return 2 if both else 1
