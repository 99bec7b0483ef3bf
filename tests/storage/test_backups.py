"""Taking backups, what one may replace, and restoring one as docs/hosting.md says."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bot import housekeeping
from bot.app import create_bot
from bot.cli import roundkeeper
from bot.cli.doctor import examine
from bot.cli.restoring import restore_backup
from bot.config import Config
from bot.service import Service
from core.errors import Refusal
from core.league.settings import DAY
from storage import backup
from storage.database import open_database
from storage.errors import StorageError
from tests.storage.files import add_league, create, damage_the_log, names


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
        chores = housekeeping.Housekeeping(bot := create_bot(config), Service(opened), bot.clock, config)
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


async def test_nor_does_it_when_the_database_is_reached_through_a_link(database):
    link = database.with_name("link.db")
    link.symlink_to(database)
    for target in (link, database):
        with pytest.raises(StorageError, match="the database itself"):
            await backup.back_up(link, target)


@pytest.mark.parametrize("end", ["", "-wal", "-shm"])
async def test_an_export_never_overwrites_the_database(database, end, monkeypatch):
    monkeypatch.chdir(database.parent)
    arguments = ["export", "1", "--format", "json", "--output", database.name + end]
    ran = await asyncio.to_thread(CliRunner().invoke, roundkeeper, arguments)
    assert "is the database" in str(ran.exception)


@pytest.fixture
async def crashed(database, tmp_path):
    """What a kill leaves behind. copy.db, a folder up, was taken before the last league was made."""
    folder = tmp_path / "crashed"
    folder.mkdir()
    async with open_database(database) as opened:
        service = Service(opened)
        await create(service, "Spring")
        await backup.back_up(database, tmp_path / "copy.db")
        await create(service, "Summer")
        for file in tmp_path.glob("roundkeeper.db*"):
            shutil.copy(file, folder)
    return folder / "roundkeeper.db"


async def test_restoring_after_a_crash(crashed, tmp_path):
    old = tmp_path / "old"
    old.mkdir()
    for file in list(crashed.parent.glob("roundkeeper.db*")):
        shutil.move(file, old)
    shutil.copy(tmp_path / "copy.db", crashed)
    await add_league(crashed, "Autumn")
    assert await names(crashed) == ["Winter", "Spring", "Autumn"]
    assert await names(old / "roundkeeper.db") == ["Winter", "Spring", "Summer"]


async def test_a_backup_restored_beside_a_stale_log_is_refused(crashed, tmp_path):
    shutil.copy(tmp_path / "copy.db", crashed)
    with pytest.raises(StorageError, match="-wal is left over"):
        await add_league(crashed, "Autumn")
    crashed.with_name("roundkeeper.db-wal").unlink()
    await add_league(crashed, "Autumn")
    assert await names(crashed) == ["Winter", "Spring", "Autumn"]


async def test_a_file_that_is_no_backup_is_never_replaced(database):
    config = database.with_name("config.toml")
    config.write_text("log_level = 'info'")
    with pytest.raises(StorageError, match="not a backup"):
        await backup.back_up(database, config)
    assert config.read_text() == "log_level = 'info'"


async def test_an_emptied_database_does_not_replace_a_good_backup(database):
    copy = database.with_name("copy.db")
    await backup.back_up(database, copy)
    database.write_bytes(b"")
    with pytest.raises(StorageError, match="empty"):
        await backup.back_up(database, copy)
    assert copy.stat().st_size


async def test_a_backup_is_as_private_as_the_database(database):
    database.chmod(0o600)
    await backup.back_up(database, database.with_name("copy.db"))
    assert database.with_name("copy.db").stat().st_mode & 0o777 == 0o600


async def test_the_doctor_opens_the_latest_backup(database):
    config = Config(database=database)
    config.backups.mkdir()
    (config.backups / "roundkeeper-20260101-000000.db").write_bytes(b"junk" * 100)
    assert [text async for level, text in examine(config) if level == "problem" and "damaged" in text]


async def test_copies_from_before_an_upgrade_or_a_restore_age_out_with_the_backups(database):
    folder = database.with_name("backups")
    copies = [database.with_name(f"roundkeeper-{it}.db") for it in ("format-2", "replaced-20260101-000000")]
    for copy in copies:
        copy.touch()
    left = []
    for day in (1, 2, 3):
        await backup.rotate(database, folder, day * DAY, keep=3)
        left.append(len(backup.side_copies(database)))
    assert left == [2, 2, 0]


async def test_a_backup_that_a_wrong_clock_dated_in_the_future_is_the_first_to_go(database):
    folder = database.with_name("backups")
    for day in (1, 400, 2):
        await backup.rotate(database, folder, day * DAY, keep=2)
    assert list(backup.rotation(database, folder)) == [DAY, 2 * DAY]


@pytest.mark.parametrize("lost", [1, 300, 4095, 4096, 50_000])
async def test_a_half_copied_backup_is_neither_restored_nor_opened(database, lost):
    copy = database.with_name("copy.db")
    await backup.back_up(database, copy)
    copy.write_bytes(copy.read_bytes()[:-lost])
    before = database.read_bytes()
    with pytest.raises(Refusal, match=r"copy\.db is damaged, half copied.*Nothing was changed"):
        await restore_backup(copy, Config(database=database))
    assert database.read_bytes() == before
    with pytest.raises(StorageError, match=r"cut short|damaged"):
        await add_league(copy, "Spring")


async def run(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, roundkeeper, list(map(str, arguments)))


@pytest.mark.parametrize("command", [["backup"], ["export", "1", "--format", "csv", "--output"]])
async def test_no_other_database_and_no_automatic_backup_is_overwritten(database, command, monkeypatch):
    monkeypatch.chdir(database.parent)
    live, restored, foreign = (database.with_name(f"{it}.db") for it in ("live", "restored", "foreign"))
    await add_league(live, "Spring")
    await backup.back_up(live, database.with_name("roundkeeper-format-2.db"))
    await restore_backup(live, Config(database=restored))
    await backup.rotate(database, database.with_name("backups"), DAY, keep=2)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE notes (text)")
    automatic = *database.parent.glob("backups/*.db"), database.with_name("roundkeeper-format-2.db")
    for target in (live, restored, foreign, *automatic):
        before = target.read_bytes()
        assert "Choose another file" in str((await run(*command, target)).exception)
        assert target.read_bytes() == before
    assert [(await run(*command, "mine")).exit_code for _ in range(2)] == [0, 0]


async def test_a_command_in_the_wrong_folder_says_where_it_is(database, monkeypatch):
    backups, elsewhere = database.with_name("backups"), database.with_name("elsewhere")
    await backup.back_up(database, copy := backups / "copy.db")
    await restore_backup(copy, Config(database=database))
    monkeypatch.chdir(backups)
    assert f"in the bot's folder, {database.parent}." in str((await run("restore", "copy.db")).exception)
    assert not (backups / database.name).exists()
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    missing = f"no database at {elsewhere / database.name}."
    assert missing in str((await run("leagues")).exception)
    assert missing in (await run("restore", copy)).output
