import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo.web import mid_round
from tests.browser.person import on_a_phone

pytestmark = pytest.mark.slow


@asynccontextmanager
async def web_demo(folder, option, ended_by):
    """Yields what the demo prints, and checks that the signal ends it without a trace."""
    script = Path(sys.executable).with_name("roundkeeper")
    process = await asyncio.create_subprocess_exec(
        *(script, "demo", option),
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder), "PYTHONUNBUFFERED": ""},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        process_group=0,
    )
    try:
        yield (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 120)).decode()
        os.killpg(process.pid, ended_by)  # as a terminal does: the pairing worker gets it too
        await asyncio.wait_for(process.wait(), 60)
    finally:
        if process.returncode is None:
            process.kill()
        errors = (await process.communicate())[1].decode()
        print(errors, file=sys.stderr)
    assert (process.returncode, errors) == (0, "")
    assert not list(folder.iterdir())


@pytest.fixture
def folder(tmp_path_factory):
    """Not tmp_path, whose name is too long for the worker's socket."""
    return tmp_path_factory.mktemp("web")


@pytest.mark.parametrize(("option", "ended_by"), [("--web", signal.SIGINT), ("--empty", signal.SIGTERM)])
async def test_it_serves_on_loopback_until_a_signal(folder, option, ended_by):
    async with web_demo(folder, option, ended_by) as printed:
        assert "Discord is simulated" in printed
        assert ("/league create" in printed) == (option == "--empty")
        async with aiohttp.request("GET", re.search(r"http://127\.0\.0\.1:\d+/", printed)[0]) as page:
            assert page.status == 200
        if option == "--web":
            async with aiohttp.request("GET", re.search(r"public page.* (http\S+)", printed)[1]) as page:
                assert "Winter League" in await page.text()


async def test_a_newcomer_follows_the_hints(chromium):
    """Round 3 came out on Wednesday 14 January at 19:00 in New York, and lasts a week."""
    async with on_a_phone(mid_round) as person:
        player, confirmer, moderator = re.findall(r"As (\w+),", person.scene.hints)

        await person.view_as(confirmer)
        await person.open(confirmer)
        await person.use("confirm")

        await person.view_as(moderator)
        await person.open("#moderators")
        await person.find_pin()
        await person.use("cases")
        await expect(person.messages.last).to_contain_text("We agreed a draw")
        await person.use("uphold")
        assert len((await person.league()).undecided) == 1

        await person.view_as(player)  # who cannot stay in #moderators
        await expect(person.tab("#league")).to_have_attribute("aria-current", "true")
        await person.move_clock("Until the bot next posts")
        await person.open(player)  # a reminder of one game goes to its thread
        time_left = person.messages.last.locator(".discord-timestamp")
        await expect(time_left).to_have_text("in 4 days")
        await person.move_clock("A day on")
        await expect(time_left).to_have_text("in 3 days")
        await expect(person.page.locator("#clock option:checked")).to_have_text(
            re.compile(r"Sun, Jan 18, 1:00\sPM")
        )

        await person.open("#league")
        await person.find_pin()
        await person.use("match")
        await person.click(person.messages.last.locator("a[href*='/channels/']"))
        await person.write("Good game!")
        thread = next(it for it in reversed(person.scene.server.channel.threads) if player in it.name)
        assert thread.last_message.content == "Good game!"
        await person.use("ask_result")
        await person.submit(tick="win")

        await person.view_as(re.sub(rf"R3:|vs|{player}| ", "", thread.name))
        await person.use("confirm")
        assert (await person.league()).round_complete
        await expect(person.tab("#league").get_by_title("New messages")).to_be_visible()
