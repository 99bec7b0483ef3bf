"""Copies of the database, taken through a read-only connection so that the bot need not stop."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from storage.errors import StorageError, explained

_SQLITE = b"SQLite format 3"
_STAMP = "%Y%m%d-%H%M%S"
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
            partial.touch(database.stat().st_mode & 0o777)  # no more readable than the database
            _write(database, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"{target} cannot be written: {error.strerror}.") from None


def _check_replaceable(database: Path, target: Path) -> None:
    if not database.stat().st_size:
        raise StorageError(f"{database} is empty, so there is nothing to back up.")
    if target.exists():
        with target.open("rb") as file:
            if file.read(len(_SQLITE)) not in (_SQLITE, b""):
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


def check_restored(database: Path) -> None:
    """SQLite would play the old file's write-ahead log over a backup copied into its place.

    Call this before connecting: closing any handle on the file drops the process's locks on it.
    """
    log = Path(f"{database.resolve()}-wal")
    with suppress(OSError), database.open("rb") as file:
        if log.stat().st_size and file.read(20)[18:] == _WITHOUT_A_LOG:
            raise StorageError(f"{log} is left over from before a backup was restored. Move it away.")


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


async def rotate(database: Path, folder: Path, now: int, keep: int) -> None:
    await back_up(database, folder / f"{database.stem}-{datetime.fromtimestamp(now, UTC):{_STAMP}}.db")
    for old in list(rotation(database, folder).values())[:-keep]:
        old.unlink()
