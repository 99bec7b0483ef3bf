"""Running the bot as its host would: in a process, with a folder, a log and a token."""

import asyncio
import os
import sys
from pathlib import Path

from storage import leagues, outbox
from storage.database import read_only
from tests.process.payloads import MODERATOR

TOKEN = "made-up.token.for-the-stand-in"
PATIENCE = 60  # seconds until a test that hangs fails instead


class Host:
    launcher = Path(__file__).with_name("launcher.py")

    def __init__(self, folder, discord, port):
        self.discord = discord
        self.folder = folder
        self.database = folder / "roundkeeper.db"
        self.processes = []
        self._port = port
        self._log = folder / "log"
        self.configure(lichess_url=f"http://127.0.0.1:{port}")

    def configure(self, lichess_url):
        (self.folder / "config.toml").write_text(f'log_level = "debug"\nlichess_url = "{lichess_url}"\n')

    def set_clock(self, ahead):
        """Call it before a start, to be able to call it afterwards too."""
        new = self.folder / "ahead.new"
        new.write_text(str(ahead))
        new.replace(self.folder / "ahead")

    @property
    def log(self):
        return self._log.read_text()

    async def launch(self, *arguments, **environment):
        with self._log.open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", self.launcher, str(self._port), *arguments),
                cwd=self.folder,
                env=os.environ | {"DISCORD_TOKEN": TOKEN} | environment,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    async def start(self, **environment):
        bot = await self.launch("run", **environment)
        logins = self.log.count("Connected as")
        await self.until(lambda: self.log.count("Connected as") > logins or bot.returncode is not None)
        assert bot.returncode is None, self.log
        return bot

    async def exit_code(self, process):
        return await asyncio.wait_for(process.wait(), PATIENCE)

    async def do(self, account, command, **values):
        return await asyncio.wait_for(self.discord.run(account, command, **values), PATIENCE)

    async def mod(self, command, **values):
        return await self.do(MODERATOR, command, **values)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.02)

    async def until_delivered(self):
        async with asyncio.timeout(PATIENCE), read_only(self.database) as reader:
            while await outbox.lanes(reader):
                await asyncio.sleep(0.02)

    async def league(self, number):
        async with read_only(self.database) as reader:
            await reader.hold_still()
            return await leagues.load(reader, number)
