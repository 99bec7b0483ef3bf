"""The one way in to the leagues: rules go through the single writer, and reads see only what is saved."""

import gc
from collections.abc import Callable
from functools import cache
from random import SystemRandom
from typing import TypeVar

import discord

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
    # Not time.time(): a simulated Discord moves this clock.
    return int(discord.utils.utcnow().timestamp())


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
            batch.save(change)
            return batch, answer

        saved, answer = await self.writer.submit(job)
        return await saved.league(league_id), answer

    async def create(self, home: Home, actor: Member, rule: Callable[[Change], object]) -> League:
        async def job(batch: Batch) -> League:
            empty = League(id=await leagues.next_id(batch.transaction), home=home)
            change = begin(empty, actor)
            consequences.run(change, rule)
            await _check_room(batch, change.league)
            await leagues.insert(batch.transaction, empty)
            await proposals.drop_imports(batch.transaction, actor.account, home.channel)
            batch.save(change)
            return change.league

        return await self.writer.submit(job)


async def _check_room(batch: Batch, league: League) -> None:
    listings = await leagues.listings(batch.transaction, league.home.server)
    league_rules.check_room(league.home, [it.home for it in listings if not it.ended and it.id != league.id])
