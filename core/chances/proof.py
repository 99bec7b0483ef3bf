"""Trying every result of the last few games, tie-breaks included.

There are too many to rank them all. So points are tried first, then the tie-breaks that read no scores, and
scores only where a tie is left. Each step can only split the ties of the one before.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product, takewhile
from random import Random

from msgspec.structs import replace

from core.chances.race import (
    ANY,
    Ending,
    Question,
    Race,
    Verdict,
    counts_as,
    next_games,
    open_games,
    rounds_to_pair,
    with_results,
    without_open_games,
)
from core.formats.marks import outcome_of
from core.scoring import Standings, Tiebreak, standings

MOST_GAMES = 5
_WORK = 30_000_000  # in players times rounds ranked: about half a minute, counted so that answers never vary
_UNKNOWN = Fraction(1, 2)  # a share that proves neither

Results = tuple[Ending, ...]  # one for each open game


def by_every_result(race: Race, verdicts: dict[Question, Verdict]) -> bool:
    """Settles what it can of those that are open. Returns whether the rest truly are."""
    if any(map(rounds_to_pair, race.groups)):
        return False
    if sum(len(open_games(it)) for it in race.groups) <= MOST_GAMES:
        return _settle(race, verdicts, _WORK, {Verdict.IN, Verdict.OUT})
    sure, possible = race.places_in_a_group
    trials = [(sure, {Verdict.IN}), (possible, {Verdict.OUT})] if sure < possible else [(sure, set(Verdict))]
    exact = [
        len(open_games(group)) <= MOST_GAMES
        and places > 0
        and _settle(
            replace(race, groups=(group,), games_each=(1,), places=places),
            verdicts,
            _WORK // len(race.groups) // len(trials),
            proves,
        )
        for group in race.groups
        for places, proves in trials
    ]
    return all(exact) and sure == possible


def _settle(race: Race, verdicts: dict[Question, Verdict], work: int, proves: set[Verdict]) -> bool:
    inside = {player.number for group in race.groups for player in group.players}
    asked = [it for it, verdict in verdicts.items() if verdict is Verdict.OPEN and it[0] in inside]
    search = _Search(race, asked, work)
    if not search.run():
        return False
    verdicts.update((question, seen[0]) for question, seen in search.unrefuted() if seen[0] in proves)
    return search.bounded


def _within(tiebreaks: Sequence[Tiebreak], reach: int) -> list[str]:
    return [it.code for it in takewhile(lambda it: it.family.scores <= reach, tiebreaks)]


class _Search:
    def __init__(self, race: Race, asked: Sequence[Question], work: int) -> None:
        self._race, self._work, self.bounded = race, work, True
        self._games = [game for group in race.groups for game in open_games(group)]
        self._bare = [without_open_games(it) for it in race.groups]
        self._members = [{it.number for it in group.players} for group in race.groups]
        self._next = {number: self._games.index(game) for number, game in next_games(self._games).items()}
        self._seen: dict[Question, set[Verdict]] = {it: set() for it in asked}  # until both have been
        tables = [standings(it) for it in race.groups]
        self._points = {row.number: row.points for it in tables for row in it if row.number in race.eligible}
        tiebreaks = tables[0].tiebreaks
        self._steps = [_within(tiebreaks, reach) for reach in range(3)]
        self._tables: dict[tuple[int, int, Results], Standings] = {}

    def unrefuted(self) -> Iterator[tuple[Question, list[Verdict]]]:
        return ((question, [*seen]) for question, seen in self._seen.items() if seen)

    def run(self) -> bool:
        """False if it ran out of work."""
        worth, alike = self._race.groups[0].points.of, defaultdict(list)
        for ending in self._race.endings:
            alike[worth(ending.first), worth(ending.second)].append(ending)
        ways = list(product(alike, repeat=len(self._games)))
        Random(0).shuffle(ways)  # what is open shows itself sooner
        for gains in ways:
            if not self._seen:
                break
            shares = self._by_points(gains)
            for results in product(*map(alike.__getitem__, gains)):
                self._refine(results, shares, 0)
                if self._work < 0:
                    return False
        return True

    def _by_points(self, gains: Sequence[tuple[Fraction, Fraction]]) -> dict[int, Fraction]:
        if self._race.groups[1:]:
            return dict.fromkeys(self._points, _UNKNOWN)
        points = dict(self._points)
        for game, pair in zip(self._games, gains, strict=True):
            for number, gain in zip((game.first, game.second), pair, strict=True):
                if number in points:
                    points[number] += gain
        *_, last, following = [*sorted(points.values(), reverse=True), Fraction(-1)][: self._race.places + 1]
        level = _UNKNOWN if last == following else Fraction(1)
        return {number: Fraction(1) if it > last else level for number, it in points.items() if it >= last}

    def _refine(self, results: Results, shares: dict[int, Fraction], step: int) -> None:
        """`shares` are those before that step."""
        if not self._note(results, shares, final=False):
            return
        if step == len(self._steps):
            self._note(results, shares, final=True)
            return
        if step and self._steps[step] == self._steps[step - 1]:
            self._refine(results, shares, step + 1)
            return
        scored = self._to_score(results, shares, step)
        if scored and self._race.scores is None:
            self.bounded = False
            self._note(results, shares, final=True)
            return
        for way in product(
            *(self._with_scores(it) if at in scored else [it] for at, it in enumerate(results))
        ):
            if self._work < 0 or not self._note(results, shares, final=False):
                return
            self._refine(way, self._shares(way, step), step + 1)

    def _note(self, results: Results, shares: dict[int, Fraction], final: bool) -> bool:
        """Returns whether a tie stands in the way of some question."""
        tied = False
        for question in list(self._seen):
            number, given = question
            if given is not ANY:
                at = self._next[number]
                if (
                    counts_as(results[at].first if self._games[at].first == number else results[at].second)
                    is not given
                ):
                    continue
            share, seen = shares.get(number, 0), self._seen[question]
            if share == 0 or share == 1:
                seen.add(Verdict.IN if share else Verdict.OUT)
            elif final:
                seen.update((Verdict.IN, Verdict.OUT))
            else:
                tied = True
            if len(seen) > 1:
                del self._seen[question]
        return tied

    def _to_score(self, results: Results, shares: dict[int, Fraction], step: int) -> set[int]:
        """The played games whose scores that step reads, and that have not been given one."""
        near = {number for number, share in shares.items() if share < 1 and step}
        if step > 1:
            games = (it for group in self._race.groups for it in group.games)
            near = {
                side
                for it in games
                if it.first in near or it.second in near
                for side in (it.first, it.second)
            }
        return {
            at
            for at, (game, ending) in enumerate(zip(self._games, results, strict=True))
            if ending.first.played and not ending.score and near & {game.first, game.second}
        }

    def _with_scores(self, ending: Ending) -> list[Ending]:
        scores = self._race.scores or ()
        return [ending._replace(score=it) for it in scores if not it or outcome_of(it) is ending.first]

    def _shares(self, results: Results, step: int) -> dict[int, Fraction]:
        return self._race.shares([self._table(at, results, step) for at in range(len(self._bare))])

    def _table(self, at: int, results: Results, step: int) -> Standings:
        own = [it for it in zip(self._games, results, strict=True) if it[0].first in self._members[at]]
        key, group = (at, step, tuple(ending for _, ending in own)), self._bare[at]
        self._work -= len(group.players) + 50
        if not (table := self._tables.get(key)):
            table = standings(with_results(group, own), self._steps[step])
            self._work -= len(group.players) * group.rounds + 150
            if not step and len(own) < min(len(results), 4):  # only these come round again, and are few
                self._tables[key] = table
        return table
