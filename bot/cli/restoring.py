"""`roundkeeper restore`. It only puts the file in place: the bot makes it safe when it starts."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from core.errors import Refusal
from core.numbers import counted
from storage import backup, file_facts, leagues, ledger
from storage.database import read_only, sole_writer
from storage.errors import Damaged, StorageError
from storage.file_facts import Fact
from storage.ledger import Ledger


async def restore_backup(file: Path, config: Config) -> list[str]:
    """Returns what to tell the host."""
    if backup.is_database_file(config.database, file):
        raise Refusal(f"{file} is the database itself. Name a backup, such as one in {config.backups}.")
    _require_the_bots_folder(config)
    count, last_write, its_own = await _examine(file, config)
    path = ledger.path_of(config.database, config.backups)
    with sole_writer(config.database):
        known = await _all_that_is_known(config.database, ledger.read(path))
        try:  # even an empty one, by which the bot knows an earlier release's backup
            ledger.write(path, known, file.stat().st_mode & 0o777 | 0o600)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from None
        kept = await backup.put_in_place(file, config.database, int(time.time()))
    as_of = f", as of {datetime.fromtimestamp(last_write, UTC):%Y-%m-%d %H:%M} UTC" if count else ""
    lines = [f"Restored {counted(count, 'league')} from {file}{as_of}."]
    if kept:
        lines.append(f"The file that it replaces is kept as {kept}, and ages out with the backups.")
    else:
        lines.append(
            f"There was no database at {config.database.absolute()}. "
            "If the bot runs in another folder, delete that file and restore there."
        )
    if not known.covers(its_own, last_write):
        lines.append(
            f"{config.backups} has no fingerprints that are sure to cover all since then, so erasures and "
            "deletions may be undone: do them again. Every public page gets a new link."
        )
    return [*lines, "Start the bot. It tells each running league, which then waits for a moderator."]


def _require_the_bots_folder(config: Config) -> None:
    """Whoever looks through the backups is apt to restore one from there."""
    folder = config.database.resolve().parent
    if folder != config.backups.resolve() and not config.database.exists():
        has_ledger = ledger.path_of(config.database, folder).exists()
        if has_ledger and (folder.parent / f"{config.database.name}.lock").exists():
            raise Refusal(f"this is the folder of backups. Run this in the bot's folder, {folder.parent}.")


async def _all_that_is_known(database: Path, found: Ledger | None) -> Ledger:
    """The database that is replaced knows best, if it can be read and is not itself an old copy."""
    found = found or Ledger()
    if database.is_file() and not backup.is_a_backup(database):
        with suppress(StorageError):
            async with read_only(database) as reader:
                own, facts = await ledger.of_database(reader), await file_facts.load(reader)
            is_old = Fact.BACKUP_FORMAT in facts or (found.follows(own) and found.sessions > own.sessions)
            return found.with_those_of(own) if is_old else own.with_those_of(found)
    return found


async def _examine(file: Path, config: Config) -> tuple[int, int, Ledger]:
    """How many leagues it has, when it was last written, and what it knows of retractions."""
    if not file.is_file():
        held = backup.held_in(config.database, config.backups)
        raise Refusal(f"there is no file {file}." + (f" The latest backup is {held[-1]}." if held else ""))
    if not file.stat().st_size:
        raise Refusal(f"{file} is empty. Name another backup.")
    try:
        async with read_only(file) as reader:
            await reader.check_integrity()
            count = len(await leagues.listings(reader))
            return count, await file_facts.last_write(reader), await ledger.of_database(reader)
    except Damaged:
        raise Refusal(
            f"{file} is damaged, half copied or not a backup. Nothing was changed. "
            "Copy or unpack it again, or name another."
        ) from None
