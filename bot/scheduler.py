"""One task that sleeps until the earliest moment stored with any league, and fires what is due."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot import clock, drafting
from bot.delivery import pacing, roll_call, threads
from bot.outages import Outages
from bot.service import Service, now
from bot.sites.lookups import Lookups
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.errors import Refusal
from core.league.change import Change
from core.league.notices import Problem
from core.league.rules.deadlines import automatic, timers
from core.league.rules.rounds.drafts import Overtaken
from core.league.rules.seasons import invitations
from core.league.settings import HOUR, MINUTE
from core.league.state import League
from storage.due import Due, soonest
from storage.errors import StorageError

log = logging.getLogger(__name__)

LONGEST_SLEEP = 6 * HOUR  # sleeps go by the monotonic clock, which drifts
AFTER_A_FAULT = 60  # seconds, doubling up to an hour
NOTICEABLE = 10 * MINUTE  # by which a timer is late
AT_ONCE = 20
STEPS_AT_ONCE = 50  # each holds a copy of its league until the commit, and players queue behind them


def _say_it_is_late(change: Change) -> None:
    if not change.league.ended:
        change.alert(Problem.CLOCK)


class Scheduler:
    def __init__(
        self, client: discord.Client, service: Service, worker: Worker, outages: Outages, lookups: Lookups
    ) -> None:
        self._client = client
        self._service = service
        self._worker = worker
        self._outages = outages
        self._lookups = lookups
        self._awake = False
        self._task: asyncio.Task[None] | None = None
        self._sleeping_until: int | None = None
        self._stale = False  # something has changed since `_run` last read what is due
        self._busy: dict[Due, asyncio.Task[None]] = {}
        self._unheard: set[int] = set()  # servers with something overdue, whose leagues are not even loaded
        # Leagues that wait hold none of the places in `_busy`, so that they delay no other.
        self._not_before: dict[int, int] = {}
        self._faults: Counter[int] = Counter()  # in a row
        self._reported: set[int] = set()  # leagues whose moderators know of these faults
        service.writer.listeners.append(self._on_commit)
        outages.listeners.append(self._look_again)

    def start(self) -> None:
        self._awake = True
        self._wake()

    @property
    def failing(self) -> set[int]:
        """The leagues whose timers raise."""
        return set(self._faults)

    async def oldest_due(self) -> int | None:
        """The earliest moment since which a league could have been served, and has not been."""
        overdue = (due for due in await self._coming() if due.at <= now())
        heard = (due for due in overdue if self._outages.hears(due.server))
        return min((max(due.at, self._outages.heard_since(due.server)) for due in heard), default=None)

    def _look_again(self) -> None:
        """A server has gone out of hearing or come back."""
        self._unheard = {server for server in self._unheard if not self._outages.hears(server)}
        for due, task in self._busy.items():
            if not self._outages.hears(due.server):
                task.cancel()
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
        for league in batch.deleted:
            del self._faults[league]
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
                coming = await self._coming()
            except StorageError as fault:
                log.error("%s", fault)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            busy = {due.league for due in self._busy}
            coming = [due for due in coming if due.league not in busy]
            while coming and coming[0].at <= now() and len(self._busy) < AT_ONCE:
                self._take_up(coming.pop(0))
            if self._stale:
                continue
            if not coming or len(self._busy) >= AT_ONCE:
                return
            self._sleeping_until = min(coming[0].at, now() + LONGEST_SLEEP)
            await asyncio.sleep(self._sleeping_until - clock.timestamp())
            self._sleeping_until = None

    async def _coming(self) -> list[Due]:
        found = await soonest(self._service.reader, AT_ONCE + 1 + len(self._not_before), self._unheard)
        return sorted(due._replace(at=max(due.at, self._not_before.get(due.league, 0))) for due in found)

    def _take_up(self, due: Due) -> None:
        """Each league has a task of its own, so that one being paired holds up no other."""
        if self._outages.hears(due.server):
            self._busy[due] = asyncio.create_task(self._serve(due))
            self._busy[due].add_done_callback(partial(self._put_down, due))
        else:
            self._unheard.add(due.server)
            self._stale = True

    def _put_down(self, due: Due, _task: object) -> None:
        del self._busy[due]
        self._wake()

    async def _serve(self, due: Due) -> None:
        league_id = due.league
        self._not_before.pop(league_id, None)
        try:
            if due.at in self._outages.clock.skipped[:-NOTICEABLE]:
                await self._service.apply(league_id, None, _say_it_is_late)
            await self._catch_up(league_id)
            del self._faults[league_id]
            self._reported.discard(league_id)
        except LeagueGone:
            pass
        except Exception as fault:
            await self._back_off(league_id, fault)

    async def _catch_up(self, league_id: int) -> None:
        while True:
            league = await self._service.league(league_id)
            pacing.errand.set(pacing.Errand(league.home.server, pacing.Rank.BACKGROUND))
            if not self._outages.hears(league.home.server):
                return
            due = timers.due_now(league, now())
            if not due:
                await self._service.writer.submit(lambda batch: batch.reschedule(league_id))
                return
            if due[0].due is timers.Due.LOOKING:  # it gives up its place, as a site can be slow
                self._not_before[league_id] = await self._lookups.take_turn(
                    league, [timer.game for timer in due]
                )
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
                await threads.read(self._client, service, league, [timer.game for timer in due])
            case timers.Due.CHECKING:
                guild, outages = self._client.get_guild(server), partial(self._outages.of, server)
                await roll_call.check(guild, service, league, [timer.game for timer in due], outages)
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
