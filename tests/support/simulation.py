"""The simulated bot, with the ways in which tests restart it and look into it."""

import shutil
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import AsyncMock, patch

from simcord import Env, InteractionResult

from bot.app import create_bot
from bot.config import Config
from bot.demo import simulation
from bot.interactions.commands import Tree
from tests.support.server import TroubledServer


@asynccontextmanager
async def simulate(config):
    """Commands are described only in English here, as translating them would be a tenth of each test."""
    with (
        patch.object(simulation._Env, "_schedule_timer", _only_by_the_simulated_clock),
        patch.object(Tree, "set_translator", AsyncMock()),
    ):
        async with simulation.simulate(config, Rehearsal) as running:
            yield running


def _only_by_the_simulated_clock(env, record, *rest):
    """simcord also lets real time end a sleep. A slow test would wait for that, and could time out."""
    Env._schedule_timer(env, record, *rest)
    if record.real_handle and record.when - env._virtual_time > env.settle_timeout:
        record.real_handle.cancel()


class Rehearsal(simulation.Simulation):
    async def server(self, name="Games Club"):
        server = TroubledServer(self.env, name)
        await server.grant_bot()
        return server

    async def restart(self, after: float = 0) -> None:
        """Stop the bot, let that many seconds pass, and start a new one on the same database."""
        await self.stop()
        await self.env.advance_time(after)
        await self.env.restart_bot(create_bot(self.config))

    async def dispatch(self, event: str) -> None:
        """One that discord.py raises by itself, such as "disconnect"."""
        with self.env._bot_scope():
            self.bot.dispatch(event)
        await self.env.settle()

    def snapshot(self, folder: Path) -> Config:
        """The database as a crash would leave it now. Make it the `config`, and restart."""
        database = self.config.database
        for file in (database, database.with_name(f"{database.name}-wal")):
            shutil.copy(file, folder)
        return Config(database=folder / database.name)

    async def together(self, *actions: Callable[[], Awaitable[InteractionResult]]) -> list[InteractionResult]:
        """Fire the actions without letting the bot finish one before the next."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action() for action in actions]
        await self.env.settle()
        return results

    def take_errors(self) -> list[BaseException]:
        """Those that reached discord.py's handlers. Any that are left fail the simulation at its end."""
        taken = self.env.errors
        self.env._errors.clear()
        return taken
