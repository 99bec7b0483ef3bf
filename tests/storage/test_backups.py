"""Taking backups, and restoring one as docs/hosting.md says."""

import asyncio
import shutil
from types import SimpleNamespace

import pytest

from bot import housekeeping
from bot.config import Config
from bot.service import Service
from storage import backup
from storage.database import open_database
from storage.errors import StorageError
from tests.storage.files import create, damage_the_log, names

DAY = 86400


async def test_one_backup_is_taken_a_day_and_the_oldest_go(database, monkeypatch):
    config = Config(database=database, backups_kept=3)
    config.backups.mkdir()
    (config.backups / "by-hand.db").touch()
    moment, done = 10 * DAY, asyncio.Event()

    async def sleep(seconds):
        nonlocal moment
        if moment >= 14 * DAY:
            done.set()
            await asyncio.Future()
        moment += seconds // 2 or seconds  # woken early, as by a restart

    monkeypatch.setattr(housekeeping, "now", lambda: moment)
    monkeypatch.setattr(housekeeping, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    async with open_database(database) as opened:
        chores = housekeeping.Housekeeping(Service(opened), config)
        await chores.start({1})
        await asyncio.wait_for(done.wait(), 60)
        await chores.stop()
    kept = sorted(config.backups.iterdir())
    assert [it.stem for it in kept] == [
        "by-hand",
        *(f"roundkeeper-197001{day}-000000" for day in (13, 14, 15)),
    ]
    assert await names(kept[-1]) == ["Winter"]


async def test_a_damaged_database_does_not_push_out_a_sound_backup(database):
    folder = database.with_name("backups")
    await backup.rotate(database, folder, DAY, keep=1)
    damage_the_log(database)
    with pytest.raises(StorageError, match="damaged"):
        await backup.rotate(database, folder, 2 * DAY, keep=1)
    assert [it.name for it in folder.iterdir()] == ["roundkeeper-19700102-000000.db"]


@pytest.mark.parametrize("end", ["", "-wal", "-shm"])
async def test_a_backup_never_overwrites_the_database(database, end):
    with pytest.raises(StorageError, match="the database itself"):
        await backup.back_up(database, database.with_name(database.name + end))


async def test_restoring_after_a_crash(database, tmp_path):
    copy, crashed = tmp_path / "copy.db", tmp_path / "crashed"
    crashed.mkdir()
    async with open_database(database) as opened:
        service = Service(opened)
        await create(service, "Spring")
        await backup.back_up(database, copy)
        await create(service, "Summer")
        for file in tmp_path.glob("roundkeeper.db*"):
            shutil.copy(file, crashed)
    restored = crashed / "roundkeeper.db"
    assert (crashed / "roundkeeper.db-wal").stat().st_size

    (crashed / "old").mkdir()
    for file in list(crashed.glob("roundkeeper.db*")):
        shutil.move(file, crashed / "old")
    shutil.copy(copy, restored)

    async with open_database(restored) as opened:
        await opened.reader.check_integrity()
        await create(Service(opened), "Autumn")
    assert await names(restored) == ["Winter", "Spring", "Autumn"]
    assert await names(crashed / "old" / "roundkeeper.db") == ["Winter", "Spring", "Summer"]
