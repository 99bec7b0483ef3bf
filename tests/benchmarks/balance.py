"""Dealing even teams, beside a snake draft: python -m tests.benchmarks.balance"""

import random
from statistics import fmean, median

from core.balance import deal
from tests.benchmarks.timing import machine, race


def field(seed, size):
    chance = random.Random(seed)
    return [round(chance.gauss(1750, 250)) for _ in range(size)]


def snake(ratings, boards, teams):
    ranked = sorted(range(boards * teams), key=lambda it: -ratings[it])
    bands = [
        ranked[board * teams : (board + 1) * teams][:: -1 if board % 2 else 1] for board in range(boards)
    ]
    return list(zip(*bands, strict=True))


def spread(ratings, squads):
    """The range of the teams' mean ratings."""
    means = [fmean(ratings[it] for it in squad) for squad in squads]
    return max(means) - min(means)


def compare(size, boards, count):
    fields, teams = [field(seed, size) for seed in range(count)], size // boards
    print(f"\n{size} players, {teams} teams of {boards}: the range of mean ratings in {count} fields")
    for name, method in (("Roundkeeper", deal), ("snake draft", snake)):
        ranges = [spread(it, method(it, boards, teams)) for it in fields]
        print(f"  {name}  median {median(ranges):6.1f}  worst {max(ranges):6.1f}")
    seconds = race({at: (it.copy, lambda it: deal(it, boards, teams)) for at, it in enumerate(fields)}, 1)
    print(
        f"  a deal takes {median(seconds.values()) * 1e3:.0f} ms, "
        f"and {max(seconds.values()) * 1e3:.0f} at most"
    )


if __name__ == "__main__":
    print(machine())
    compare(200, 6, 100)
    compare(256 * 12, 12, 5)
