"""A start or a reconnection that goes badly."""

import asyncio

import pytest
from aiohttp import web

from tests.process.stand_in import StandIn, answer
from tests.storage.files import execute

pytestmark = pytest.mark.slow


class Unsteady(StandIn):
    def __init__(self):
        super().__init__()
        self.gateway_faults = []  # what the next sockets meet: a status, or None for a close before HELLO
        self.sync_faults = []  # statuses
        self.bans = 0  # requests that meet one
        self.ban_seconds = 1
        self.app.router.add_get("/api/applications/{id}/commands", self._list_commands)
        self.app.middlewares.append(self._banning)

    async def end_session(self):
        await self.socket.send_json({"op": 9, "d": False})

    @web.middleware
    async def _banning(self, request, handler):
        if not self.bans:
            return await handler(request)
        self.bans -= 1
        return web.Response(
            status=429, text="error code: 1015", headers={"Retry-After": str(self.ban_seconds)}
        )

    async def _gateway(self, request):
        if not self.gateway_faults:
            return await super()._gateway(request)
        if status := self.gateway_faults.pop(0):
            return web.Response(status=status)
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        await socket.close(code=1001)
        return socket

    async def _sync(self, request):
        if self.sync_faults:
            return answer({"message": "Not now", "code": 0}, self.sync_faults.pop(0))
        return await super()._sync(request)

    async def _list_commands(self, _request):
        return answer([command | {"id": "1", "application_id": "1"} for command in self.commands[:1]])


@pytest.fixture
def stand_in():
    return Unsteady()


async def test_sockets_that_close_before_hello_are_tried_again(host):
    bot, discord = await host.start(), host.discord
    discord.gateway_faults = [503, None, None]
    await discord.socket.close(code=4000)
    await host.until(lambda: host.log.count("Connected as") == 2 or bot.returncode is not None)
    assert bot.returncode is None
    await host.mod("league create", name="Winter")
    await host.until(lambda: discord.showing("Winter"))


async def test_a_removal_between_two_sessions_starts_the_days_to_deletion(host):
    await host.start()
    await host.mod("league create", name="Winter")
    host.discord.servers = []
    await host.discord.end_session()
    await host.until(lambda: "in 0 servers" in host.log)
    await host.until(lambda: execute(host.database, "SELECT left_at > 0 FROM leagues") == [(1,)])


async def test_a_sync_that_fails_is_made_up_for_while_the_bot_runs(host):
    host.discord.sync_faults = [503, 503]
    await host.start()
    await host.until(lambda: host.discord.commands)
    assert "will be tried again. status 503" in host.log


async def test_a_refused_sync_stops_no_bot_whose_commands_discord_has(host):
    bot = await host.start()
    bot.terminate()
    await host.exit_code(bot)
    host.discord.sync_faults = [400]
    await host.start()
    assert "keeps any that it had" in host.log


async def test_a_ban_at_login_is_slept_out(host):
    host.discord.bans = 1
    await host.start()
    assert "takes no login" in host.log


async def test_a_ban_while_it_runs_is_an_outage(host):
    await host.start(STANDSTILL="3")
    await host.mod("league create", name="Winter")
    await host.until_delivered()
    host.discord.bans, host.discord.ban_seconds = 1, 4
    unanswered = asyncio.create_task(host.do(101, "help"))
    await host.until(lambda: not host.discord.bans)
    await asyncio.sleep(5)
    unanswered.cancel()
    await host.do(101, "register")
    assert execute(host.database, "SELECT 1 FROM outages WHERE ended - began BETWEEN 4 AND 6")
