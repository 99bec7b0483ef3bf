import asyncio
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bot.cli import roundkeeper
from core.errors import Refusal
from storage import backup
from tests.storage.files import UNUSABLE, damage_the_log


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: SimpleNamespace(free=10**10))
    return lambda: asyncio.to_thread(CliRunner().invoke, roundkeeper, ["doctor"])


async def test_a_sound_set_up_passes(database, doctor):
    await backup.rotate(database, database.with_name("backups"), 86400, keep=1)
    ran = await doctor()
    assert ran.exit_code == 0
    for finding in ("is sound, with 1 league", "1970-01-02", "waiting in 1 league", "TOKEN is not set"):
        assert finding in ran.output


async def test_before_the_first_start_nothing_is_made(doctor, tmp_path):
    ran = await doctor()
    assert ran.exit_code == 0 and "does not exist yet" in ran.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("spoil", "advice"), [*UNUSABLE, (damage_the_log, "damaged")])
async def test_an_unsound_database_fails_and_is_left_alone(database, doctor, spoil, advice):
    spoil(database)
    before = database.read_bytes()
    ran = await doctor()
    assert isinstance(ran.exception, Refusal) and advice in str(ran.exception)
    assert database.read_bytes() == before


async def test_a_nearly_full_disk_fails(database, doctor, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: SimpleNamespace(free=5_000_000))
    assert "Only 5 MB" in str((await doctor()).exception)


@pytest.mark.parametrize("key", ["database", "backup_folder"])
async def test_a_path_that_cannot_be_written_fails(doctor, tmp_path, key):
    (tmp_path / "config.toml").write_text(f'{key} = "config.toml/inside"')
    assert f"Check the {key} key" in str((await doctor()).exception)
