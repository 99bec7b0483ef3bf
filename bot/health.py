"""Whether each part of the running bot is at work."""

import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Protocol

import discord

from bot.clock import Clock
from bot.config import Config
from bot.housekeeping import Housekeeping
from bot.ledger import LedgerKeeper
from bot.scheduler import Scheduler
from bot.service import Service, now
from core.league.settings import DAY, HOUR, MINUTE
from core.numbers import counted
from core.times import roughly
from storage import backup, file_facts
from storage.database import Reader
from storage.errors import StorageError

RECONNECTING = MINUTE  # Discord asks for that every few hours
WRITING = MINUTE
TIMERS_LATE = 15 * MINUTE
BACKUP_LATE = DAY + 2 * HOUR


class Watched(Protocol):
    """The parts of the running bot that are checked."""

    config: Config
    clock: Clock
    service: Service
    scheduler: Scheduler
    housekeeping: Housekeeping
    ledger: LedgerKeeper
    cut_off: dict[int, int]

    @property
    def guilds(self) -> Sequence[discord.Guild]: ...

    def is_ready(self) -> bool: ...


class Part(StrEnum):
    GATEWAY = "gateway"
    WRITER = "writer"
    TIMERS = "timers"
    BACKUPS = "backups"


async def stalls(bot: Watched) -> dict[Part, str]:
    """Each part that has stalled, and how. The words name no path, league or person."""
    found = {Part.GATEWAY: _gateway(bot), Part.WRITER: await _writer(bot)}
    try:
        found |= {Part.TIMERS: await _timers(bot), Part.BACKUPS: await _backups(bot)}
    except StorageError:
        found[Part.WRITER] = "the database cannot be read"
    return {part: how for part, how in found.items() if how}


def _gateway(bot: Watched) -> str:
    if not bot.is_ready():
        return "not connected to Discord yet"
    away = [since for since in bot.cut_off.values() if now() - since > RECONNECTING]
    return f"{counted(len(away), 'shard')} cut off for {roughly(now() - min(away))}" if away else ""


async def _writer(bot: Watched) -> str:
    writer = bot.service.writer
    if writer.busy_since is not None and time.monotonic() - writer.busy_since > WRITING:
        return "a write has taken over a minute"
    if writer.failing and writer.busy_since is None:
        with suppress(StorageError):  # or an idle bot would never show that it has recovered
            await writer.flush()
    return "the database refuses writes" if writer.failing else ""


async def _timers(bot: Watched) -> str:
    if bot.clock.doubted_since is not None and now() - bot.clock.doubted_since > RECONNECTING:
        return "the clock is in doubt until Discord tells the time"
    if failing := len(bot.scheduler.failing):
        return f"failing in {counted(failing, 'league')}"
    due = await bot.scheduler.oldest_due()
    return f"{roughly(now() - due)} late" if due is not None and now() - due > TIMERS_LATE else ""


async def _backups(bot: Watched) -> str:
    if bot.housekeeping.fault or bot.ledger.fault:
        return "backup_folder cannot be written, or the database cannot be copied"
    age = await backup_age(bot.config, bot.service.reader, now())
    return f"none for {counted(age // HOUR, 'hour')}" if age > BACKUP_LATE and bot.is_ready() else ""


async def backup_age(config: Config, reader: Reader, moment: int) -> int:
    """Seconds since the latest automatic backup, or else since the first league. 0 if none is owed."""
    first_league = await file_facts.first_write(reader)
    if not config.backups_kept or first_league is None:
        return 0
    taken = [at for at in backup.rotation(config.database, config.backups) if at <= moment]
    return moment - max([first_league, *taken])
