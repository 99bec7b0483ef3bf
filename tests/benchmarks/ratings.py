"""Replaying a series: python -m tests.benchmarks.ratings"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from msgspec.structs import replace

from bot.series_ratings import series_of
from bot.service import Service
from core.league.careers.series import replay
from core.league.careers.summary import summary_of
from core.league.careers.tables import tables
from core.league.settings import DAY
from storage.database import open_database
from tests.benchmarks import seasons
from tests.benchmarks.timing import machine, race
from tests.support.pictures import large

SEASONS, PLAYERS, ROUNDS = 20, 200, 8
TARGET = 1  # second


def leagues(count, players):
    """A round a week. Being new objects, they have no table worked out yet."""
    made = [replace(large(players, ROUNDS), id=number, ended_by=1) for number in range(1, count + 1)]
    for league in made:
        for number in league.rounds:
            league.update_round(number, published=(league.id * 13 + number) * 7 * DAY)
    return made


def from_leagues(given):
    return tables(replay([[summary_of(it)] for it in given]), {it.id for it in given})


def in_memory():
    sizes = [(SEASONS, PLAYERS), (10 * SEASONS, PLAYERS), (SEASONS, 10 * PLAYERS)]
    times = race({size: (lambda size=size: leagues(*size), from_leagues) for size in sizes}, 3)
    for (count, players), took in times.items():
        note = f"{took / times[sizes[0]]:.1f} times the first"
        if (count, players) == sizes[0]:
            note = f"{'meets' if took <= TARGET else 'MISSES'} {TARGET} s"
        print(f"{took:6.2f} s  {count} seasons of {players}, {count * players * ROUNDS // 2} games ({note})")


async def from_disk(path):
    """Seasons that were played through the rules, with every report and confirmation in their logs."""
    await seasons.play(path, PLAYERS, ROUNDS)
    seasons.multiply(path, SEASONS)
    with closing(sqlite3.connect(path)) as database, database:
        in_a_series = "json_set(home, '$.server', 1, '$.series', 'Club', '$.season', id)"
        database.execute(f"UPDATE leagues SET server = 1, home = {in_a_series}")
    async with open_database(path) as database:
        service = Service(database)

        async def timed(label):
            league, began = await service.league(1), process_time()
            tables(await series_of(service, league), range(SEASONS + 1))
            print(f"{process_time() - began:6.2f} s  {label}")

        await timed("the first look after a start, reading every log")
        await timed("the next look")
        await seasons.in_every_game(service, seasons.reporting, 1)
        await seasons.in_every_game(service, seasons._confirming, 1)
        await timed("after a new result")


def main():
    print(machine())
    in_memory()
    with TemporaryDirectory() as folder:
        asyncio.run(from_disk(Path(folder) / "league.db"))


if __name__ == "__main__":
    main()
