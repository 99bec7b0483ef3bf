"""The requests that a week of 200 players costs Lichess: python -m tests.benchmarks.lichess

The real bot runs on a simulated Discord, against the stand-in.
"""

import asyncio
import re
from collections import Counter
from random import Random

from bot.demo.simulation import throwaway_simulation
from core.league.settings import HOUR
from tests.support.league import Club
from tests.support.lichess import start_on

HOURS = 7 * 24


async def week(played):
    """That share of the games is made with Play, each at a random hour, and runs for 90 minutes."""
    chance = Random(1)
    async with throwaway_simulation() as sim:
        club, lichess = Club(sim.env), sim.lichess
        await club.grant_bot()
        pairs = await start_on(club, lichess, [f"P{it}" for it in range(200)], threads="off")
        starts = {pair: chance.randrange(HOURS - 3) for pair in pairs[: round(played * len(pairs))]}
        running = {}
        for half_hour in range(2 * HOURS):
            for link in running.pop(half_hour, ()):
                lichess.games[link[-8:]]["status"] = "resign"
            for first, _ in (pair for pair, hour in starts.items() if 2 * hour == half_hour):
                await club.from_match(first, "play")
                running.setdefault(half_hour + 3, []).append(lichess.play_challenge(status="started"))
            await club.wait(HOUR / 2)
        decided = sum(bool(it.decision) for it in (await club.league()).games.values())
        kinds = Counter(re.sub(r"/p\d+$", "", it.path) for it in lichess.requests)
        print(f"{len(starts)} games played, {decided} found: {kinds.total()} requests", dict(kinds))


if __name__ == "__main__":
    for share in (1, 0):
        asyncio.run(week(share))
