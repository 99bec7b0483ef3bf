"""What `roundkeeper doctor` can tell of time, of restores and of a bot that is running."""

import time
from collections.abc import AsyncIterator
from typing import Literal

import aiohttp

from bot import health
from bot.config import Config
from bot.ledger import is_restored
from core.league.settings import HOUR
from core.numbers import counted
from core.times import roughly
from storage import backup, figures, leagues, ledger
from storage.database import format_of, read_only

Finding = tuple[Literal["ok", "note", "problem"], str]

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


async def examine_time(config: Config, running: bool) -> AsyncIterator[Finding]:
    now = int(time.time())
    async with read_only(config.database) as reader:
        counts, age = await figures.load(reader, now + HOUR), await health.backup_age(config, reader, now)
    if counts.dated_ahead:
        yield (
            "problem",
            (
                f"The latest step of {counted(counts.dated_ahead, 'league')} is dated in the future. This "
                "machine's clock is behind, or was ahead: set it, and have moderators check their deadlines."
            ),
        )
    if any(taken > now + HOUR for taken in backup.rotation(config.database, config.backups)):
        yield "note", "A backup is dated in the future, so a clock is or was wrong. It is the next to go."
    if counts.oldest_due and now - counts.oldest_due > health.TIMERS_LATE:
        late = f"Timers are up to {roughly(now - counts.oldest_due)} late"
        why = "The bot is cut off or failing, or this machine's clock is ahead: see its log"
        yield ("problem", f"{late}. {why}.") if running else ("note", f"{late}; they fire at the next start.")
    if running and age > health.BACKUP_LATE:
        yield "problem", f"The bot has made no backup for {counted(age // HOUR, 'hour')}. See its log."


async def examine_restore(config: Config) -> AsyncIterator[Finding]:
    path, is_a_backup = ledger.path_of(config.database, config.backups), backup.is_a_backup(config.database)
    found = ledger.read(path)
    async with read_only(config.database) as reader:
        backup_format = await format_of(reader, config.database) if is_a_backup else 0
        restored, has_leagues = (
            await is_restored(reader, found, config, backup_format),
            await leagues.any_stored(reader),
        )
    if restored:
        yield (
            "note",
            "The database is a restored backup. The next start makes it safe, and tells each league.",
        )
    if has_leagues and found is None:
        yield "note", f"{path} is missing or damaged, so a restore could undo erasures. A start writes it."


async def ask_the_bot(config: Config) -> Finding:
    host, port = config.status_address
    host = _ANY_ADDRESS.get(host, host)
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}/healthz"
    try:
        async with aiohttp.request("GET", address, timeout=aiohttp.ClientTimeout(10)) as answer:
            parts = "; ".join((await answer.text()).splitlines())[:500]
    except (aiohttp.ClientError, TimeoutError):
        return "problem", f"The bot does not answer at {address}. Restart it, if it does not recover."
    return "ok" if answer.ok else "problem", f"The bot says: {parts}."
