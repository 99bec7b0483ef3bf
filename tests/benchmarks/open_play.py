"""What a report costs in a large open league and in a small one: python -m tests.benchmarks.open_play"""

import asyncio
import statistics
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.service import Service
from core.league.change import Member
from core.league.records import Home
from core.league.results import Verdict
from core.league.rules import leagues, settings
from core.league.rules.open_play import challenges
from core.league.rules.registration import entries
from core.league.rules.results import reports
from core.league.rules.rounds import drafts
from core.league.settings import Settings
from storage.database import open_database
from tests.benchmarks.seasons import ACCOUNTS, MODERATOR
from tests.benchmarks.timing import machine

SAMPLE = 40
SIZES = {"20 players, 20 games": (20, 20), "500 players, 20,000 games": (500, 20_000 - 2 * SAMPLE)}
TARGET = 2


class Ladder:
    """League 1 of its own database. Each lap, everybody meets whoever is a step further along."""

    def __init__(self, service, players):
        self.service, self.played = service, 0
        self.members = [Member(ACCOUNTS + it, f"Player {it}", f"player{it}") for it in range(players)]

    async def do(self, member, rule, *arguments):
        return (await self.service.apply(1, member, lambda change: rule(change, *arguments)))[1]

    async def fill(self, games):
        await self.service.create(
            Home("League", 1, 1), MODERATOR, partial(leagues.create, settings=Settings())
        )
        await self.do(MODERATOR, settings.configure_all, {"format": "open"})
        await asyncio.gather(*(self.do(member, entries.register) for member in self.members))
        await self.do(MODERATOR, drafts.draft_fixtures)
        await self.do(MODERATOR, drafts.publish)
        while self.played < games:
            await asyncio.gather(*(self.simply_play() for _ in range(min(games - self.played, 250))))
            await self.service.writer.submit(lambda batch: batch.transaction.rows("DELETE FROM outbox"))

    async def next_pair(self):
        lap, place = divmod(self.played, len(self.members))
        self.played += 1
        one, other = self.members[place], self.members[(place + lap + 1) % len(self.members)]
        return one, other, (await self.service.league(1)).entry_of(other.account).id

    async def simply_play(self):
        one, other, opponent = await self.next_pair()
        said = await self.do(one, challenges.report_played, opponent, Verdict.WIN)
        await self.do(other, challenges.accept, said.id)

    async def timed(self, times, name, *step):
        start = time.process_time()
        answer = await self.do(*step)
        times[name].append(time.process_time() - start)
        return answer

    async def time_two_games(self, times):
        timed = partial(self.timed, times)
        one, other, opponent = await self.next_pair()
        said = await timed(
            "report of a game simply played", one, challenges.report_played, opponent, Verdict.WIN
        )
        await timed("its confirmation", other, challenges.accept, said.id)
        one, other, opponent = await self.next_pair()
        asked = await timed("challenge", one, challenges.challenge, opponent)
        await timed("its acceptance", other, challenges.accept, asked.id)
        game = await timed("report of that game", one, reports.report, asked.id, Verdict.WIN)
        await timed("confirmation of that", other, reports.confirm, game.id, game.reports[0].id)


async def main(folder):
    async with open_database(folder / "small.db") as small, open_database(folder / "large.db") as large:
        ladders, times = [], [defaultdict(list), defaultdict(list)]
        for database, (players, games) in zip((small, large), SIZES.values(), strict=True):
            ladders.append(Ladder(Service(database), players))
            await ladders[-1].fill(games)
        for _ in range(SAMPLE):  # in turn, so that a busy machine favours neither
            for ladder, own in zip(ladders, times, strict=True):
                await ladder.time_two_games(own)
    print(f"{machine()}\nMedian processor ms, until saved: {' | '.join(SIZES)}")
    for name in times[0]:
        few, many = (statistics.median(own[name]) * 1000 for own in times)
        met = "meets" if many <= TARGET * few else "MISSES"
        print(f"  {name:34}{few:7.2f}{many:7.2f}  {many / few:.1f}x ({met} {TARGET}x)")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
