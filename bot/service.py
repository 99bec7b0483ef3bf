"""The one way in to the leagues: rules go through the single writer, and reads see only what is saved."""

import gc
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from cachetools import LRUCache

from bot import changes, clock
from bot.writer import Batch, Writer
from core.league import consequences
from core.league.change import Change, Member
from core.league.records import Home
from core.league.rules import repeats
from core.league.state import League
from storage import leagues, proposals
from storage.database import Database


class StepCounter:
    """What each member has lately done that pings others. A restart forgets it, which no member can cause."""

    def __init__(self) -> None:
        # By league, round and account: when the count began, and the count.
        self._taken: LRUCache[tuple[int, int, int], tuple[int, Counter[repeats.Step]]] = LRUCache(10_000)

    def count(self, change: Change) -> None:
        """Refuses a step that its actor has taken too often."""
        if change.actor:
            key = change.league.id, change.league.round, change.actor.account
            since, taken = self._taken.get(key, (0, Counter()))
            if change.now >= since + repeats.LAPSE:
                since, taken = change.now, Counter()
            repeats.count(change, taken)
            if taken:
                self._taken[key] = since, taken


T = TypeVar("T")


def now() -> int:
    """The time by Discord's clock."""
    return int(clock.timestamp())


@cache  # once a process
def _freeze_imports() -> None:
    """A full collection holds the GIL, and would spend some 50 ms of it walking what was imported."""
    gc.freeze()


class Service:
    def __init__(self, database: Database) -> None:
        _freeze_imports()
        self.reader = database.reader
        self.writer = Writer(database)
        self._repeats = StepCounter()

    async def league(self, league_id: int) -> League:
        # Loading through the writer means that no commit can overtake the load.
        return self.writer.committed.get(league_id) or await self.writer.submit(
            lambda batch: batch.league(league_id)
        )

    async def apply(
        self, league_id: int, actor: Member | None, rule: Callable[[Change], T]
    ) -> tuple[League, T]:
        """The league comes back as its whole batch left it, so that a crowd of callers shares one copy."""

        async def job(batch: Batch) -> tuple[Batch, T]:
            change, answer = await changes.make(batch, league_id, actor, rule)
            self._repeats.count(change)
            await changes.save(batch, change)
            return batch, answer

        saved, answer = await self.writer.submit(job)
        return await saved.league(league_id), answer

    async def season(self, league: League) -> list[League]:
        """The divisions of the league's season, from the top down.

        A league in no series is a season by itself.
        """
        for season in await leagues.seasons(self.reader, league.home):
            if any(listing.id == league.id for listing in season):
                return [await self.league(listing.id) for listing in season]
        return [await self.league(league.id)]

    async def apply_to_all(
        self,
        together: Sequence[League],
        actor: Member | None,
        rule: Callable[[Sequence[Change]], object],
        new: Sequence[Home] = (),
    ) -> list[League]:
        """One rule for several leagues, and then for new ones with those homes: all of it, or nothing."""

        async def job(batch: Batch) -> list[League]:
            old = [await batch.league(league.id) for league in together]
            first = await leagues.next_id(batch.transaction)
            empty = [League(id=number, home=home) for number, home in enumerate(new, first)]
            made = [changes.begin(league, actor) for league in (*old, *empty)]
            rule(made)
            for change in made:
                consequences.follow(change)
            await changes.save(batch, *made)
            return [change.league for change in made]

        return await self.writer.submit(job)

    async def create(self, home: Home, actor: Member, rule: Callable[[Change], object]) -> League:
        async def job(batch: Batch) -> League:
            empty = League(id=await leagues.next_id(batch.transaction), home=home)
            change = changes.begin(empty, actor)
            consequences.run(change, rule)
            await changes.save(batch, change)
            await proposals.drop_imports(batch.transaction, actor.account, home.channel)
            return change.league

        return await self.writer.submit(job)
