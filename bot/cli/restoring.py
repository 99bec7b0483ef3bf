"""`roundkeeper restore`. It only puts the file in place: the bot makes it safe when it starts."""

import time
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from core.errors import Refusal
from core.numbers import counted
from storage import backup, file_facts, leagues, ledger
from storage.database import read_only, sole_writer
from storage.ledger import Ledger


async def restore_backup(file: Path, config: Config) -> list[str]:
    """Returns what to tell the host."""
    if backup.is_database_file(config.database, file):
        raise Refusal(f"{file} is the database itself. Name a backup, such as one in {config.backups}.")
    count, last_write = await _examine(file, config)
    now, path = int(time.time()), ledger.path_of(config.database, config.backups)
    with sole_writer(config.database):
        if (found := ledger.read(path)) is None:  # by an empty one, the bot knows any release's backup
            found = Ledger(complete_since=max(now, last_write + 1))
            try:
                ledger.write(path, found, file.stat().st_mode & 0o777 | 0o600)
            except OSError as error:
                raise Refusal(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from None
        kept = await backup.put_in_place(file, config.database, now)
    as_of = f", as of {datetime.fromtimestamp(last_write, UTC):%Y-%m-%d %H:%M} UTC" if count else ""
    lines = [f"Restored {counted(count, 'league')} from {file}{as_of}."]
    if kept:
        lines.append(f"The file that it replaces is kept as {kept}, and ages out with the backups.")
    if found.complete_since > last_write:
        lines.append(
            f"{config.backups} has no fingerprints from that far back, so erasures and deletions since then "
            "may be undone: do them again. Every public page gets a new link."
        )
    return [*lines, "Start the bot. It tells each running league, which then waits for a moderator."]


async def _examine(file: Path, config: Config) -> tuple[int, int]:
    """How many leagues it has, and when it was last written."""
    if not file.is_file():
        held = backup.held_in(config.database, config.backups)
        raise Refusal(f"there is no file {file}." + (f" The latest backup is {held[-1]}." if held else ""))
    if not file.stat().st_size:
        raise Refusal(f"{file} is empty. Name another backup.")
    async with read_only(file) as reader:
        await reader.check_integrity()
        return len(await leagues.listings(reader)), await file_facts.last_write(reader)
