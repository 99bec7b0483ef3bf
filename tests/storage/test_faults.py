"""A bad file or disk gives one clear message, and harms nothing."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import pytest

from bot.service import Service
from core.league.change import Member
from core.league.rules.registration import entries
from storage import schema
from storage.backup import back_up
from storage.database import open_database
from storage.errors import StorageError
from tests.storage.files import UNUSABLE, create, damage_the_log, execute, names


async def refusal_to_open(path):
    with pytest.raises(StorageError) as refusal:
        async with open_database(path):
            pass
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_room():
    """The system refuses every write to a file, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@asynccontextmanager
async def running(path):
    async with open_database(path) as database:
        yield Service(database)


async def register(service, name):
    await service.apply(1, Member(ord(name[0]), name), lambda it: entries.register(it, entries.NO_DETAILS))


async def players(service):
    league = await service.league(1)
    return [league.name(entry) for entry in league.entries]


@pytest.fixture(autouse=True)
def short_wait_for_locks(monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, timeout=0.05, **options))


@pytest.mark.parametrize(("spoil", "advice"), UNUSABLE)
async def test_an_unusable_file_is_refused_and_left_alone(database, spoil, advice):
    spoil(database)
    before = database.read_bytes()
    assert advice in await refusal_to_open(database)
    assert database.read_bytes() == before


async def test_a_locked_file_is_refused_at_start(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert "locked" in await refusal_to_open(database)
    assert await names(database) == ["Winter"]


async def test_a_full_disk_is_refused_at_start(database):
    with no_room():
        refusal = await refusal_to_open(database)
    assert "full" in refusal
    assert await names(database) == ["Winter"]


@pytest.mark.parametrize(("fault", "advice"), [(locked, "locked"), (lambda _path: no_room(), "full")])
async def test_a_fault_while_running_saves_nothing_and_passes_without_a_restart(
    database, fault, advice, monkeypatch
):
    monkeypatch.setattr("bot.writer.log.disabled", True)  # pytest's own files are on the full disk too
    async with running(database) as service:
        await register(service, "Ann")
        with pytest.raises(StorageError, match=f"Nothing was saved.*{advice}"), fault(database):
            await register(service, "Bob")
        assert await players(service) == ["Ann"]
        await register(service, "Cat")
    async with running(database) as service:
        assert await players(service) == ["Ann", "Cat"]


async def test_damage_met_while_running_is_named(database):
    damage_the_log(database)
    before = database.read_bytes()
    async with running(database) as service:
        for attempt in (service.league(1), create(service, "Summer")):
            with pytest.raises(StorageError, match=r"damaged\. Restore a backup"):
                await attempt
    assert database.read_bytes() == before


async def test_a_league_from_a_newer_release_stops_no_other(database):
    execute(database, """UPDATE log SET events = '[{"type": "Invented"}]'""")
    async with running(database) as service:
        with pytest.raises(StorageError, match="League 1 is damaged, or from a newer"):
            await service.league(1)
        assert (await create(service, "Summer")).id == 2


async def test_a_backup_that_does_not_fit_leaves_the_last_one(database):
    copy = database.with_name("copy.db")
    await back_up(database, copy)
    async with running(database) as service:
        await create(service, "Summer")
        with pytest.raises(StorageError, match="full"), no_room():
            await back_up(database, copy)
    assert await names(copy) == ["Winter"]
    assert list(copy.parent.glob("copy*")) == [copy]


async def test_a_backup_is_taken_before_a_migration(database, monkeypatch):
    version = len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE added (it)"))
    async with open_database(database):
        pass
    copy = database.with_name(f"roundkeeper-format-{version}.db")
    assert [execute(it, "PRAGMA user_version") for it in (copy, database)] == [[(version,)], [(version + 1,)]]
    assert await names(copy) == await names(database) == ["Winter"]


async def test_a_failed_migration_leaves_the_file_as_it_was(database, monkeypatch):
    before = database.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "DELETE FROM leagues; DROP TABLE absent"))
    assert "could not be upgraded" in await refusal_to_open(database)
    assert database.read_bytes() == before
