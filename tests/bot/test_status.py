"""/healthz and /metrics, over loopback, and what the doctor makes of a bot that is running."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.doctor import examine
from core.league.rules.deadlines import timers
from core.league.settings import DAY, MINUTE, WEEK
from storage import backup


@pytest.fixture
async def get(sim):
    sim.config = replace(sim.config, status_listen="127.0.0.1:0")
    await sim.restart()

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{sim.bot.status_port}/{path}") as answer:
            return answer.status, await answer.text()

    return get


async def stalled(get):
    status, text = await get("healthz")
    parts = [line.split(":")[0] for line in text.splitlines() if not line.endswith(": ok")]
    assert status == (503 if parts else 200)
    return parts


async def test_a_well_bot_says_so_and_gives_figures_about_nobody(club, get):
    await club.start()
    await club.wait(3 * DAY)
    assert await stalled(get) == []
    _, text = await get("metrics")
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    figures = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert figures["roundkeeper_leagues", "running"] == figures["roundkeeper_healthy", "timers"] == 1
    assert figures["roundkeeper_notices_waiting",] == 0 <= figures["roundkeeper_backup_age_seconds",] <= DAY
    assert not any(word in text for word in ("Ann", "Winter", str(club.guild.id), str(club["Ann"].id)))


async def test_a_lost_gateway_fails_after_a_minute(sim, club, get):
    with sim.env._bot_scope():
        sim.bot.dispatch("shard_disconnect", 0)
    await club.wait(MINUTE / 2)
    assert await stalled(get) == []
    await club.wait(MINUTE)
    assert await stalled(get) == ["gateway"]


async def test_a_database_that_refuses_writes_fails_until_it_recovers(sim, club, get, logged_errors):
    await club.open(2)
    await sim.bot.service.writer.submit(lambda batch: batch.transaction.rows("PRAGMA busy_timeout = 0"))
    with closing(sqlite3.connect(sim.config.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.do("Cat", "register")
        assert await stalled(get) == ["writer"]
    assert await stalled(get) == []
    logged_errors.clear()


async def test_timers_that_raise_fail(club, get, monkeypatch, logged_errors):
    await club.start(2)
    monkeypatch.setattr(timers, "due_now", lambda *_: 1 / 0)
    await club.wait(WEEK)
    assert await stalled(get) == ["timers"]
    logged_errors.clear()


async def test_timers_that_have_stopped_fail(sim, club, get):
    await club.start(2)
    await sim.bot.scheduler.stop()
    await club.wait(WEEK)
    assert await stalled(get) == ["timers"]


@pytest.mark.parametrize("cause", ["no folder", "stopped"])
async def test_backups_that_stop_fail(sim, club, get, cause, logged_errors):
    await club.open(2)
    if cause == "stopped":
        await sim.bot.housekeeping.stop()
    else:
        shutil.rmtree(sim.config.backups)
        sim.config.backups.touch()
    await club.wait(2 * DAY)
    assert await stalled(get) == ["backups"]
    await sim.stop()
    logged_errors.clear()


async def findings(config):
    return "\n".join([f"{level}: {text}" async for level, text in examine(config)])


async def test_the_doctor_asks_a_running_bot(sim, club, get):
    await club.open(2)
    config = replace(sim.config, status_listen=f"127.0.0.1:{sim.bot.status_port}")
    found = await findings(config)
    assert "ok: A bot is running" in found and "ok: The bot says: gateway: ok" in found
    await sim.stop()
    assert "note: No bot is running" in await findings(config)


@pytest.mark.parametrize(
    ("days", "running", "expected"),
    [
        (-365, False, "problem: The latest step of 1 league is dated in the future"),
        (365, False, "note: Timers are up to"),
        (365, True, "problem: Timers are up to"),
        (365, True, "problem: The bot has made no backup"),
    ],
)
async def test_the_doctor_notices_what_a_wrong_clock_leaves(sim, club, monkeypatch, days, running, expected):
    await club.start(2)
    moment = sim.env.now().timestamp() + days * DAY
    if not running:
        await sim.stop()
    monkeypatch.setattr("bot.cli.doctor.time", SimpleNamespace(time=lambda: moment))
    assert expected in await findings(sim.config)


async def test_the_doctor_follows_a_restore_from_the_loss_to_the_moderators_word(sim, club):
    await club.open(2)
    copy = sim.config.backups / "league-20260101-000000.db"
    await backup.back_up(sim.config.database, copy)
    await sim.stop()
    sim.config.database.unlink()
    assert f"problem: {sim.config.database} is missing" in await findings(sim.config)
    shutil.copy(copy, sim.config.database)
    assert "is a restored backup" in await findings(sim.config)
    await sim.restart()
    assert "wait for a moderator" in await findings(sim.config)
    await club.press("Morgan", "carry_on", *club.offering("carry_on"))
    assert "restored" not in await findings(sim.config)
