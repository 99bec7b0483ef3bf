"""The single writer: one task applies jobs in order and commits whatever has queued up at once."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from core.errors import Refusal
from core.language import Language, say, speaking, spoken
from core.league.change import Change
from core.league.notices import Notice
from core.league.rules.deadlines.timers import next_due
from core.league.state import League
from storage import leagues, retractions
from storage.database import Database, Transaction
from storage.errors import StorageError

T = TypeVar("T")
log = logging.getLogger(__name__)

CACHE_SIZE = 60_000  # in games and people
TURN = 0.005  # seconds of rules before the event loop gets a turn


class LeagueGone(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say(
                "That league is not in this server, or has been deleted. "
                "/league list shows the ones that are."
            )
        )


class Batch:
    """One transaction, and the leagues as they will be if it commits."""

    def __init__(self, transaction: Transaction, committed: LRUCache[int, League]) -> None:
        self.transaction = transaction
        self.leagues: dict[int, League] = {}
        self.lanes: set[tuple[int, str]] = set()  # those with new notices
        self.by_hand: list[tuple[int, list[Notice]]] = []  # each step of a person's: its league and notices
        self.soonest: int | None = None  # of the moments that fall due in them
        self._committed = committed
        self.deleted: set[int] = set()
        self.erases = False  # what it removes must leave the disk too
        self.retracted: list[str] = []  # fingerprints of what no restore may bring back
        self.expires_before = 0  # older fingerprints than this go
        self._changed: set[int] = set()

    async def league(self, league_id: int) -> League:
        if league_id in self.deleted:
            raise LeagueGone
        if league_id not in self.leagues:
            found = self._committed.get(league_id) or await leagues.load(self.transaction, league_id)
            if found is None:
                raise LeagueGone
            self.leagues[league_id] = found
        return self.leagues[league_id]

    def save(self, change: Change) -> None:
        leagues.save(self.transaction, change)
        if (key := change.before.home.page_key) and key != change.league.home.page_key:
            self.retracted.append(retractions.of_page(key))
        self.leagues[change.league.id] = change.league
        self._changed.add(change.league.id)
        self.lanes.update((change.league.id, notice.lane) for notice in change.notices)
        self.lanes.update((change.league.id, kind.lane) for kind, _ in change.refreshes)
        if change.actor:
            self.by_hand.append((change.league.id, list(change.notices)))

    async def delete(self, league_id: int) -> None:
        self.retracted.append(await retractions.of_league(self.transaction, league_id))
        await leagues.delete(self.transaction, league_id)
        self.leagues.pop(league_id, None)
        self._changed.discard(league_id)
        self.deleted.add(league_id)
        self.erases = True

    async def reschedule(self, league_id: int) -> None:
        await self.league(league_id)
        self._changed.add(league_id)

    def finish(self) -> None:
        """Store what falls due next: once a league, however many changes it had."""
        moments = {league: _next_due(self.leagues[league]) for league in self._changed}
        for league, due in moments.items():
            leagues.set_due(self.transaction, league, due)
        self.soonest = min((due for due in moments.values() if due is not None), default=None)


Job = Callable[[Batch], Awaitable[T]]


class _Unsaved(Exception):
    """A batch's fault, which each of its submitters is told in their own language."""


class Writer:
    """Jobs share a transaction, so each must make every check that can refuse it before it writes."""

    def __init__(self, database: Database) -> None:
        self.committed: LRUCache[int, League] = LRUCache(CACHE_SIZE, _size)
        self.listeners: list[Callable[[Batch], None]] = []  # told of each commit
        self.fault_listeners: list[Callable[[], None]] = []  # told of each that the database refuses
        self.in_every_batch: list[Callable[[Batch], None]] = []
        self._database = database
        self._queue: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self.failing = False  # the database refused the latest batch
        self.busy_since: float | None = None  # by the monotonic clock, when the batch in hand began
        self._owes_scrub = False
        self._task: asyncio.Task[None] | None = None

    async def submit(self, job: Job[T]) -> T:
        """Answers once the job is on disk. Cancelling the caller does not cancel the job."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((partial(_in_language, spoken(), job), answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        try:
            return await answer
        except _Unsaved as fault:
            raise StorageError(
                say("Nothing was saved. {fault} Tell whoever hosts the bot.", fault=fault)
            ) from None

    async def flush(self) -> None:
        """Commit once more, behind whatever is queued."""

        async def nothing(_batch: Batch) -> None:
            pass

        await self.submit(nothing)

    async def finish(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        while self._queue:
            queued, self._queue = self._queue, []
            self.busy_since = time.monotonic()
            try:
                outcomes = await self._commit([job for job, _ in queued])
                self.failing = False
            except StorageError as fault:
                self.failing = True
                log.error("%s", fault)
                outcomes = [_Unsaved(fault)] * len(queued)
                for listener in self.fault_listeners:
                    listener()
            except Exception as fault:
                outcomes = [fault] * len(queued)
            self.busy_since = None
            for (_, answer), outcome in zip(queued, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)

    async def _commit(self, jobs: list[Job[Any]]) -> list[Any]:
        outcomes = []
        async with self._database.transaction() as transaction:
            batch = Batch(transaction, self.committed)
            turn_began = time.perf_counter()
            for job in jobs:
                try:
                    outcomes.append(await job(batch))
                except Exception as error:
                    outcomes.append(error)
                if time.perf_counter() - turn_began > TURN:
                    await asyncio.sleep(0)
                    turn_began = time.perf_counter()
            batch.finish()
            for addition in self.in_every_batch:
                addition(batch)
        self.committed.update(batch.leagues)
        for league in batch.deleted:
            self.committed.pop(league, None)
        for listener in self.listeners:
            listener(batch)
        self._owes_scrub |= batch.erases
        if self._owes_scrub:
            with suppress(StorageError):  # the batch is saved all the same, and the next one tries again
                self._owes_scrub = not await self._database.scrub()
        return outcomes


async def _in_language(language: Language, job: Job[T], batch: Batch) -> T:
    """A refusal goes back to whoever submitted the job."""
    with speaking(language):
        return await job(batch)


def _next_due(league: League) -> int | None:
    """A league whose timers raise must not fail its batch. The scheduler meets the fault, and reports it."""
    try:
        return next_due(league)
    except Exception:
        return 0


def _size(league: League) -> int:
    return min(CACHE_SIZE, 10 + len(league.games) + len(league.people))
