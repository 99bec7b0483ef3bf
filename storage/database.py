"""Opening the file: one connection that writes, and one that only reads."""

import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from storage import schema
from storage.backup import back_up, check_present, check_restored, is_a_backup
from storage.errors import Damaged, InUse, StorageError, explained

# On macOS, only fullfsync makes the disk itself write.
_PRAGMAS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON")
_FIRST_READ = "SELECT 1 FROM sqlite_master LIMIT 1"  # connecting reads nothing, so a bad file shows only here


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def rows(self, sql: str, *values: object) -> list[Any]:
        with explained():
            return list(await self.connection.execute_fetchall(sql, values))

    async def hold_still(self) -> None:
        """From now on see one moment's data, whatever is written meanwhile."""
        await self.rows("BEGIN")

    async def check_integrity(self) -> None:
        if await self.rows("PRAGMA integrity_check(1)") != [("ok",)]:
            raise Damaged("The database is damaged. Restore a backup.")


class Transaction(Reader):
    """Reads here see the transaction's own writes."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._queued: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._fault: Exception | None = None

    def queue(self, sql: str, *values: object) -> None:
        """Write with all other rows of the same statement, in one trip to the database's thread."""
        self._queued[sql].append(values)

    async def rows(self, sql: str, *values: object) -> list[Any]:
        if self._fault:
            raise self._fault
        queued, self._queued = self._queued, defaultdict(list)
        try:
            with explained():
                for statement, rows in queued.items():
                    await self._write(statement, rows)
            return await super().rows(sql, *values)
        except Exception as fault:
            # Rows queued by others may be missing now, so nothing after this may commit.
            self._fault = fault
            raise

    async def _write(self, sql: str, rows: list[tuple[object, ...]]) -> None:
        if len(rows) == 1:  # the usual case, which saves the trip to close a cursor
            await self.connection.execute_fetchall(sql, rows[0])
        else:
            # A cursor left to the collector would reset its statement from this thread,
            # perhaps while the database's thread is running it again.
            await (await self.connection.executemany(sql, rows)).close()


async def format_of(reader: Reader, path: Path) -> int:
    [(version, application, size, tables)] = await reader.rows(
        "SELECT user_version, application_id, page_count * page_size, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id, pragma_page_count, pragma_page_size"
    )
    if tables and application != schema.APPLICATION_ID:
        raise StorageError(f"{path} is another program's database. Choose another path.")
    if version > len(schema.MIGRATIONS):
        raise StorageError(f"{path} was written by a newer Roundkeeper. Upgrade, or restore a backup.")
    if tables and _is_cut_short(path, size):
        raise Damaged(f"{path} is cut short. Copy it again, or restore a backup.")
    return int(version)


def _is_cut_short(path: Path, size: int) -> bool:
    """SQLite fills up a half-copied last page with zeros, which its own checks may pass."""
    with suppress(FileNotFoundError):
        if Path(f"{path.resolve()}-wal").stat().st_size:
            return False  # the rest may be there
    return path.stat().st_size < size


@asynccontextmanager
async def read_only(path: Path, any_format: bool = False) -> AsyncIterator[Reader]:
    """Safe beside a running bot."""
    if not path.is_file():
        raise StorageError(
            f"There is no database at {path.absolute()}. Run this in the bot's folder, or give --config. "
            "The bot makes the file on its first start."
        )
    async with AsyncExitStack() as stack:
        with explained(path):
            address = f"{path.resolve().as_uri()}?mode=ro"
            connection = aiosqlite.connect(address, uri=True, isolation_level=None)
            reader = Reader(await stack.enter_async_context(connection))
            await connection.execute_fetchall(_FIRST_READ)
        if await format_of(reader, path) < schema.READABLE_SINCE and not any_format:
            raise StorageError(
                f"{path} is empty or in an older format. Start the bot once to bring it up to date."
            )
        yield reader


class Database:
    def __init__(self, writing: aiosqlite.Connection, reader: Reader) -> None:
        self._writing = writing
        self.reader = reader  # never sees what may yet be rolled back

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Only the single writer may use it: coroutines that share a connection share its transaction."""
        transaction = Transaction(self._writing)
        try:
            await transaction.rows("BEGIN IMMEDIATE")
            yield transaction
            await transaction.rows("COMMIT")
        finally:
            if self._writing.in_transaction:
                await self._writing.rollback()

    async def scrub(self) -> bool:
        """Deleted bytes linger in the write-ahead log until it is emptied, which a long read can prevent."""
        [(busy, _, _)] = await Reader(self._writing).rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy


@asynccontextmanager
async def open_database(path: Path, backups: Path | None = None) -> AsyncIterator[Database]:
    """Makes the file, unless `backups` shows that it has been lost, and brings it up to date."""
    if backups:
        check_present(path, backups)
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_writer(path))
        check_restored(path)
        from_a_backup = is_a_backup(path)
        with explained(path):
            writing = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            await writing.execute_fetchall(_FIRST_READ)
            version = await format_of(Reader(writing), path)
            for pragma in _PRAGMAS:
                await writing.execute_fetchall(f"PRAGMA {pragma}")
            if 0 < version < len(schema.MIGRATIONS):
                await back_up(path, path.with_name(f"{path.stem}-format-{version}.db"))
        await _migrate(writing, path, version)
        with explained(path):
            if from_a_backup and version:  # noted first, as turning the log on wipes the sign of it
                await writing.execute_fetchall(
                    "INSERT OR IGNORE INTO file_facts VALUES ('backup-format', ?)", [version]
                )
            await writing.execute_fetchall("PRAGMA journal_mode = WAL")
        yield Database(writing, await stack.enter_async_context(read_only(path)))


async def _migrate(writing: aiosqlite.Connection, path: Path, version: int) -> None:
    try:
        with explained(path):
            await schema.migrate(writing, version)
    except sqlite3.Error as error:
        raise StorageError(
            f"{path} could not be upgraded ({error}), and has lost nothing. Go back to the previous release."
        ) from error


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """A second writing process would not see the first one's leagues in memory."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"Another Roundkeeper is already running on {path}. Stop it first.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}. Check the path.") from None
    try:
        yield
    finally:
        lock.release()


def is_in_use(path: Path) -> bool:
    """Whether a running bot has it, or a command that writes."""
    if Path(f"{path.resolve()}.lock").exists():
        try:
            with sole_writer(path):
                pass
        except InUse:
            return True
    return False
