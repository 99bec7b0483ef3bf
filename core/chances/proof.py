"""Trying every result of the last few games, tie-breaks included.

There are too many to rank them all. So points are tried first, then the tie-breaks that read no scores, and
scores only where a tie is left. Each step can only split the ties of the one before.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product, takewhile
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
from core.tournament import Game

_MOST_GAMES = 5
_MOST_DOUBTS = 3  # players who may come back or claim a bye, each of whom doubles the work
_WORK = 30_000_000  # in players times rounds ranked: about half a minute, counted so that answers never vary
_UNKNOWN = Fraction(1, 2)  # a share that proves neither

Results = tuple[Ending, ...]  # one for each open game


def by_every_result(race: Race, verdicts: dict[Question, Verdict]) -> bool:
    """Settles what it can of the open verdicts. Returns whether the rest can really go either way."""
    pairings_to_come = race.free or any(map(rounds_to_pair, race.groups))
    if pairings_to_come or len(race.returning) + len(race.claiming) > _MOST_DOUBTS:
        return False
    ways = [race.after(*way) for way in product(_subsets(race.returning), _subsets(race.claiming))]
    as_it_is, answers, exact = _next_games(race), [], True
    for way in ways:
        # If a reopened game comes before the one that was asked about, only the outright verdict is safe.
        waylaid = {number for number, game in _next_games(way).items() if game != as_it_is.get(number)}
        own = {
            (number, given): verdict
            for (number, given), verdict in verdicts.items()
            if given is ANY or number not in waylaid
        }
        exact &= _try_all(way, own, _WORK // len(ways)) and len(own) == len(verdicts)
        answers.append(own)
    for number, given in [question for question, verdict in verdicts.items() if verdict is Verdict.OPEN]:
        found = {own.get((number, given), own[number, ANY]) for own in answers}
        if len(found) == 1:
            verdicts[number, given] = found.pop()
    return exact


def _subsets(numbers: frozenset[int]) -> list[frozenset[int]]:
    return [frozenset(some) for size in range(len(numbers) + 1) for some in combinations(numbers, size)]


def _next_games(race: Race) -> dict[int, Game]:
    return next_games([game for group in race.groups for game in open_games(group)])


def _try_all(race: Race, verdicts: dict[Question, Verdict], work: int) -> bool:
    """It works as `by_every_result` does, where only results are in doubt."""
    if sum(len(open_games(tournament)) for tournament in race.groups) <= _MOST_GAMES:
        return _settle(race, verdicts, work, {Verdict.IN, Verdict.OUT})
    sure, possible = race.places_in_a_group
    trials = [(sure, {Verdict.IN}), (possible, {Verdict.OUT})] if sure < possible else [(sure, set(Verdict))]
    work, exact = work // len(race.groups) // len(trials), sure == possible
    for group in race.groups:
        for places, proves in trials:
            alone = replace(race, groups=(group,), games_each=(1,), places=places)
            feasible = places > 0 and len(open_games(group)) <= _MOST_GAMES
            if not (feasible and _settle(alone, verdicts, work, proves)):
                exact = False
    return exact


def _settle(race: Race, verdicts: dict[Question, Verdict], work: int, proves: set[Verdict]) -> bool:
    inside = {player.number for group in race.groups for player in group.players}
    asked = [case for case, verdict in verdicts.items() if verdict is Verdict.OPEN and case[0] in inside]
    search = _Search(race, asked, work)
    if not search.run():
        return False
    verdicts.update((question, verdict) for question, verdict in search.unrefuted() if verdict in proves)
    return search.bounded


def _within(tiebreaks: Sequence[Tiebreak], reach: int) -> list[str]:
    """The first ones, until one reads more scores than that (see `Family.scores`)."""
    return [other.code for other in takewhile(lambda tiebreak: tiebreak.family.scores <= reach, tiebreaks)]


class _Search:
    def __init__(self, race: Race, asked: Sequence[Question], work: int) -> None:
        self._race, self._work, self.bounded = race, work, True
        self._games = [game for group in race.groups for game in open_games(group)]
        self._bare = [without_open_games(tournament) for tournament in race.groups]
        self._members = [{player.number for player in group.players} for group in race.groups]
        self._next = {number: self._games.index(game) for number, game in next_games(self._games).items()}
        # A question is dropped once both in and out have been seen.
        self._seen: dict[Question, set[Verdict]] = {case: set() for case in asked}
        tables = [standings(tournament) for tournament in race.groups]
        self._points = {
            row.number: row.points for standings in tables for row in standings if row.number in race.eligible
        }
        tiebreaks = tables[0].tiebreaks
        self._steps = [_within(tiebreaks, reach) for reach in range(3)]
        self._tables: dict[tuple[int, int, Results], Standings] = {}

    def unrefuted(self) -> Iterator[tuple[Question, Verdict]]:
        """The questions to which every ending gave the same answer."""
        return ((question, verdict) for question, seen in self._seen.items() for verdict in seen)

    def run(self) -> bool:
        """Returns False if it ran out of work."""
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
        if len(self._race.groups) > 1:
            return dict.fromkeys(self._points, _UNKNOWN)
        points = dict(self._points)
        for game, pair in zip(self._games, gains, strict=True):
            for number, gain in zip((game.first, game.second), pair, strict=True):
                if number in points:
                    points[number] += gain
        *_, last, following = [*sorted(points.values(), reverse=True), Fraction(-1)][: self._race.places + 1]
        level = _UNKNOWN if last == following else Fraction(1)
        return {
            number: Fraction(1) if total > last else level
            for number, total in points.items()
            if total >= last
        }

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
        choices = (
            self._with_scores(ending) if at in scored else [ending] for at, ending in enumerate(results)
        )
        for way in product(*choices):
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
                own = results[at].first if self._games[at].first == number else results[at].second
                if counts_as(own) is not given:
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
        if not step:
            return set()
        near = {number for number, share in shares.items() if share < 1}
        if step > 1:
            pairs = ((game.first, game.second) for group in self._race.groups for game in group.games)
            near = {side for pair in pairs if not near.isdisjoint(pair) for side in pair}
        return {
            at
            for at, (game, ending) in enumerate(zip(self._games, results, strict=True))
            if ending.first.played and not ending.score and near & {game.first, game.second}
        }

    def _with_scores(self, ending: Ending) -> list[Ending]:
        scores = self._race.scores or ()
        return [
            ending._replace(score=score) for score in scores if not score or outcome_of(score) is ending.first
        ]

    def _shares(self, results: Results, step: int) -> dict[int, Fraction]:
        return self._race.shares([self._table(at, results, step) for at in range(len(self._bare))])

    def _table(self, at: int, results: Results, step: int) -> Standings:
        own = [pair for pair in zip(self._games, results, strict=True) if pair[0].first in self._members[at]]
        key, group = (at, step, tuple(ending for _, ending in own)), self._bare[at]
        self._work -= len(group.players) + 50
        if not (table := self._tables.get(key)):
            table = standings(with_results(group, own), self._steps[step])
            self._work -= len(group.players) * group.rounds + 150
            if not step and len(own) < min(len(results), 4):  # only these come round again, and are few
                self._tables[key] = table
        return table
