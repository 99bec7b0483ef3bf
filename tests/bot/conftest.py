"""A simulated server for each test that asks for one."""

import logging
import time
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot import clock
from bot.config import Config
from tests.support.guards import check_requests, unanswered
from tests.support.league import Club
from tests.support.openapi import check_against_spec
from tests.support.shared import OPENAPI
from tests.support.simulation import simulate


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


@pytest.fixture
def logged_errors():
    """A test that expects an error takes it out of this list."""
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    yield errors.records
    logging.getLogger().removeHandler(errors)
    assert not errors.records, "\n".join(errors.records)


@pytest.fixture
async def sim(tmp_path, logged_errors):
    async with simulate(Config(database=tmp_path / "league.db")) as simulation:
        yield simulation
        assert not unanswered(simulation.env)
        check_requests(simulation.env.http_requests)
        if OPENAPI.is_file():
            check_against_spec(simulation.env.http_requests)


@pytest.fixture
async def club(sim):
    server = Club(sim.env)
    await server.grant_bot()
    return server


@pytest.fixture
def lichess(sim):
    return sim.lichess


@pytest.fixture
def drawn(sim, monkeypatch):
    """The descriptions that have gone to the worker."""
    seen, run = [], sim.bot.painter.run

    async def spy(function, picture):
        seen.append(picture)
        return await run(function, picture)

    monkeypatch.setattr(sim.bot.painter, "run", spy)
    return seen


class Machine:
    ahead = 0  # seconds, of Discord
    slept = 0  # seconds that its monotonic clock has missed


@pytest.fixture
def machine(monkeypatch):
    machine, utcnow = Machine(), discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(seconds=machine.ahead))
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: time.monotonic() - machine.slept))
    monkeypatch.setattr("bot.retrying.FIRST_PAUSE", 30)  # simcord waits out a shorter sleep in real time
    return machine
