"""`roundkeeper doctor`: what a host should know. It only reads, and does not contact Discord."""

import os
import shutil
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec
from pathlib import Path

from bot.cli.vitals import Finding, ask_the_bot, examine_restore, examine_time
from bot.config import Config
from core.league.settings import Engine
from core.numbers import counted
from storage import backup, leagues, outbox
from storage.database import is_in_use, read_only
from storage.errors import StorageError

_ROOM_WANTED = 100_000_000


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
            yield "note", f"{config.database} does not exist yet; the first start makes it."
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
        if not config.web_listen and (public := sum(it.home.public_page for it in listings)):
            yield "note", f"public_page is on in {counted(public, 'league')}, but web_listen is not set."
        if waiting := len({league for league, _ in await outbox.lanes(reader)}):
            yield "note", f"Announcements are waiting in {counted(waiting, 'league')}; /mod queue says why."
