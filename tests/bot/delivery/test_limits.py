"""discord.py's real HTTP client, with our pacer and buckets, against the stand-in's limits and refusals."""

import asyncio
import time

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import HTTPClient, Route, handle_message_parameters

from bot.delivery import limits, pacing
from bot.delivery.limits import Limited
from tests.process.payloads import CHANNEL
from tests.process.stand_in import POSTING, Limit, StandIn, answer


class Line(StandIn):
    def __init__(self):
        super().__init__()
        self.pacer = pacing.Pacer()
        self.refusal = None
        self.app.router.add_route("*", "/api/{rest:.*}", self._refuse)

    async def _refuse(self, _request):
        return self.refusal

    async def post(self, channel=CHANNEL):
        with handle_message_parameters("Hello", nonce=next(self._numbers)) as parameters:
            await self.http.send_message(channel, params=parameters)


@pytest.fixture
async def line(monkeypatch):
    made = Line()
    async with TestServer(made.app, host="127.0.0.1") as server, asyncio.timeout(60):
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api")))
        made.http = HTTPClient(asyncio.get_running_loop(), http_trace=made.pacer.trace())
        limits.keep_for(made.http)
        await made.http.static_login("made-up")
        yield made
        await made.http.close()


async def test_a_long_window_is_used_up_and_then_refused_without_asking_discord(line):
    line.route_limits[POSTING] = Limit(4, 300)
    outcomes = await asyncio.gather(*(line.post() for _ in range(6)), return_exceptions=True)
    limited = [outcome for outcome in outcomes if isinstance(outcome, Limited)]
    assert len(limited) == 2 and all(240 < error.retry_after <= 300 for error in limited)
    await line.post(CHANNEL + 1)
    assert len(line.messages) == 5 and not line.over_the_limit


async def test_a_short_window_is_waited_out(line):
    line.route_limits[POSTING] = Limit(3, 0.1)
    await asyncio.gather(*(line.post() for _ in range(10)))
    assert len(line.messages) == 10 and not line.over_the_limit


async def test_a_long_429_that_no_header_foretold_is_raised(line):
    line.refusal = answer({"retry_after": 600, "global": False}, 429)
    with pytest.raises(Limited, match="600 s"):
        await line.http.edit_channel(CHANNEL, name="new")
    await line.post()


async def test_a_task_cancelled_in_a_global_429_holds_up_no_other_past_its_end(line, caplog):
    line.closed_until = time.monotonic() + 1
    first = asyncio.create_task(line.post())
    while "Global rate limit has been hit" not in caplog.text:
        await asyncio.sleep(0.01)
    first.cancel()
    await asyncio.wait_for(line.post(CHANNEL + 1), 30)
    assert len(line.messages) == 1 and line.over_the_limit == 1


async def test_nothing_is_sent_during_a_ban(line, caplog):
    heard, line.banned_for = [], 3600
    line.pacer.banned.append(heard.append)
    for channel in (CHANNEL, CHANNEL + 1):
        with pytest.raises(Limited) as raised:
            await line.post(channel)
        assert 3500 < raised.value.retry_after <= 3600
    assert line.over_the_limit == 1 and heard == [3600] and "banned for 3600 s" in caplog.text


async def test_requests_go_again_once_a_ban_is_over(line):
    line.banned_for, began = 1, time.monotonic()
    with pytest.raises(Limited):
        await line.post()
    line.banned_for = 0
    await line.post()
    assert line.accepted[-1].at >= began + 1


TOO_LONG = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Value 'Chiyo' is too long."}]}


@pytest.mark.parametrize(
    ("path", "refusal", "logged"),
    [
        (
            "/webhooks/10/secret",
            answer(
                {"code": 50035, "message": "Chiyo", "errors": {"embeds": {"0": {"title": TOO_LONG}}}}, 400
            ),
            "/webhooks/10/{token}: status 400, code 50035, field embeds.0.title BASE_TYPE_MAX_LENGTH.",
        ),
        ("/interactions/7/secret/x", answer({"code": 10062}, 404), "/7/{token}/x: status 404, code 10062."),
        (
            "/guilds/20/members/101/roles/5",
            answer({"code": 60003}, 403),
            "/members/{member}/roles/5: status 403, code 60003. This server requires two-factor",
        ),
        ("/channels/30", web.Response(text="<p>Chiyo</p>", status=413), "/30: status 413, code 0."),
    ],
)
async def test_a_refusal_is_logged_once_without_words_or_tokens(line, caplog, path, refusal, logged):
    line.refusal = refusal
    with pytest.raises(discord.HTTPException):
        await line.http.request(Route("PUT", path))
    (message,) = caplog.messages
    assert logged in message and "Chiyo" not in message and "secret" not in message
