"""When players could not be heard.

The bot was off, cut off, banned or unsure of the time, their server was down, or the database was failing.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from bot.clock import TOLERANCE, Clock
from bot.service import Service, now
from bot.writer import Batch
from core.league.rules.deadlines.windows import Outage
from core.league.settings import DAY, MINUTE
from storage import outages
from storage.errors import StorageError
from storage.outages import EVERYWHERE, Row, covers, is_shard

log = logging.getLogger(__name__)

BLIP = 30  # seconds: a gateway that resumes within this has cost nobody their answer
QUEUED = 30  # seconds that a write may have waited for the database before it was refused
FAR_AHEAD = 30 * DAY  # for the last write alone to be a reason to go through every league
KEPT = 90 * DAY  # no round is set to last longer, so an older outage changes nothing


class Outages:
    """Each has a scope: one server, one shard, or everywhere."""

    def __init__(self, client: discord.Client, service: Service, clock: Clock) -> None:
        self.listeners: list[Callable[[], None]] = []  # told when one begins or ends
        self.clock = clock
        self._client = client
        self._service = service
        self._past: list[Row] = []
        self._began: dict[int, int] = {}  # by scope, those that are going on
        self._expected: set[int] = set()  # the servers with leagues, until the bot has first connected
        self._is_on = False  # it has connected, and is not stopping
        self._ban: asyncio.TimerHandle | None = None  # ends when Discord takes requests again
        self._failing_since: int | None = None  # the database
        self._saved_at: int | None = None  # None while there is news to save
        service.writer.in_every_batch.append(self._save)
        service.writer.listeners.append(self._on_commit)
        service.writer.fault_listeners.append(self._on_fault)
        clock.listeners.append(self._on_clock)

    async def load(self) -> None:
        """After a crash, the outage counts from the last write, as nothing tells when it really began."""
        rows = await outages.load(self._service.reader)
        self._expected = await outages.servers(self._service.reader)
        going_on = {row.server: row.began for row in rows if not row.ended}
        stopped = going_on.get(EVERYWHERE, now())
        self._past = [row for row in rows if row.ended]
        self._past += (Row(scope, began, stopped) for scope, began in going_on.items() if is_shard(scope))
        self._began = {server: going_on[server] for server in self._expected & going_on.keys()}
        self._began[EVERYWHERE] = stopped

    def of(self, server: int) -> list[Outage]:
        past = ((row.began, row.ended or now()) for row in self._ended() if covers(row.server, server))
        going_on = ((self._began[scope], now()) for scope in self._scopes(server) if scope in self._began)
        return _merged([*past, *going_on])

    def hears(self, server: int) -> bool:
        if self.clock.in_doubt or not self._is_there(server):
            return False
        return self._began.keys().isdisjoint(self._scopes(server))

    def heard_since(self, server: int) -> int:
        return max((end for _, end in self.of(server)), default=0)

    async def lost(self, scope: int = EVERYWHERE) -> None:
        self._is_on &= scope != EVERYWHERE
        if scope not in self._began:
            self._begin(scope, now())
            await self._spread()

    async def regained(self, scope: int = EVERYWHERE) -> None:
        self._is_on |= scope == EVERYWHERE
        if scope == EVERYWHERE or is_shard(scope):
            self._take_stock(scope)
        elif scope not in self._began:
            return
        self._end(scope)
        await self._spread()

    def banned(self, seconds: float) -> None:
        """The gateway stays up, but nobody can be answered."""
        if self._ban:
            self._ban.cancel()
        self._ban = asyncio.get_running_loop().call_later(seconds, self._unban)
        self._begin(EVERYWHERE, now())
        self._announce()

    def _unban(self) -> None:
        self._ban = None
        self._end(EVERYWHERE)
        self._announce()

    def _scopes(self, server: int) -> tuple[int, ...]:
        count = self._client.shard_count or 1
        return EVERYWHERE, outages.shard_of(server, count), server

    def _is_there(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        return guild is not None and not guild.unavailable

    def _take_stock(self, scope: int) -> None:
        """Servers may have come and gone meanwhile."""
        servers = self._expected.union(guild.id for guild in self._client.guilds)
        for server in servers:
            if covers(scope, server) and self._is_there(server):
                self._end(server)
            elif covers(scope, server):
                self._begin(server, now())
        if scope == EVERYWHERE:
            self._expected = set()

    def _on_clock(self) -> None:
        if self.clock.doubted_since is None:
            self._end(EVERYWHERE)
        else:
            self._begin(EVERYWHERE, self.clock.doubted_since)
        self._announce()

    def _begin(self, scope: int, at: int) -> None:
        if scope not in self._began:
            self._began[scope] = at
            self._saved_at = None

    def _end(self, scope: int) -> None:
        if scope == EVERYWHERE and (self.clock.in_doubt or self._ban or not self._is_on):
            return
        if scope not in self._began:
            return
        if scope == EVERYWHERE:
            self._forget_the_future()
        began = self._began.pop(scope)
        self._saved_at = None
        if now() - began >= BLIP:
            self._past.append(Row(scope, began, now()))

    def _forget_the_future(self) -> None:
        """A clock that was ahead may have left outages there, which would never run out."""
        moment = now()
        started_ahead = any((row.ended or 0) > moment + TOLERANCE for row in self._past)
        if started_ahead or self._began[EVERYWHERE] > moment + FAR_AHEAD:
            log.warning("The clock was ahead when the bot last ran. Timers that it set are brought back.")
            self._client.dispatch("clock_was_ahead")
        begun = (row for row in self._past if row.began < moment)
        self._past = [row._replace(ended=min(row.ended or moment, moment)) for row in begun]
        self._began = {scope: min(began, moment) for scope, began in self._began.items()}

    def _ended(self) -> list[Row]:
        failing = [Row(EVERYWHERE, self._failing_since, now())] if self._failing_since else []
        return [*self._past, *failing]

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()

    async def _spread(self) -> None:
        self._announce()
        with suppress(StorageError):  # then it goes with the next batch
            await self._service.writer.flush()

    def _save(self, batch: Batch) -> None:
        in_doubt = self.clock.in_doubt
        if self._saved_at is None or now() - self._saved_at >= MINUTE:
            self._past = [row for row in self._past if in_doubt or (row.ended or 0) > now() - KEPT]
            going_on = {EVERYWHERE: now()} | self._began  # the first in case it crashes
            rows = (Row(scope, began, None) for scope, began in going_on.items())
            outages.replace_all(batch.transaction, [*self._ended(), *rows])
            self._saved_at = now()

    def _on_fault(self) -> None:
        self._failing_since = self._failing_since or now() - QUEUED
        self._saved_at = None

    def _on_commit(self, _batch: Batch) -> None:
        if self._failing_since:
            self._past.append(Row(EVERYWHERE, self._failing_since, now()))
            self._failing_since = None


def _merged(spans: Iterable[Outage]) -> list[Outage]:
    """Time that was lost for two reasons is given back once."""
    merged: list[Outage] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged
