"""A database made by the checkout on PYTHONPATH, in its own format.

    python database.py PATH PLAYERS ROUND open|finished|START CHANNELS

START is the Unix time, on a whole minute, at which a draft of round 1 is to go out by itself.
CHANNELS is JSON, with a [server, channel] for each copy of the league.
"""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.service import Service
from core.league.rules import settings
from core.league.rules.rounds import drafts
from core.pairing import pair_in_order
from storage.database import open_database
from tests.benchmarks import seasons


async def finish_round(path):
    async with open_database(path) as database:
        service = Service(database)
        await seasons.in_every_game(service, seasons.reporting)
        await seasons.deliver(service)
        await seasons.in_every_game(service, seasons._confirming)
        await seasons.deliver(service)


async def schedule(path, start):
    async with open_database(path) as database:
        service = Service(database)
        typed = {"starts": time.strftime("%Y-%m-%d %H:%M", time.gmtime(start))}
        league, _ = await service.apply(
            1, seasons.MODERATOR, lambda change: settings.configure_all(change, typed)
        )
        job = drafts.pairing_job(league)
        accept = partial(drafts.accept_draft, job=job, pairings=job.pair(pair_in_order))
        await service.apply(1, seasons.MODERATOR, accept)


def main(path, players, until_round, state, channels):
    homes = json.loads(channels)
    asyncio.run(seasons.play(path, int(players), int(until_round)))
    if state == "finished":
        asyncio.run(finish_round(path))
    elif state != "open":
        asyncio.run(schedule(path, int(state)))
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
            " FROM leagues, outbox WHERE leagues.id > 1 AND lane = 'sign-up'"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
