"""When players could not be heard: the bot was off or cut off, their server down, or the database failing."""

from contextlib import suppress

import discord

from bot.service import Service, now
from bot.writer import Batch
from core.league.rules.deadlines.windows import Outage
from core.league.settings import DAY, MINUTE
from storage import outages
from storage.errors import StorageError
from storage.outages import Row

EVERYWHERE = 0  # in place of a server
BLIP = 30  # seconds: a gateway that resumes within this has cost nobody their answer
QUEUED = 30  # seconds that a write may have waited for the database before it was refused
KEPT = 90 * DAY  # no round is set to last longer, so an older outage changes nothing


class Outages:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client = client
        self._service = service
        self._past: list[Row] = []
        self._began: dict[int, int] = {}  # by server, those that are going on
        self._failing_since: int | None = None  # the database
        self._connected_at = now()
        self._saved_at: int | None = None  # None while there is news to save
        service.writer.in_every_batch.append(self._save)
        service.writer.listeners.append(self._on_commit)
        service.writer.fault_listeners.append(self._on_fault)

    async def load(self) -> None:
        """After a crash, the outage counts from the last write, as nothing tells when it really began."""
        rows = await outages.load(self._service.reader)
        self._past = [row for row in rows if row.ended]
        self._began = {EVERYWHERE: now()} | {row.server: row.began for row in rows if not row.ended}

    def of(self, server: int) -> list[Outage]:
        rows = (row for row in self._rows() if row.server in (EVERYWHERE, server))
        return [(row.began, row.ended or now()) for row in rows]

    def hears(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            self._begin(server, self._unnoticed_since())
        return server not in self._began

    async def lost(self, server: int = EVERYWHERE) -> None:
        self._begin(server, now())
        await self._flush()

    async def regained(self, server: int = EVERYWHERE) -> None:
        if server != EVERYWHERE:
            self._end(server)
        elif EVERYWHERE in self._began:
            self._reconnect()
        await self._flush()

    def _reconnect(self) -> None:
        """Servers may have come and gone meanwhile."""
        self._connected_at = now()
        self._end(EVERYWHERE)
        for guild in self._client.guilds:
            if guild.unavailable:
                self._begin(guild.id, now())
            elif guild.id in self._began:
                self._end(guild.id)

    def _unnoticed_since(self) -> int:
        """A server that nobody saw go may have been gone ever since the bot connected."""
        return now() if EVERYWHERE in self._began else self._connected_at

    def _begin(self, server: int, at: int) -> None:
        if server not in self._began:
            self._began[server] = at
            self._saved_at = None

    def _end(self, server: int) -> None:
        began = self._began.pop(server, self._unnoticed_since())
        self._saved_at = None
        if now() - began >= BLIP:
            self._past.append(Row(server, began, now()))

    def _rows(self) -> list[Row]:
        failing = [Row(EVERYWHERE, self._failing_since, now())] if self._failing_since else []
        return [*self._past, *failing, *(Row(server, began, None) for server, began in self._began.items())]

    async def _flush(self) -> None:
        with suppress(StorageError):  # then it goes with the next batch
            await self._service.writer.flush()

    def _save(self, batch: Batch) -> None:
        if self._saved_at is None or now() - self._saved_at >= MINUTE:
            self._past = [row for row in self._past if (row.ended or 0) > now() - KEPT]
            if_it_crashes = [] if EVERYWHERE in self._began else [Row(EVERYWHERE, now(), None)]
            outages.replace_all(batch.transaction, [*self._rows(), *if_it_crashes])
            self._saved_at = now()

    def _on_fault(self) -> None:
        self._failing_since = self._failing_since or now() - QUEUED
        self._saved_at = None

    def _on_commit(self, _batch: Batch) -> None:
        if self._failing_since:
            self._past.append(Row(EVERYWHERE, self._failing_since, now()))
            self._failing_since = None
