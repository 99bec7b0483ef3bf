"""Importing hostile JSON: python -m tests.benchmarks.imports

First how checking, importing and loading again scale, in processor time. Then the largest of each kind
through the bot, with the most processor time that the event loop spent in one stretch.
"""

import asyncio
import json
import time
from contextlib import suppress
from functools import partial

from bot.demo.simulation import throwaway_simulation
from core.errors import Refusal
from core.league.archive.checks import read_checked
from core.league.rules.archive import bring_in
from tests.benchmarks.timing import machine, race
from tests.support import league, rules
from tests.support.reading import offered

ADJUSTMENT = {"points": "1", "round": 0, "reason": "x"}
ROUND_OFF = {"outcome": "zero-bye", "requested": False}


def named(count, **own):
    return [{"name": f"P{number}", **own} for number in range(count)]


def swiss(size, rounds, **game):
    won = {"result": {"first": "win", "second": "loss"}, **game}
    games = [{"first": first, "second": first + 1, **won} for first in range(1, size, 2)]
    played = {"rounds": [{"games": games}] * rounds, "round": rounds}
    return {"settings": {"rounds": rounds + 1}, "players": named(size), **played}


# Each makes a file at that share of its limit.
FILES = {
    "4,096 namesakes": lambda share: {"players": [{"name": "Ann"}] * int(4096 * share)},
    "4,096 waiting": lambda share: {
        "settings": {"player_cap": 4096},
        "players": named(int(4096 * share), status="waiting"),
    },
    "10,000 adjustments": lambda share: {"players": named(int(50 * share), adjustments=[ADJUSTMENT] * 200)},
    "50,000 rounds off": lambda share: {
        "players": named(int(500 * share), bookings=dict.fromkeys(range(1, 101), ROUND_OFF))
    },
    "100,000 pairs apart": lambda share: {
        "players": named(1000),
        "apart": [[first, second] for first in range(1, int(200 * share) + 1) for second in range(501, 1001)],
    },
    "100,000 links": lambda share: swiss(int(2000 * share), 1, evidence=["https://example.org/a"] * 100),
    "102,400 games": lambda share: swiss(int(4096 * share), 50),
}


def encoded(file):
    return json.dumps(file, separators=(",", ":")).encode()


def imported(data):
    club = rules.Club(0)
    club.delivering = False
    club.mod(bring_in, read_checked(data))
    return club


def refuse(data):
    with suppress(Refusal):
        read_checked(data)
        raise AssertionError("It was taken.")


def scaling():
    print("Seconds at a quarter of the size, and at all of it; linear is 4x")
    for name, make in FILES.items():
        quarter, whole = (encoded(make(share)) for share in (0.25, 1))
        contenders = {}
        for data in (quarter, whole):
            contenders["import", data] = partial(bytes, data), imported
            contenders["load", data] = partial(imported, data), rules.Club.replayed
        taken = race(contenders, 3)
        for step in ("import", "load"):
            few, many = taken[step, quarter], taken[step, whole]
            print(f"  {name:20} {step:6} {few:.3f} {many:.3f} ({many / few:.1f}x)")
    too_many = encoded({"players": named(1, adjustments=[ADJUSTMENT] * 40_000)})
    print(f"  Refusing 40,000 adjustments: {race({'': (lambda: too_many, refuse)}, 3)['']:.3f}")


async def longest_stretch(action):
    """Of the loop's own thread, between two of its turns."""
    loop, longest, last = asyncio.get_running_loop(), 0.0, time.thread_time()
    run_once = loop._run_once

    def timed():
        nonlocal longest, last
        last = time.thread_time()
        run_once()
        longest = max(longest, time.thread_time() - last)

    loop._run_once = timed
    await asyncio.sleep(0)
    try:
        await action
    finally:
        del loop._run_once
    return longest


async def through_the_bot():
    print("Seconds for which confirming holds the event loop at a stretch, with the cards that follow")
    for name, make in FILES.items():
        async with throwaway_simulation() as sim:
            sim.env.settle_timeout = 120
            club = league.Club(sim.env)
            await club.grant_bot()
            asked = await club.mod("league import", file=("it.json", encoded(make(1))))
            assert "bring_in" in offered(asked)
            print(f"  {name:20} {await longest_stretch(club.press('Morgan', 'bring_in', asked)):.3f}")
            assert (await club.league()).entries


if __name__ == "__main__":
    print(machine())
    scaling()
    asyncio.run(through_the_bot())
