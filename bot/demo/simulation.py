"""The real bot, running on a simulated Discord."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord
from msgspec.structs import replace

from bot.app import Roundkeeper, create_bot
from bot.config import Config
from bot.demo.fidelity import closer_to_discord
from bot.demo.lichess import StandIn
from bot.demo.server import Server
from bot.sites.client import Client, is_loopback


class _Env(simcord.Env):
    @staticmethod
    def _validate_idle(value: float) -> float:
        """simcord polls to notice that the scheduler is asleep again, by default every 50 ms."""
        return min(value, 0.005)


def _on_loopback(config: Config, lichess: StandIn) -> Config:
    return config if is_loopback(config.lichess_url) else replace(config, lichess_url=lichess.url)


class Simulation:
    def __init__(self, env: simcord.Env, config: Config, lichess: StandIn) -> None:
        self.env = env
        self.lichess = lichess
        self.config = config
        self.blocked_words: list[str] = []  # by AutoMod

    @property
    def config(self) -> Config:
        return self._config

    @config.setter
    def config(self, config: Config) -> None:
        self._config = _on_loopback(config, self.lichess)

    @property
    def bot(self) -> Roundkeeper:
        assert isinstance(self.env.bot, Roundkeeper)
        return self.env.bot

    async def server(self, name: str = "Games Club") -> Server:
        server = Server(self.env, name)
        await server.grant_bot()
        return server

    async def stop(self) -> None:
        with self.env._bot_scope():  # where it reads the simulated clock
            await self.bot.close()


@asynccontextmanager
async def simulate(config: Config, kind: type[Simulation] = Simulation) -> AsyncIterator[Simulation]:
    """It never reaches a real game site: it is given a stand-in, and its client refuses any other host."""
    lichess = StandIn(lambda: simulation.env.now().timestamp())
    with patch.object(Client, "loopback_only", True):
        async with lichess.serving(), _running(kind, _on_loopback(config, lichess), lichess) as simulation:
            yield simulation


@asynccontextmanager
async def _running(kind: type[Simulation], config: Config, lichess: StandIn) -> AsyncIterator[Simulation]:
    # simcord waits this long for the bot to go idle, which has to cover pairing on a slow machine.
    env = _Env(create_bot(config), settle_timeout=25)
    simulation = kind(env, config, lichess)
    env.backend.bot_user.name = "Roundkeeper"
    await env.start()
    try:
        with closer_to_discord(env, simulation.blocked_words):
            yield simulation
    finally:
        await simulation.stop()
        await env.shutdown()
    env.raise_errors()


@asynccontextmanager
async def throwaway_simulation(web_listen: str = "") -> AsyncIterator[Simulation]:
    with TemporaryDirectory() as folder:
        async with simulate(Config(database=Path(folder, "demo.db"), web_listen=web_listen)) as simulation:
            yield simulation
