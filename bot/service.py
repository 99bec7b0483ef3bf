"""The one way in to the leagues: rules go through the single writer, and reads see only what is saved."""

import gc
from collections.abc import Callable, Sequence
from functools import cache
from random import SystemRandom
from typing import TypeVar

from bot import clock, series
from bot.repeats import Repeats
from bot.sites import copies
from bot.writer import Batch, Writer
from core.league import consequences
from core.league.change import Change, Member
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.state import League
from storage import leagues, proposals
from storage.database import Database

T = TypeVar("T")


def now() -> int:
    """By Discord's clock."""
    return int(clock.timestamp())


def begin(league: League, actor: Member | None) -> Change:
    return Change(league, actor, now(), SystemRandom())


@cache  # once a process
def _freeze_imports() -> None:
    """A full collection holds the GIL, and would spend some 50 ms of it walking what was imported."""
    gc.freeze()


class Service:
    def __init__(self, database: Database) -> None:
        _freeze_imports()
        self.reader = database.reader
        self.writer = Writer(database)
        self._repeats = Repeats()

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
            change = begin(await batch.league(league_id), actor)
            answer = consequences.run(change, rule)
            before, league = change.before, change.league
            if not league.ended and (before.ended or before.home.channel != league.home.channel):
                await _check_room(batch, league)
            await series.check(batch, change)
            self._repeats.count(change)
            await copies.follow(batch, change)
            batch.save(change)
            return batch, answer

        saved, answer = await self.writer.submit(job)
        return await saved.league(league_id), answer

    async def season(self, league: League) -> list[League]:
        """Its divisions, from the top down. A league in no series is a season by itself."""
        for season in await leagues.seasons(self.reader, league.home):
            if any(it.id == league.id for it in season):
                return [await self.league(it.id) for it in season]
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
            old = [await batch.league(it.id) for it in together]
            first = await leagues.next_id(batch.transaction)
            empty = [League(id=number, home=home) for number, home in enumerate(new, first)]
            changes = [begin(it, actor) for it in (*old, *empty)]
            rule(changes)
            for change in changes:
                consequences.follow(change)
                await copies.follow(batch, change)
            after = [it.league for it in changes]
            for league in after[len(old) :]:
                await _check_room(batch, league, after)
            for league in empty:
                await leagues.insert(batch.transaction, league)
            for change in changes:
                batch.save(change)
            return after

        return await self.writer.submit(job)

    async def create(self, home: Home, actor: Member, rule: Callable[[Change], object]) -> League:
        async def job(batch: Batch) -> League:
            empty = League(id=await leagues.next_id(batch.transaction), home=home)
            change = begin(empty, actor)
            consequences.run(change, rule)
            await _check_room(batch, change.league)
            await copies.follow(batch, change)
            await leagues.insert(batch.transaction, empty)
            await proposals.drop_imports(batch.transaction, actor.account, home.channel)
            batch.save(change)
            return change.league

        return await self.writer.submit(job)


async def _check_room(batch: Batch, league: League, unsaved: Sequence[League] = ()) -> None:
    known = {it.id: it for it in await leagues.listings(batch.transaction, league.home.server)}
    known |= {it.id: leagues.Listing(it.id, it.home, it.ended) for it in unsaved}
    league_rules.check_room(
        league.home, [it.home for it in known.values() if not it.ended and it.id != league.id]
    )
