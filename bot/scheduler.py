"""One task that sleeps until the earliest moment stored with any league, and fires what is due."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.cogs.rounds import drafting
from bot.delivery import pacing, roll_call, threads
from bot.outages import Outages
from bot.service import Service, now
from bot.sites.lookout import Lookout
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.errors import Refusal
from core.league.change import Change
from core.league.notices import Problem
from core.league.rules.deadlines import automatic, timers
from core.league.rules.rounds.drafts import Overtaken
from core.league.rules.seasons import invitations
from core.league.settings import HOUR
from core.league.state import League
from storage import leagues
from storage.errors import StorageError

log = logging.getLogger(__name__)

LONGEST_SLEEP = 6 * HOUR  # a sleep does not count time that the machine spends suspended
AFTER_A_FAULT = 60  # seconds, doubling up to an hour
AT_ONCE = 20
STEPS_AT_ONCE = 50  # each holds a copy of its league until the commit, and players queue behind them


class Scheduler:
    def __init__(
        self, client: discord.Client, service: Service, worker: Worker, outages: Outages, lookout: Lookout
    ) -> None:
        self._client = client
        self._service = service
        self._worker = worker
        self._outages = outages
        self._lookout = lookout
        self._awake = False
        self._task: asyncio.Task[None] | None = None
        self._sleeping_until: int | None = None
        self._stale = False  # something has changed since `_run` last read what is due
        self._busy: dict[int, asyncio.Task[None]] = {}
        # Leagues that wait hold none of the places in `_busy`, so that they delay no other.
        self._not_before: dict[int, int] = {}
        self._faults: Counter[int] = Counter()  # in a row
        self._reported: set[int] = set()  # leagues whose moderators know of these faults
        service.writer.listeners.append(self._on_commit)

    def start(self) -> None:
        self._awake = True
        self.look_again()

    def look_again(self) -> None:
        """A server that could not be heard may be back."""
        self._not_before = {league: at for league, at in self._not_before.items() if self._faults[league]}
        self._wake()

    async def stop(self) -> None:
        self._awake = False
        tasks = list(self._busy.values())
        if self._task:
            tasks.append(self._task)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _on_commit(self, batch: Batch) -> None:
        if batch.soonest is None:
            return
        if self._sleeping_until is None or batch.soonest < self._sleeping_until:
            self._wake()

    def _wake(self) -> None:
        self._stale = True
        if not self._awake:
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
                coming = await leagues.soonest(self._service.reader, AT_ONCE + 1 + len(self._not_before))
            except StorageError as fault:
                log.error("%s", fault)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            coming = sorted(
                (max(at, self._not_before.get(it, 0)), it) for at, it in coming if it not in self._busy
            )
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
        pacing.in_the_background.set(True)
        self._not_before.pop(league_id, None)
        try:
            await self._catch_up(league_id)
            del self._faults[league_id]
            self._reported.discard(league_id)
        except LeagueGone:
            pass
        except Exception as fault:
            await self._back_off(league_id, fault)
        finally:
            del self._busy[league_id]
            self._wake()

    async def _catch_up(self, league_id: int) -> None:
        while True:
            league = await self._service.league(league_id)
            if not self._outages.hears(league.home.server):
                self._not_before[league_id] = now() + LONGEST_SLEEP
                return
            due = timers.due_now(league, now())
            if not due:
                await self._service.writer.submit(lambda batch: batch.reschedule(league_id))
                return
            if due[0].due is timers.Due.LOOKING:  # it gives up its place, as a site can be slow
                self._not_before[league_id] = await self._lookout.take_turn(league, [it.game for it in due])
                return
            await self._fire(league, due)

    async def _back_off(self, league_id: int, fault: Exception) -> None:
        self._not_before[league_id] = now() + min(AFTER_A_FAULT << min(self._faults[league_id], 6), HOUR)
        self._faults[league_id] += 1
        if league_id in self._reported:
            log.warning("League %d: its timers are still failing, with %r", league_id, fault)
            return
        if isinstance(fault, StorageError):  # then no alert could be saved
            log.error("League %d: its timers wait for the database. %s", league_id, fault)
            return
        log.error("League %d: a timed action failed, and will be tried again", league_id, exc_info=fault)
        with suppress(Refusal):
            await self._service.apply(league_id, None, partial(Change.alert, problem=Problem.TIMERS))
            self._reported.add(league_id)

    def _take_step(self, step: Sequence[timers.Timer], change: Change) -> None:
        """Outages are looked up last thing: the write before this may have been a refused objection."""
        automatic.fire(change, step, self._outages.of(change.league.home.server))

    async def _fire(self, league: League, due: Sequence[timers.Timer]) -> None:
        service, server = self._service, league.home.server
        match due[0].due:
            case timers.Due.READING:
                await threads.read(self._client, service, league, [it.game for it in due])
            case timers.Due.CHECKING:
                guild, outages = self._client.get_guild(server), partial(self._outages.of, server)
                await roll_call.check(guild, service, league, [it.game for it in due], outages)
            case timers.Due.INVITATIONS:
                await service.apply_to_all(await service.season(league), None, invitations.close)
            case timers.Due.DRAFT:
                await self._draft(league)
            case _:
                rules = (partial(self._take_step, step) for step in automatic.steps(due)[:STEPS_AT_ONCE])
                await asyncio.gather(*(service.apply(league.id, None, rule) for rule in rules))

    async def _draft(self, league: League) -> None:
        try:
            await drafting.draft(self._service, self._worker, league, None)
        except Overtaken:
            pass
        except (StorageError, LeagueGone):
            raise
        except Refusal as refusal:
            why = type(refusal).__name__  # its words may name people
            log.warning("League %d: the next round could not be drafted. %s", league.id, why)
            await self._service.apply(league.id, None, automatic.hold)
