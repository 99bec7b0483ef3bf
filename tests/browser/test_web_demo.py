import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.page import CHROMIUM, NO_CHROMIUM, open_channel

pytestmark = pytest.mark.slow


@pytest.fixture
def chromium():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)


@asynccontextmanager
async def web_demo(folder, ended_by):
    """Yields what the demo prints, and checks that the signal ends it without a trace."""
    script = Path(sys.executable).with_name("roundkeeper")
    process = await asyncio.create_subprocess_exec(
        *(script, "demo", "--web"),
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


async def test_a_newcomer_finishes_the_round_by_following_the_hints(chromium, folder):
    async with web_demo(folder, ended_by=signal.SIGINT) as printed:
        player, confirmer, moderator = re.findall(r"As (\w+),", printed)
        async with open_channel(re.search(r"http://\S+", printed)[0]) as channel:
            await channel.run("/match")
            await channel.press("I won", under="Round 3: you vs")
            report = f"Round 3: {player} reports"
            await expect(channel.message(report)).to_contain_text("is that right?")
            opponent = re.search(r"beat (\w+)", await channel.message(report).inner_text())[1]

            for viewer in (opponent, confirmer):
                await channel.view_as(viewer)
                await channel.press("Confirm", under=f"@{viewer}, is that right?")
            await expect(channel.message(f"Round 3. Confirmed: {player} beat {opponent}")).to_be_visible()

            await channel.view_as(moderator)
            await channel.run("/mod queue")
            await expect(channel.message("waiting for 1 game")).to_contain_text("We agreed a draw")
            await channel.press("Draw", under="waiting for 1 game")
            await expect(channel.message("Ruled by a moderator")).to_contain_text("drew with")

            table = await channel.message("Standings after round 3").locator("code").inner_text()
            points = [float(row.split()[1]) for row in table.splitlines()[1:]]
            assert (len(points), sum(points)) == (9, 15)  # three rounds of four games and a bye

            await channel.run("/round pair")
            await channel.run("/round publish")
            await expect(channel.message("Round 4 of 4")).to_contain_text(f"@{player}")


async def test_it_says_that_discord_is_simulated_and_ends_on_sigterm(folder):
    async with web_demo(folder, ended_by=signal.SIGTERM) as printed:
        assert "Discord is simulated" in printed
