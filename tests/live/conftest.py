"""The real Discord, given a test token and a channel. Without them, the stand-in on loopback."""

import os
import traceback

import discord
import pytest
import pytest_asyncio
from aiohttp.test_utils import TestServer

from tests.live.stand_in import WithThreads
from tests.live.venue import visit
from tests.process import payloads

# Never DISCORD_TOKEN, so that running the tests cannot use a working bot by accident.
TOKEN, CHANNEL = "ROUNDKEEPER_LIVE_TOKEN", "ROUNDKEEPER_LIVE_CHANNEL"
STAND_INS_TOKEN = "the.stand-ins.token"


def given(variable):
    return os.environ.get(variable, "").strip()


@pytest_asyncio.fixture(
    scope="module", loop_scope="module", params=["discord" if given(TOKEN) or given(CHANNEL) else "stand-in"]
)
async def place(request):
    """Each test's name says which of the two it has met."""
    if request.param == "discord":
        if not (given(TOKEN) and given(CHANNEL).isdecimal()):
            pytest.fail(f"Set both {TOKEN} and {CHANNEL}, which is a channel's ID.")
        async with visit(given(TOKEN), int(given(CHANNEL))) as real:
            yield real
        return
    stand_in = WithThreads()
    async with TestServer(stand_in.app, host="127.0.0.1") as server:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
            async with visit(STAND_INS_TOKEN, payloads.CHANNEL) as simulated:
                yield simulated
    assert not stand_in.messages, "a message was left behind"
    assert all(thread["thread_metadata"]["archived"] for thread in stand_in.threads)


@pytest_asyncio.fixture(loop_scope="module")
async def venue(place):
    yield place
    await place.tidy()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """pytest's own tracebacks show arguments and locals, and so would show the token, or part of it."""
    report = yield

    def masked(text):
        return text.replace(given(TOKEN) or STAND_INS_TOKEN, "(the token)")

    if report.failed and call.excinfo:
        report.longrepr = masked("".join(traceback.format_exception(call.excinfo.value)))
    report.sections = [(title, masked(text)) for title, text in report.sections]
    return report
