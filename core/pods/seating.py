"""Seating a round. The aims are weighed so that no amount of a later one makes up for an earlier."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import lcm
from random import Random

from msgspec import Struct

from core.pods.sizes import PodSize

EXACT = 12  # a field up to this gets the best seating, and a larger one a search
_EFFORT = 300_000  # swaps to weigh: a count, so that every machine seats alike
_NEAR = 5  # tables on either side with which one without a fault trades players
_KICKS = 400

Seats = tuple[int, ...]


class Field(Struct, frozen=True):
    scores: dict[int, Fraction]  # of those to be seated, with the higher seed first
    size: PodSize
    earlier: Sequence[Seats] = ()  # every table so far, with its first seat first
    byes: Sequence[int] = ()  # a player once for each that they have had
    apart: Sequence[tuple[int, int]] = ()


class Seating(Struct, frozen=True):
    pods: tuple[Seats, ...]
    byes: tuple[int, ...]
    repeats: int  # pairs who have met before
    proven: bool


def seat(field: Field) -> Seating:
    ranked = sorted(field.scores, key=lambda player: -field.scores[player])
    sizes, had = field.size.split(len(ranked)), Counter(field.byes)
    byes = sorted(ranked, key=had.__getitem__, reverse=True)[::-1][: len(ranked) - sum(sizes)]
    players = [player for player in ranked if player not in byes]
    costs = _Costs(field, players)
    proven = len(players) <= EXACT or len(sizes) == 1
    tables = _best(costs, sizes) if proven else _Search(costs, sizes).run()
    tables.sort(key=lambda table: (len(table) < field.size.usual, min(table)))
    firsts = Counter(seats[0] for seats in field.earlier if seats)
    pods = (
        sorted((players[at] for at in sorted(table, reverse=True)), key=firsts.__getitem__)
        for table in tables
    )
    repeats = sum((costs.met[0][at] & _mask(table)).bit_count() for table in tables for at in table) // 2
    return Seating(tuple(map(tuple, pods)), tuple(byes), repeats, proven)


def _mask(table: Sequence[int]) -> int:
    return sum(1 << at for at in table)


class _Costs:
    """Players go by their place in the ranking, and a set of them is a bit mask."""

    def __init__(self, field: Field, players: Sequence[int]) -> None:
        index = {player: at for at, player in enumerate(players)}
        scores = [field.scores[player] for player in players]
        unit, lowest = lcm(*(score.denominator for score in scores)), min(scores, default=0)
        self.usual, self.scores = field.size.usual, [int((score - lowest) * unit) for score in scores]
        self.met = [[0] * len(players)]  # whom each has met at least once, twice, and so on
        shorts = [0] * len(players)
        for seats in field.earlier:
            here = [index[player] for player in seats if player in index]
            for at in here:
                shorts[at] += len(seats) < self.usual
                self._meet(at, _mask(here) ^ 1 << at)
        self.apart = [0] * len(players)
        for one, other in field.apart:
            if one in index and other in index:
                self.apart[index[one]] |= 1 << index[other]
                self.apart[index[other]] |= 1 << index[one]
        self.spread = sum(self.scores) + 1
        self.fault = self.spread * self.spread
        self.repeat = self.fault * (sum(shorts) + 1)
        self.forbidden = self.repeat * len(players) ** 2 * len(self.met)
        # At a short table: for having sat at one, and least of all for a high score.
        self.short = [self.fault * count + score for count, score in zip(shorts, self.scores, strict=True)]

    def _meet(self, at: int, others: int) -> None:
        level = 0
        while others:
            if level == len(self.met):
                self.met.append([0] * len(self.scores))
            others, self.met[level][at] = others & self.met[level][at], others | self.met[level][at]
            level += 1

    def joining(self, at: int, others: int, is_short: bool) -> int:
        cost = self.short[at] if is_short else 0
        if self.met[0][at] & others:
            cost += self.repeat * sum((level[at] & others).bit_count() for level in self.met)
        return cost + self.forbidden * (self.apart[at] & others).bit_count() if self.apart[at] else cost

    def of(self, table: Sequence[int]) -> int:
        cost, others = self.spread * (self.scores[min(table)] - self.scores[max(table)]), 0
        for at in table:
            cost += self.joining(at, others, len(table) < self.usual)
            others |= 1 << at
        return cost


def _best(costs: _Costs, sizes: Sequence[int]) -> list[Seats]:
    cost_of = cache(costs.of)

    @cache
    def rest(players: Seats, left: tuple[int, ...]) -> tuple[int, tuple[Seats, ...]]:
        if len(left) <= 1:
            return (cost_of(players), (players,)) if left else (0, ())
        tries = []
        for size in sorted({*left}, reverse=True):
            at = left.index(size)
            for others in combinations(players[1:], size - 1):
                table = players[0], *others
                cost, tables = rest(
                    tuple(own for own in players if own not in table), left[:at] + left[at + 1 :]
                )
                tries.append((cost + cost_of(table), (table, *tables)))
        return min(tries, key=lambda tried: tried[0])

    return list(rest(tuple(range(sum(sizes))), tuple(sizes))[1])


class _Search:
    """From tables in order of score, it swaps players while that helps, and then tries a worse swap."""

    def __init__(self, costs: _Costs, sizes: Sequence[int]) -> None:
        ranked = iter(range(sum(sizes)))
        self.costs, self.effort = costs, _EFFORT
        self.tables = [tuple(next(ranked) for _ in range(size)) for size in sizes]
        self.cost = list(map(costs.of, self.tables))

    def run(self) -> list[Seats]:
        chance, count = Random(0), len(self.tables)
        self._descend({*range(count)})
        for _ in range(_KICKS):
            if self.effort <= 0 or not any(self.cost):
                break
            tables, cost = self.tables.copy(), self.cost.copy()
            one = chance.choice([at for at in range(count) if cost[at] >= self.costs.fault] or range(count))
            other = chance.choice([at for at in self._partners(one) if at != one][: 4 * _NEAR])
            self._swap(one, chance.choice(tables[one]), other, chance.choice(tables[other]))
            self._descend({one, other})
            if sum(self.cost) > sum(cost):
                self.tables, self.cost = tables, cost
        return self.tables

    def _partners(self, one: int) -> Iterator[int]:
        """The nearest first."""
        reach = len(self.tables) if self.cost[one] >= self.costs.fault else _NEAR + 1
        near = (at for step in range(1, reach) for at in (one + step, one - step))
        return (at for at in near if 0 <= at < len(self.tables))

    def _descend(self, changed: set[int]) -> None:
        """Tables with a fault go first, in case the effort runs out."""
        while changed and self.effort > 0:
            one = max(changed, key=self.cost.__getitem__)
            changed.remove(one)
            if other := next((at + 1 for at in self._partners(one) if self._improve(one, at)), 0):
                changed |= {one, other - 1}

    def _improve(self, one: int, other: int) -> bool:
        if not (self.cost[one] or self.cost[other]) or self.effort <= 0:
            return False
        costs, scores = self.costs, self.costs.scores
        ours, theirs = self._leaving(one), self._leaving(other)
        self.effort -= (len(ours) + 2) * (len(theirs) + 2)
        shorts = len(ours) < costs.usual, len(theirs) < costs.usual
        best, swap = 0, None
        for at, rest, high, low, saved in ours:
            for to, their_rest, their_high, their_low, they_saved in theirs:
                spread = max(high, scores[to]) - min(low, scores[to])
                spread += max(their_high, scores[at]) - min(their_low, scores[at])
                change = spread * costs.spread - saved - they_saved
                if change < best:
                    change += costs.joining(to, rest, shorts[0]) + costs.joining(at, their_rest, shorts[1])
                    if change < best:
                        best, swap = change, (at, to)
        if swap:
            self._swap(one, swap[0], other, swap[1])
        return swap is not None

    def _leaving(self, one: int) -> list[tuple[int, int, int, int, int]]:
        """Each player, with the others, their highest and lowest scores, and the cost that would go."""
        costs, table = self.costs, self.tables[one]
        scores, everyone = costs.scores, _mask(table)
        spread = costs.spread * (scores[table[0]] - scores[table[-1]])
        return [
            (at, rest, high, low, spread + costs.joining(at, rest, len(table) < costs.usual))
            for at in table
            for rest in [everyone ^ 1 << at]
            for high, low in [(scores[table[at == table[0]]], scores[table[-1 - (at == table[-1])]])]
        ]

    def _swap(self, one: int, at: int, other: int, to: int) -> None:
        for table, out, into in ((one, at, to), (other, to, at)):
            self.tables[table] = tuple(sorted({*self.tables[table], into} - {out}))
            self.cost[table] = self.costs.of(self.tables[table])
