"""A checkout's real process on the stand-in, with what is needed to time it."""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp.test_utils import TestServer

from tests.process import payloads
from tests.process.host import Host
from tests.process.stand_in import StandIn

HERE = Path(__file__).parent


def server(number):
    """Clear of the numbers that the stand-in gives to messages and threads."""
    return (number + 1) * 10**9


class Stage(Host):
    launcher = HERE / "watched.py"

    def begin(self, latency, route_limits=()):
        """The figures count from here. Until now Discord had no limit and no distance, to set up quickly."""
        self.discord.limit, self.discord.latency = 50, latency
        self.discord.route_limits = dict(route_limits)
        self.discord.accepted.clear()
        self._logged, self._spent, self.began = len(self.log), self._processor_time(), time.monotonic()

    @property
    def stall(self):
        return max(map(float, re.findall(r"^stall (\S+)$", self.log[self._logged :], re.M)), default=0)

    @property
    def processor_time(self):
        """Of the bot's own process, without its workers."""
        return self._processor_time() - self._spent

    def _processor_time(self):
        fields = Path(f"/proc/{self.processes[-1].pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def timed(self, account, command, expected, **values):
        """Seconds until the answer, which must have the expected words."""
        asked = time.monotonic()
        answer = await self.discord.run(account, command, **values)
        assert expected.casefold() in answer.casefold(), answer
        return time.monotonic() - asked

    async def drained(self, patience):
        """Whether the outbox emptied within that many seconds. Plain SQL reads any release's."""
        give_up = time.monotonic() + patience
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as database:
            while database.execute("SELECT 1 FROM outbox LIMIT 1").fetchall():
                if time.monotonic() > give_up:
                    return False
                await asyncio.sleep(0.1)
        return True


@asynccontextmanager
async def staged(checkout, players, until_round, leagues=1, state="open"):
    """League n is in `server(n)`, and `server(0)` has none."""
    discord = StandIn()
    discord.servers, discord.limit = [server(number) for number in range(leagues + 1)], inf
    homes = json.dumps([(it, payloads.channel_in(it)) for it in discord.servers[1:]])
    with TemporaryDirectory() as folder:
        async with TestServer(discord.app, host="127.0.0.1") as listening:
            stage = Stage(Path(folder), discord, listening.port)
            (stage.folder / "config.toml").write_text("")
            arguments = map(str, (HERE / "database.py", stage.database, players, until_round, state, homes))
            environment = os.environ | {"PYTHONPATH": str(checkout)}
            subprocess.run([sys.executable, "-P", *arguments], env=environment, check=True)
            try:
                await stage.start(PYTHONPATH=str(checkout))
                assert await stage.drained(300), stage.log
                yield stage
            finally:
                for process in stage.processes:
                    if process.returncode is None:
                        process.terminate()  # so that it ends its workers
                        await stage.exit_code(process)
