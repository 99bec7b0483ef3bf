"""Outbox to Discord: each lane of each league in order, by a task that ends when the lane is empty."""

import asyncio
import logging
from itertools import chain, repeat

import aiohttp
import discord

from bot.delivery import posting, roles, threads
from bot.delivery.posting import Blocked, Delivery
from bot.service import Service, begin
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.league import consequences, notices
from core.league.rules.deadlines import receipts
from storage import outbox
from storage.errors import StorageError

log = logging.getLogger(__name__)

Lane = tuple[int, str]
LIVE_PAUSE = 30  # seconds between edits of the live standings, which Discord rations
RETRY_SECONDS = (1, 30, 60, 120, 300)


class Courier:
    def __init__(self, client: discord.Client, service: Service, painter: Worker) -> None:
        self._client = client
        self._service = service
        self._painter = painter
        self._tasks: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        self._blocked: dict[Lane, str] = {}
        self._running = False
        service.writer.listeners.append(self._on_commit)

    async def start(self) -> None:
        """Deliver whatever is waiting, from before a restart too."""
        self._running = True
        for lane in await outbox.lanes(self._service.reader):
            self._wake(lane)

    async def stop(self) -> None:
        self._running = False
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def retry_blocked(self, league: int | None = None) -> None:
        """A blocked lane never retries on a timer, as Discord bans those who repeat refused requests."""
        for lane in list(self._blocked):
            if league in (None, lane[0]):
                self._wake(lane)

    def problems(self, league: int) -> list[str]:
        return [problem for (blocked, _), problem in self._blocked.items() if blocked == league]

    def _on_commit(self, batch: Batch) -> None:
        for lane in batch.lanes:
            self._wake(lane)

    def _wake(self, lane: Lane) -> None:
        self._woken.add(lane)
        if self._running and lane not in self._tasks:
            self._tasks[lane] = asyncio.create_task(self._work(lane))

    async def _work(self, lane: Lane) -> None:
        delays = chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1]))
        try:
            while lane in self._woken:
                self._woken.discard(lane)
                try:
                    for waiting in await outbox.waiting(self._service.reader, *lane):
                        await self._deliver(lane[0], waiting)
                    self._blocked.pop(lane, None)
                    if lane[1] == notices.LiveStandings.lane:
                        await asyncio.sleep(LIVE_PAUSE)
                except Blocked as blocked:
                    await self._park(lane, str(blocked))
                except LeagueGone:
                    self._blocked.pop(lane, None)
                except Exception as error:
                    log.warning("League %d: delivery is delayed by %r", lane[0], error)
                    await asyncio.sleep(next(delays))
                    self._woken.add(lane)
        finally:
            del self._tasks[lane]

    async def _deliver(self, league_id: int, waiting: outbox.Waiting) -> None:
        notice = waiting.notice
        delivery = Delivery(self._client, self._service, await self._service.league(league_id), waiting)
        arrived = True
        try:
            if isinstance(notice, notices.GameThread | notices.FriendlyCard):
                await threads.open_thread(self._service, delivery, notice.game)
            if isinstance(notice, notices.PlayerRole):
                await roles.keep_role(self._client, delivery, notice.entry)
            else:
                await delivery.post(self._painter)
        except Exception as error:
            if isinstance(error, Blocked | LeagueGone) or _may_pass(error):
                raise
            # Trying again would fail again, and hold up every notice behind this one.
            log.exception("League %d: %r cannot be delivered", league_id, notice)
            arrived = False

        async def mark(batch: Batch) -> None:
            if arrived and isinstance(notice, receipts.STARTING_A_CLOCK):
                change = begin(await batch.league(league_id), None)
                consequences.run(change, lambda it: receipts.delivered(it, notice, delivery.is_new))
                batch.save(change)
            outbox.mark_delivered(batch.transaction, league_id, waiting)

        await self._service.writer.submit(mark)

    async def _park(self, lane: Lane, problem: str) -> None:
        if self._blocked.get(lane) != problem:
            self._blocked[lane] = problem
            log.warning("League %d: announcements are held. %s", lane[0], problem)
            await posting.alert(self._client, await self._service.league(lane[0]), problem)


def _may_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 408, 429) or error.status >= 500
    return isinstance(error, OSError | aiohttp.ClientError | StorageError | discord.RateLimited)
