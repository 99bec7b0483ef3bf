"""Starting and stopping."""

import signal

import pytest

from bot.delivery.permissions import invite_link
from tests.process.payloads import BOT

pytestmark = pytest.mark.slow


async def test_a_running_bot_is_invitable_alone_on_its_file_and_can_be_backed_up(host):
    await host.start()
    assert invite_link(BOT) in host.log and f"Made a new database, {host.database}." in host.log
    assert {"league", "round", "mod", "report"} <= {it["name"] for it in host.discord.commands}
    await host.mod("league create", name="Winter")

    second, backup = await host.launch("run"), await host.launch("backup", "copy.db")
    assert (await host.exit_code(second), await host.exit_code(backup)) == (2, 0)
    assert "Another Roundkeeper is already running" in host.log
    assert host.log.count("Invite the bot") == 1  # the second never logged in
    assert "You are in" in await host.do(101, "register")
    host.database = host.folder / "copy.db"
    assert (await host.league(1)).home.name == "Winter"


async def test_sigterm_and_ctrl_c_stop_cleanly_and_keep_what_is_undelivered(host):
    host.discord.faults = [503] * 10_000
    for stop in (signal.SIGTERM, signal.SIGINT):
        bot = await host.start()
        await host.mod("league create", name="Winter")
        await host.do(100 + stop, "register", name=stop.name)
        await host.mod("mod adjust", player=stop.name, points="1", reason=f"bonus {stop.name}")
        bot.send_signal(stop)
        assert await host.exit_code(bot) == 0
        assert not list(host.folder.glob("*-wal"))
    assert "Traceback" not in host.log and "ERROR" not in host.log
    assert host.log.count("Made a new database") == 1

    host.discord.faults = []
    await host.start()
    await host.until_delivered()
    assert [len(host.discord.showing(f"bonus {name}")) for name in ("SIGTERM", "SIGINT")] == [1, 1]


async def test_stopping_in_mid_delivery_loses_nothing(host):
    bot, discord = await host.start(), host.discord
    await host.mod("league create", name="Winter")
    await host.do(101, "register", name="Ann")
    await host.until_delivered()
    discord.faults = [503] * 10_000
    reasons = [f"bonus {number}x" for number in range(40)]
    for reason in reasons:
        await host.mod("mod adjust", player="Ann", points="1", reason=reason)
    discord.faults = []
    await host.until(lambda: discord.showing(reasons[0]))
    bot.terminate()
    assert await host.exit_code(bot) == 0

    await host.start()
    await host.until_delivered()
    assert [len(discord.showing(reason)) for reason in reasons] == [1] * 40
    assert "ERROR" not in host.log


async def test_the_bot_shards_itself_when_discord_asks(host):
    host.discord.shards = 2
    await host.start()
    assert sorted(host.discord.sessions) == [[0, 1], [0, 2], [1, 2]]
    await host.mod("league create", name="Winter")
    await host.until(lambda: host.discord.showing("Winter"))


async def test_a_lost_database_stops_the_start_until_a_backup_is_restored(host):
    bot = await host.start()
    await host.mod("league create", name="Winter")
    assert await host.exit_code(await host.launch("backup", "backups/copy.db")) == 0
    bot.kill()
    await host.exit_code(bot)
    host.database.unlink()
    assert await host.exit_code(await host.launch("run")) == 2
    assert "roundkeeper restore backups/copy.db" in host.log and host.log.count("Invite the bot") == 1

    assert await host.exit_code(await host.launch("restore", "backups/copy.db")) == 0
    await host.start()
    await host.until_delivered()
    assert len(host.discord.showing("have lost what came after")) == 1
    assert "out of date" in await host.do(101, "rk:join:1")
    assert "You are in" in await host.do(101, "register")
