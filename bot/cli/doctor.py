"""`roundkeeper doctor`: what a host should know. It only reads, and does not contact Discord."""

import os
import shutil
import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import aiohttp

from bot import health
from bot.config import Config
from bot.ledger import is_restored
from core.league.settings import HOUR, Engine
from core.numbers import counted
from core.times import roughly
from storage import backup, figures, leagues, ledger, outbox
from storage.database import format_of, is_in_use, read_only
from storage.errors import StorageError

_ROOM_WANTED = 100_000_000

Finding = tuple[Literal["ok", "note", "problem"], str]

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


async def examine(config: Config) -> AsyncIterator[Finding]:
    yield "ok", "The configuration is sound."
    if not os.environ.get("DISCORD_TOKEN", "").strip():
        yield "note", "DISCORD_TOKEN is not set here; the bot needs it to run."
    if config.web_listen or config.web_url:
        yield _examine_web(config)
    problem = _folder_problem(config.database.resolve().parent, "database")
    if config.backups_kept:
        problem = problem or _folder_problem(config.backups.resolve(), "backup_folder")
    if problem:
        yield "problem", problem
    if not config.privacy_url:
        yield "note", "privacy_url is not set. Discord's terms want your privacy policy linked from the bot."
    try:
        backup.check_present(config.database, config.backups)
        if not config.database.exists():
            yield "note", f"{config.database.absolute()} does not exist yet; the first start makes it."
            return
        running = is_in_use(config.database)
        yield ("ok", "A bot is running on this database.") if running else ("note", "No bot is running.")
        for part in (_examine_database(config), examine_time(config, running), examine_restore(config)):
            async for finding in part:
                yield finding
        if running and config.status_listen:
            yield await ask_the_bot(config)
    except StorageError as fault:
        yield "problem", str(fault)
    for copy in backup.side_copies(config.database) if not config.backups_kept else ():
        yield "note", f"{copy} may hold erased people, and without backups it never ages out. Delete it."
    if taken := backup.rotation(config.database, config.backups):
        yield await _examine_backup(max(taken), taken[max(taken)])
    elif config.backups_kept:
        yield "note", "There is no automatic backup yet."
    else:
        yield "note", "Automatic backups are off."


def _examine_web(config: Config) -> Finding:
    if not config.web_listen:
        return "note", "web_url is set but web_listen is not, so no pages are served."
    if not config.web_url:
        address = f"http://{config.web_listen}"
        return "note", f"Links to public pages lead to {address}. Set web_url if others cannot reach that."
    return "ok", f"Public pages are served on {config.web_listen}, and linked as {config.web_url}."


async def _examine_backup(moment: int, path: Path) -> Finding:
    try:
        async with read_only(path, any_format=True) as reader:
            await reader.check_integrity()
    except StorageError:
        return "problem", f"The latest backup, {path}, is damaged. Take another with 'roundkeeper backup'."
    taken = datetime.fromtimestamp(moment, UTC)
    fresh = datetime.now(UTC) - taken < timedelta(days=2)
    return "ok" if fresh else "note", f"The latest backup is from {taken:%Y-%m-%d %H:%M} UTC."


def _folder_problem(wanted: Path, key: str) -> str | None:
    folder = next(path for path in (wanted, *wanted.parents) if path.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return f"{folder} cannot be written to. Check the {key} key and the folder's owner."
    if (free := shutil.disk_usage(folder).free) < _ROOM_WANTED:
        return f"Only {free // 1_000_000} MB are free in {folder}. Free some space."
    return None


async def _examine_database(config: Config) -> AsyncIterator[Finding]:
    backup.check_restored(config.database)
    async with read_only(config.database) as reader:
        await reader.hold_still()
        await reader.check_integrity()
        listings = await leagues.listings(reader)
        for listing in listings:
            league = await leagues.load(reader, listing.id)
            if league and league.restored_in and not league.ended:
                yield "note", f"League {listing.id} was restored, and its timers wait for a moderator."
            needs_gacrux = league and not league.ended and league.settings.pairing is Engine.DUTCH
            if needs_gacrux and not find_spec("gacrux"):
                yield "problem", f"League {listing.id} pairs by the Dutch system. Install the dutch extra."
        yield "ok", f"{config.database} is sound, with {counted(len(listings), 'league')} replayed."
        if not config.web_listen and (public := sum(other.home.public_page for other in listings)):
            yield "note", f"public_page is on in {counted(public, 'league')}, but web_listen is not set."
        if waiting := len({league for league, _ in await outbox.lanes(reader)}):
            yield "note", f"Announcements are waiting in {counted(waiting, 'league')}; /mod queue says why."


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
