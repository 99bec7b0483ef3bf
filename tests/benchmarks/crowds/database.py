"""A database made by the checkout on PYTHONPATH, in its own format.

    python database.py PATH PLAYERS ROUND open|finished CHANNELS

CHANNELS is JSON, with a [server, channel] for each copy of the league.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.service import Service
from storage.database import open_database
from tests.benchmarks import seasons


async def finish_round(path):
    async with open_database(path) as database:
        service = Service(database)
        await seasons.in_every_game(service, seasons.reporting)
        await seasons.deliver(service)
        await seasons.in_every_game(service, seasons._confirming)
        await seasons.deliver(service)


def main(path, players, until_round, state, channels):
    homes = json.loads(channels)
    asyncio.run(seasons.play(path, int(players), int(until_round)))
    if state == "finished":
        asyncio.run(finish_round(path))
    seasons.multiply(path, len(homes))
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "UPDATE leagues SET server = ?2, home = json_set(home, '$.server', ?2, '$.channel', "
            "?3) WHERE id = ?1",
            ((league, *home) for league, home in enumerate(homes, 1)),
        )
        # Each gets its sign-up card, which publishing then edits.
        database.execute(
            "INSERT INTO outbox (league, lane, notice) SELECT DISTINCT leagues.id, lane, notice"
            " FROM leagues, outbox WHERE leagues.id > 1"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
