"""Daily chores: backups, and forgetting the servers that the bot has left."""

import asyncio
import logging
from collections.abc import Collection

import discord

from bot.config import Config
from bot.service import Service, now
from bot.writer import Batch
from core.league.settings import DAY, HOUR
from storage import accounts, backup, leagues, proposals, servers
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, client: discord.Client, service: Service, config: Config) -> None:
        self._client = client
        self._service = service
        self._config = config
        self._task: asyncio.Task[None] | None = None

    async def start(self, present: Collection[int]) -> None:
        """`present` are the bot's servers now. It may have been removed from some while it was off."""
        await self.note_servers(present)
        self._task = self._task or asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def note_servers(self, present: Collection[int]) -> None:
        try:
            await self._service.writer.submit(lambda batch: servers.note(batch.transaction, present, now()))
        except StorageError as fault:
            log.error("The list of servers was not saved. %s", fault)

    async def _run(self) -> None:
        while True:
            try:
                await self._service.writer.submit(self._forget)
                pause = await self._back_up()
            except (StorageError, OSError) as fault:
                log.error("Daily backup and clean-up failed, and will be tried in an hour. %s", fault)
                pause = HOUR
            await asyncio.sleep(pause)

    async def _forget(self, batch: Batch) -> None:
        for league in await servers.abandoned(
            batch.transaction, now() - self._config.forget_after_days * DAY
        ):
            await batch.delete(league)
        await proposals.expire(batch.transaction, now())
        await accounts.forget_strays(batch.transaction)

    async def _back_up(self) -> int:
        """The seconds until the next is due."""
        config = self._config
        taken = backup.rotation(config.database, config.backups)
        # With no league left they still rotate, so that deleted data leaves the backups too.
        if not config.backups_kept or not (taken or await leagues.any_stored(self._service.reader)):
            return DAY
        wait = max(taken, default=0) + DAY - now()
        if wait > 0:
            return min(wait, DAY)
        await backup.rotate(config.database, config.backups, now(), config.backups_kept)
        return DAY
