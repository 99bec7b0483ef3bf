"""Seating at tables of four, beside a greedy seater: python -m tests.benchmarks.seating"""

import statistics
import time
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

from core.pods.seating import Field, seat
from core.pods.sizes import PodSize
from tests.benchmarks.timing import machine

SIZE, ROUNDS, SEASONS, WIN, TARGET = PodSize.parse("4"), 7, 20, 5, 2


def ours(field):
    return seat(field).pods


def greedy(field):
    """From the top, each table takes the highest player who has met the fewest of those at it."""
    met = {pair for seats in field.earlier for pair in combinations(sorted(seats), 2)}
    left, tables = sorted(field.scores, key=lambda it: -field.scores[it]), []
    for size in field.size.split(len(left)):
        table = []
        while len(table) < size:
            table.append(min(left, key=lambda it: sum((min(it, at), max(it, at)) in met for at in table)))
            left.remove(table[-1])
        tables.append(tuple(table))
    return tables


def season(seater, players, seed):
    """Repeated pairs, players at a short table twice, a table's mean spread and the slowest round."""
    chance, earlier, spreads, slowest = Random(seed), [], [], 0
    strength = {it: chance.lognormvariate(0, 0.7) for it in range(players)}
    scores = dict.fromkeys(strength, Fraction(0))
    for _ in range(ROUNDS):
        start = time.process_time()
        tables = seater(Field(dict(scores), SIZE, tuple(earlier)))
        slowest = max(slowest, time.process_time() - start)
        spreads += [max(map(scores.get, it)) - min(map(scores.get, it)) for it in tables]
        for table in tables:
            scores[chance.choices(table, [strength[it] for it in table])[0]] += WIN
        earlier += tables
    met = Counter(pair for seats in earlier for pair in combinations(sorted(seats), 2))
    short = Counter(it for seats in earlier if len(seats) < SIZE.usual for it in seats)
    twice = sum(count > 1 for count in short.values())
    return met.total() - len(met), twice, float(statistics.mean(spreads)), slowest


def main():
    print(machine(), f"\n{ROUNDS} rounds of four, {WIN} points for a win, processor time")
    for players, seasons in ((62, SEASONS), (1024, 1)):
        for seater in (ours, greedy):
            repeats, twice, spread, slowest = zip(
                *(season(seater, players, seed) for seed in range(seasons)), strict=True
            )
            print(
                f"{players} players, {seasons} seasons, {seater.__name__}: {sum(repeats)} repeated pairs, "
                f"{sum(twice)} players twice at a short table, scores {statistics.mean(spread):.2f} apart, "
                f"slowest round {max(slowest):.2f} s" + " (MISSES the target)" * (max(slowest) > TARGET)
            )


if __name__ == "__main__":
    main()
