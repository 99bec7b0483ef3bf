"""Faults of the file or the disk, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import Refusal

_ADVICE = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk failed or is full. Check it",
    sqlite3.SQLITE_BUSY: "another program has it locked. Close that program",
    sqlite3.SQLITE_READONLY: "it is read-only. Check its owner and permissions",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check the path and its permissions",
    sqlite3.SQLITE_CORRUPT: "it is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "it is damaged, or not a database. Check the path, or restore a backup",
}


class StorageError(Refusal):
    """A fault of the file or the disk, which whoever runs the bot has to mend."""


class Damaged(StorageError):
    """The file is no whole database."""


class InUse(StorageError):
    """Another Roundkeeper is the one that writes."""


@contextmanager
def explained(what: object = "The database") -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _ADVICE:
            raise
        kind = Damaged if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else StorageError
        raise kind(f"{what} cannot be used: {_ADVICE[code]}.") from error
