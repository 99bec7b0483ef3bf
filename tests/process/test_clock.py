"""The machine's clock is wrong, and the stand-in dates its answers by the true one."""

import asyncio
import signal
import time

import pytest

from core.league.settings import DAY
from storage import backup
from tests.storage.files import execute

pytestmark = pytest.mark.slow
YEAR = 365 * DAY


async def start_a_round(host):
    await host.mod("league create", name="Winter")
    await host.do(101, "register")
    await host.do(102, "register")
    await host.mod("round pair")
    await host.mod("round publish")
    await host.do(101, "report", result="win")
    await host.until_delivered()


async def stop(host, bot):
    bot.terminate()
    assert await host.exit_code(bot) == 0


def latest_mark(host):
    """In the log, the outages and the backups."""
    [(logged,)] = execute(host.database, "SELECT max(at) FROM log")
    [(outage,)] = execute(host.database, "SELECT max(coalesce(ended, began)) FROM outages")
    return max(logged, outage, *backup.rotation(host.database, host.folder / "backups"))


async def test_a_start_a_year_ahead_goes_by_discords_time(host):
    bot = await host.start()
    await start_a_round(host)
    await stop(host, bot)
    entries = execute(host.database, "SELECT count(*) FROM log")
    host.set_clock(ahead=YEAR)
    bot = await host.start()
    await host.until(lambda: list(host.folder.glob("backups/*.db")))
    await stop(host, bot)
    assert "This machine's clock is 36" in host.log and " ahead" in host.log
    assert execute(host.database, "SELECT count(*) FROM log") == entries
    assert time.time() - 60 < latest_mark(host) <= time.time()
    assert not any("emojis" in request.path for request in host.discord.accepted)


async def test_a_jump_is_noticed_while_nothing_happens_and_moves_no_deadline(host):
    host.set_clock(ahead=-10 * DAY)
    began = time.time()
    await host.start()
    await start_a_round(host)
    before = await host.league(1)
    host.set_clock(ahead=0)
    await host.until(lambda: "agrees with Discord's again" in host.log)
    assert " behind" in host.log and "clock jumped by 10 days" in host.log
    assert began - 3 < before.rounds[1].published <= time.time()
    assert (await host.league(1)).games == before.games


async def test_the_time_in_which_the_process_was_frozen_is_an_outage(host):
    bot = await host.start(STANDSTILL="3")
    bot.send_signal(signal.SIGSTOP)
    frozen = time.time()
    await asyncio.sleep(6)
    bot.send_signal(signal.SIGCONT)
    await host.until(lambda: "It counts as an outage" in host.log)
    await stop(host, bot)
    outages = execute(host.database, "SELECT began, ended FROM outages WHERE ended")
    assert any(began <= frozen + 2 and ended >= frozen + 5 for began, ended in outages)
