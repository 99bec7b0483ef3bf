"""One task that sleeps until the earliest moment stored with any league, and fires what is due."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

import discord

from bot.cogs.rounds import drafting
from bot.delivery import threads
from bot.service import Service, now
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.errors import Refusal
from core.league.rules.deadlines import automatic, timers
from core.league.rules.rounds.drafts import Overtaken
from storage import leagues
from storage.errors import StorageError

log = logging.getLogger(__name__)

LONGEST_SLEEP = 6 * 3600  # a sleep does not count time that the machine spends suspended
AFTER_A_FAULT = 60
AT_ONCE = 20
STEPS_AT_ONCE = 50  # each holds a copy of its league until the commit, and players queue behind them


class Scheduler:
    def __init__(self, client: discord.Client, service: Service, worker: Worker) -> None:
        self._client = client
        self._service = service
        self._worker = worker
        self._awake_since: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._sleeping_until: int | None = None
        self._stale = False
        self._busy: dict[int, asyncio.Task[None]] = {}
        service.writer.listeners.append(self._on_commit)

    def start(self) -> None:
        """The bot can hear players from now on."""
        if self._awake_since is None:
            self._awake_since = now()
            self._wake()

    async def stop(self) -> None:
        self._awake_since = None
        tasks = list(self._busy.values())
        if self._task:
            tasks.append(self._task)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _on_commit(self, batch: Batch) -> None:
        if batch.soonest is not None and (
            self._sleeping_until is None or batch.soonest < self._sleeping_until
        ):
            self._wake()

    def _wake(self) -> None:
        self._stale = True
        if self._awake_since is None:
            return
        if self._task and not self._task.done():
            if self._sleeping_until is None:
                return
            self._task.cancel()
        self._sleeping_until = None
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            self._stale = False
            try:
                coming = await leagues.soonest(self._service.reader, AT_ONCE + 1)
            except StorageError as fault:
                log.error("%s", fault)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            coming = [(at, league) for at, league in coming if league not in self._busy]
            while coming and coming[0][0] <= now() and len(self._busy) < AT_ONCE:
                league = coming.pop(0)[1]
                self._busy[league] = asyncio.create_task(self._serve(league))
            if self._stale:
                continue
            if not coming or len(self._busy) >= AT_ONCE:
                return
            self._sleeping_until = min(coming[0][0], now() + LONGEST_SLEEP)
            await asyncio.sleep(self._sleeping_until - discord.utils.utcnow().timestamp())
            self._sleeping_until = None

    async def _serve(self, league_id: int) -> None:
        """Each league has a task of its own, so that one being paired holds up no other."""
        try:
            while due := timers.due_now(await self._service.league(league_id), now()):
                await self._fire(league_id, due)
            await self._service.writer.submit(lambda batch: batch.reschedule(league_id))
        except LeagueGone:
            pass
        except Exception:
            log.exception("League %d: a timed action failed, and will be tried again", league_id)
            await asyncio.sleep(AFTER_A_FAULT)
        finally:
            del self._busy[league_id]
            self._wake()

    async def _fire(self, league_id: int, due: Sequence[timers.Timer]) -> None:
        service = self._service
        if due[0].due is timers.Due.READING:
            await threads.read(
                self._client, service, await service.league(league_id), [it.game for it in due]
            )
            return
        if due[0].due is not timers.Due.DRAFT:
            rules = (
                partial(automatic.fire, step=step, awake_since=self._awake_since or 0)
                for step in automatic.steps(due)[:STEPS_AT_ONCE]
            )
            await asyncio.gather(*(service.apply(league_id, None, rule) for rule in rules))
            return
        try:
            await drafting.draft(service, self._worker, await service.league(league_id), None)
        except Overtaken:
            pass
        except (StorageError, LeagueGone):
            raise
        except Refusal as refusal:
            log.warning(
                "League %d: the next round could not be drafted. %s", league_id, type(refusal).__name__
            )
            await service.apply(league_id, None, automatic.hold)
