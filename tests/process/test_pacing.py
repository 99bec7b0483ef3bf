"""Publishing keeps within Discord's 50 requests a second, which the stand-in enforces."""

import asyncio

import pytest
from discord import MessageFlags

from tests.process.payloads import SERVER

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
