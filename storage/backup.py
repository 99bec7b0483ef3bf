"""Copies of the database, taken through a read-only connection so that the bot need not stop."""

import asyncio
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from storage.errors import StorageError, explained
from storage.schema import APPLICATION_ID

_SQLITE = b"SQLite format 3"
_STAMP = "%Y%m%d-%H%M%S"
_OF_A_DATABASE = re.compile(r"-(\d{8}-\d{6}|format-\d+)$")  # which its name begins with
_WITHOUT_A_LOG = b"\1\1"  # bytes 18 and 19 of a backup's header; the live file has 2s there


def is_database_file(database: Path, path: Path) -> bool:
    """Whether it is the database, or one of the files that are kept beside it."""
    return path.resolve() in (Path(f"{database.resolve()}{end}") for end in ("", "-wal", "-shm", ".lock"))


async def back_up(database: Path, target: Path) -> None:
    """The target appears only once it is whole and sound."""
    if is_database_file(database, target):
        raise StorageError(f"{target} is the database itself. Choose another file.")
    await asyncio.to_thread(_copy, database, target)


def _copy(database: Path, target: Path) -> None:
    partial = target.parent / f"{target.name}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _check_replaceable(database, target)
        partial.unlink(missing_ok=True)
        try:
            partial.touch(database.stat().st_mode & 0o777 | 0o600)  # no more readable than the database
            _write(database, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"{target} cannot be written: {error.strerror}.") from None


def _check_replaceable(database: Path, target: Path) -> None:
    if not database.stat().st_size:
        raise StorageError(f"{database} is empty, so there is nothing to back up.")
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file, such as {target / 'copy.db'}.")
    is_served = Path(f"{target.resolve()}.lock").exists()  # as a backup is, once it has been restored
    if target.exists() and target.stat().st_size and (is_served or not is_a_backup(target)):
        raise StorageError(f"{target} exists and is not a backup. Choose another file.")


def _write(database: Path, target: Path) -> None:
    address = f"{database.resolve().as_uri()}?mode=ro"
    with (
        explained(f"{database} or its copy"),
        closing(sqlite3.connect(address, uri=True)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise StorageError(f"{database} is damaged, so no copy was kept. Restore an earlier backup.")


def is_sqlite(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE
    return False


def is_a_backup(path: Path) -> bool:
    """Call this before connecting: closing any handle on the file drops the process's locks on it."""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(72)
        return header[18:20] == _WITHOUT_A_LOG and int.from_bytes(header[68:]) == APPLICATION_ID
    return False


def check_restored(database: Path) -> None:
    """SQLite would play the old file's write-ahead log over a backup copied into its place."""
    log = Path(f"{database.resolve()}-wal")
    with suppress(OSError):
        if log.stat().st_size and is_a_backup(database):
            raise StorageError(f"{log} is left over from before a backup was restored. Move it away.")


def held_in(database: Path, folder: Path) -> list[Path]:
    """The database's backups: those that somebody named, and then the automatic ones, oldest first."""
    named = (path for path in folder.glob("*.db") if not _OF_A_DATABASE.search(path.stem))
    others = [path for path in named if path.resolve() != database.resolve() and is_a_backup(path)]
    return [*sorted(others), *rotation(database, folder).values()]


def check_present(database: Path, folder: Path) -> None:
    """An empty start would rotate every good backup away."""
    if not (database.is_file() and database.stat().st_size) and (backups := held_in(database, folder)):
        # A named backup may be newer than the automatic ones, and copying a folder resets files' times.
        older = list(rotation(database, folder).values())[:-1]
        choices = " or ".join(f"'roundkeeper restore {path}'" for path in backups if path not in older)
        raise StorageError(
            f"{database} is missing or empty, but {folder} holds backups. Restore the one made last: run "
            f"{choices}. To begin afresh, move that folder away."
        )


def rotation(database: Path, folder: Path) -> dict[int, Path]:
    """The automatic backups by the moment each was taken, oldest first."""
    found = {}
    prefix = f"{database.stem}-"
    for path in folder.glob("*.db"):
        if path.stem.startswith(prefix):
            with suppress(ValueError):  # somebody else named it
                stamp = datetime.strptime(path.stem.removeprefix(prefix), _STAMP)
                found[int(stamp.replace(tzinfo=UTC).timestamp())] = path
    return dict(sorted(found.items()))


def side_copies(database: Path) -> list[Path]:
    """The copies from before an upgrade or a restore."""
    name = re.compile(rf"{re.escape(database.stem)}-(format-\d+|replaced-[\d-]+)\.db(-wal)?")
    return sorted(path for path in database.parent.glob("*.db*") if name.fullmatch(path.name))


def is_automatic(path: Path, database: Path, folder: Path) -> bool:
    """Whether it is one of the copies that the bot made by itself."""
    own = *rotation(database, folder).values(), *side_copies(database)
    return path.resolve() in (copy.resolve() for copy in own)


async def rotate(database: Path, folder: Path, now: int, keep: int) -> None:
    latest = folder / f"{database.stem}-{datetime.fromtimestamp(now, UTC):{_STAMP}}.db"
    await back_up(database, latest)
    # One that a wrong clock dated in the future would otherwise never be the oldest.
    backups = [
        path for _, path in sorted(rotation(database, folder).items(), key=lambda pair: pair[0] <= now)
    ]
    for old in backups[:-keep]:
        old.unlink()
    for copy in side_copies(database):
        made = copy.stat().st_mtime_ns
        if made > latest.stat().st_mtime_ns:
            copy.touch()  # a wrong clock dated it
        elif len(backups) >= keep and made < backups[-keep].stat().st_mtime_ns:
            copy.unlink()  # it holds people who have been erased since, as the backups before that one did


async def put_in_place(backup: Path, database: Path, now: int) -> Path | None:
    """Returns where the file that it replaces is kept. Only the holder of the lock may call this."""
    database = database.resolve()
    incoming = database.with_name(f"{database.name}.restoring")
    await back_up(backup, incoming)
    stem = f"{database.stem}-replaced-{datetime.fromtimestamp(now, UTC):{_STAMP}}"
    names = (database.with_name(f"{stem}{f'-{number}' if number else ''}.db") for number in count())
    kept = next(name for name in names if not (name.exists() or Path(f"{name}-wal").exists()))
    try:
        for end in ("", "-wal"):  # as they are, since they may be damaged
            if (old := Path(f"{database}{end}")).exists() and old.stat().st_size:
                old.rename(f"{kept}{end}").touch()
        for end in ("-wal", "-shm"):
            Path(f"{database}{end}").unlink(missing_ok=True)
        incoming.replace(database)
    except OSError as error:
        raise StorageError(f"{database} cannot be replaced: {error.strerror}.") from None
    return kept if kept.exists() else None
