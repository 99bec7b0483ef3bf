"""What a backup may replace, and who may read it."""

import pytest

from bot.cli.doctor import examine
from bot.config import Config
from storage.backup import back_up
from storage.database import open_database
from storage.errors import StorageError


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "league.db"):
        pass
    return tmp_path / "league.db"


async def test_a_file_that_is_no_backup_is_never_replaced(database):
    config = database.with_name("config.toml")
    config.write_text("log_level = 'info'")
    with pytest.raises(StorageError, match="not a backup"):
        await back_up(database, config)
    assert config.read_text() == "log_level = 'info'"


async def test_an_emptied_database_does_not_replace_a_good_backup(database):
    copy = database.with_name("copy.db")
    await back_up(database, copy)
    database.write_bytes(b"")
    with pytest.raises(StorageError, match="empty"):
        await back_up(database, copy)
    assert copy.stat().st_size


async def test_a_backup_is_as_private_as_the_database(database):
    database.chmod(0o600)
    await back_up(database, database.with_name("copy.db"))
    assert database.with_name("copy.db").stat().st_mode & 0o777 == 0o600


async def test_the_doctor_opens_the_latest_backup(database):
    config = Config(database=database)
    config.backups.mkdir()
    (config.backups / "league-20260101-000000.db").write_bytes(b"junk" * 100)
    assert [text async for level, text in examine(config) if level == "problem" and "damaged" in text]
