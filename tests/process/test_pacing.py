"""The bot keeps within Discord's limits, which the stand-in enforces, and none of them holds up the rest."""

import asyncio
import re
import time

import pytest
from discord import MessageFlags

from tests.process.payloads import MODERATOR, SERVER
from tests.process.stand_in import OPENING, Limit

pytestmark = pytest.mark.slow


async def test_a_crowd_of_leagues_meets_no_global_limit_and_a_game_takes_two_requests(host):
    discord = host.discord
    discord.servers = [SERVER + 10**6 * it for it in range(16)]
    await host.start()

    for server in discord.servers:
        await host.mod("league create", server=server, name="Winter")
        for account in (101, 102):
            await host.do(account, "register", server=server)
        await host.mod("round pair", server=server)
    await asyncio.gather(*(host.mod("round publish", server=it) for it in discord.servers))
    await host.until_delivered()
    assert len(discord.accepted) > discord.limit and not discord.over_the_limit
    assert len(discord.showing("## Round 1")) == len(discord.threads) == 16
    for thread in discord.threads:
        (card,) = (it for it in discord.accepted if f"/channels/{thread['id']}/" in it.path)
        assert card.body["flags"] & MessageFlags.suppress_notifications.flag


async def paired(host, players):
    await host.mod("league create", name="Winter")
    for account in range(101, 101 + players):
        await host.do(account, "register")
    await host.mod("round pair")


async def test_a_limit_on_threads_freezes_no_card_and_a_stop_doubles_no_thread(host):
    discord = host.discord
    discord.route_limits[OPENING] = Limit(2, 300)
    bot = await host.start()
    await paired(host, 6)
    await host.mod("round publish")
    await host.until(lambda: "threads lane is delayed" in host.log)
    assert len(discord.threads) == 2 and not discord.over_the_limit

    def requests_in(thread, method):
        return [it for it in discord.accepted if f"/{thread['id']}/" in it.path and it.method == method]

    await host.until(lambda: all(requests_in(thread, "POST") for thread in discord.threads))
    await host.do(101, "report", result="win")
    await host.until(lambda: requests_in(discord.threads[0], "PATCH"))
    bot.terminate()
    await host.exit_code(bot)
    discord.route_limits.clear()
    await host.start()
    await host.until_delivered()
    assert len(discord.threads) == len({thread["name"] for thread in discord.threads}) == 3


async def test_a_thread_whose_answer_a_kill_cut_off_is_not_made_again(host):
    discord = host.discord
    bot = await host.start()
    await paired(host, 2)
    discord.after_request = lambda: discord.threads and bot.returncode is None and bot.kill()
    await host.mod("round publish")
    await host.exit_code(bot)
    assert not (await host.league(1)).threads
    await host.start()
    await host.until_delivered()
    (thread,) = discord.threads
    assert [it for it in discord.messages.values() if it["channel_id"] == thread["id"]]


async def test_deleting_a_league_in_a_global_429_stops_no_later_post(host):
    discord = host.discord
    await host.start()
    discord.closed_until = time.monotonic() + 4
    await host.mod("league create", name="Winter")
    await host.until(lambda: "Global rate limit has been hit" in host.log)
    await host.do(MODERATOR, confirmation(await host.mod("league delete")))
    await host.mod("league create", name="Summer")
    await host.until(lambda: discord.showing("Summer"))
    assert discord.over_the_limit == 1 and not discord.showing("Winter")


def confirmation(answer):
    return re.search(r"rk:\w*delete[^']*", answer)[0]
