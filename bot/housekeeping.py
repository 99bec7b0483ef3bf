"""Daily chores: backups, and forgetting what may no longer be kept."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

from bot import changes
from bot.clock import TOLERANCE, Clock
from bot.config import Config
from bot.gateway import ShardedBot
from bot.service import Service, now
from bot.terminal_erasures import TerminalErasures
from bot.writer import Batch
from core.league.rules import privacy
from core.league.settings import DAY, HOUR
from storage import accounts, backup, leagues, links, proposals, retractions
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, client: ShardedBot, service: Service, clock: Clock, config: Config) -> None:
        self._client = client
        self._clock = clock
        self._service = service
        self._config = config
        self._terminal_erasures = TerminalErasures(client, service, config.database)
        self._task: asyncio.Task[None] | None = None
        self._is_running = False
        self._is_idle = True
        self.fault: str | None = None  # why the last chores failed
        clock.listeners.append(self._wake)

    async def start(self, present: Collection[int]) -> None:
        """`present` are the bot's servers now. It may have been removed from some while it was off."""
        await self.note_servers(present)
        if not self._is_running:
            self._is_running = True
            self._wake()
            self._terminal_erasures.start()

    async def stop(self) -> None:
        self._is_running = False
        await self._terminal_erasures.stop()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def note_servers(self, present: Collection[int]) -> None:
        if self._clock.in_doubt:  # the chores do it once the time is known
            return
        try:
            await self._service.writer.submit(
                lambda batch: leagues.note_servers(batch.transaction, present, now())
            )
        except StorageError as fault:
            log.error("The list of servers was not saved. %s", fault)

    def _wake(self) -> None:
        """A pause was measured by a clock that may have changed since."""
        if self._is_running and self._is_idle:
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while not self._clock.in_doubt:
            self._is_idle = False
            try:
                await self._service.writer.submit(self._forget)
                pause, self.fault = await self._back_up(), None
            except (StorageError, OSError) as fault:
                log.error("Daily backup and clean-up failed, and will be tried in an hour. %s", fault)
                pause, self.fault = HOUR, str(fault)
            self._is_idle = True
            await asyncio.sleep(pause)

    async def _forget(self, batch: Batch) -> None:
        await self._delete_abandoned(batch)
        await _forget_fingerprints(batch)
        await proposals.expire(batch.transaction, now())
        batch.expires_before = now() - retractions.KEPT_SECONDS
        await accounts.forget_strays(batch.transaction)
        await links.forget_strays(batch.transaction, now())

    async def _delete_abandoned(self, batch: Batch) -> None:
        """Discord's list of servers decides, as the bot may have been invited back without noting it."""
        if self._client.cut_off:  # that list may be out of date too
            return
        await leagues.note_servers(batch.transaction, {guild.id for guild in self._client.guilds}, now())
        left_by = now() - self._config.forget_after_days * DAY
        for league in await leagues.abandoned(batch.transaction, left_by):
            await batch.delete(league)

    async def _back_up(self) -> int:
        """Take a backup if one is due. Returns the seconds until the next is."""
        config = self._config
        taken = backup.rotation(config.database, config.backups)
        # With no league left they still rotate, so that deleted data leaves the backups too.
        if not config.backups_kept or not (taken or await leagues.any_stored(self._service.reader)):
            return DAY
        # One that a wrong clock dated in the future says nothing of when the next is due.
        wait = max((at for at in taken if at <= now() + TOLERANCE), default=0) + DAY - now()
        if wait > 0:
            return min(wait, DAY)
        await backup.rotate(config.database, config.backups, now(), config.backups_kept)
        return DAY


async def _forget_fingerprints(batch: Batch) -> None:
    for league in await leagues.with_fingerprints(batch.transaction, now() - privacy.FINGERPRINT_DAYS * DAY):
        with suppress(StorageError):  # one damaged league must not stop the backups
            await changes.apply(batch, league, privacy.forget_fingerprints)
            batch.erases = True
