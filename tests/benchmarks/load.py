"""The service under load, on a real SQLite file. Linux only: python -m tests.benchmarks.load [RUNS]."""

import asyncio
import os
import re
import shutil
import statistics
import sys
import time
from asyncio.subprocess import PIPE
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import discord

import bot.app  # noqa: F401 (the bot's imports count towards start-up, memory and the collector's work)
from bot.clock import Clock
from bot.config import Config
from bot.outages import Outages
from bot.scheduler import Scheduler
from bot.service import Service, now
from bot.sites.lookups import Lookups
from bot.web.league_page import as_html
from bot.web.site import Page, Site
from bot.worker import Worker
from core.league.rules import settings
from core.league.rules.deadlines.timers import due_now
from storage.database import Database, open_database
from tests.benchmarks import seasons
from tests.benchmarks.timing import machine

SYNC = 0.010
TICK = 0.001
READERS = 1000  # requests for the public page, 200 at a time
SAMPLE = 30  # reports timed one by one


class SlowDisk(Database):
    def __init__(self, database):
        self._database = database
        self.reader = database.reader

    @asynccontextmanager
    async def transaction(self):
        async with self._database.transaction() as transaction:
            yield transaction
        await asyncio.sleep(SYNC)


@asynccontextmanager
async def serving(path, slow=False):
    async with open_database(path) as database:
        yield Service(SlowDisk(database) if slow else database)


async def watched(name, work):
    """How long the work takes, and the longest that a task which wakes each millisecond is kept waiting."""
    start = last = time.perf_counter()
    task, stall = asyncio.ensure_future(work), 0
    while not task.done():
        await asyncio.sleep(TICK)
        woke = time.perf_counter()
        last, stall = woke, max(stall, woke - last)
    task.result()
    return {f"{name}, ms": (last - start) * 1000, f"{name}: stall, ms": stall * 1000}


def peak_megabytes():
    # Not getrusage, whose peak is inherited from the parent process.
    return int(re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


async def run_clock(service, days):
    """Until it has done all that falls due in that many days."""
    client = SimpleNamespace(get_guild=lambda _server: SimpleNamespace(unavailable=False), shard_count=1)
    clock = Scheduler(client, service, Worker(), Outages(client, service, Clock()), Lookups(service, {}))
    clock.start()
    with patch("discord.utils.utcnow", return_value=discord.utils.utcnow() + timedelta(days=days)):
        idle = asyncio.Event()
        service.writer.listeners.append(lambda batch: due_now(batch.leagues[1], now()) or idle.set())
        await idle.wait()
        await clock.stop()


async def burst(path, count):
    async with serving(path) as service:
        figures = await watched("first use", service.league(1))
        opened = len((await service.league(1)).undecided)
        figures |= await watched("reports", seasons.in_every_game(service, seasons.reporting, count))
        figures["reports: peak memory, MB"] = peak_megabytes()
        await seasons.deliver(service)
        figures |= await watched("confirmed by silence", run_clock(service, days=2))
    async with serving(path) as service:
        assert len((await service.league(1)).undecided) == opened - count
    return figures


async def slow_burst(path, count):
    async with serving(path, slow=True) as service:
        await service.league(1)
        return await watched("reports, slow disk", seasons.in_every_game(service, seasons.reporting, count))


async def one_commit_each(path, count, slow):
    async with serving(path, slow) as service:
        league, start = await service.league(1), time.perf_counter()
        for game in league.open_games()[:count]:
            await service.apply(1, *seasons.reporting(league, game))
        return {f"peer: a commit each{', slow disk' * slow}, ms": (time.perf_counter() - start) * 1000}


@asynccontextmanager
async def public_page(service):
    """League 1's address on a real server, and what makes its pages."""

    switch_on = partial(settings.configure_all, typed={"public_page": "on"})
    league, _ = await service.apply(1, seasons.MODERATOR, switch_on)
    site = Site(SimpleNamespace(is_ready=lambda: True, get_guild=lambda server: server), service)
    async with site.serving(Config(web_listen="127.0.0.1:0")) as address:
        yield f"{address}/{league.home.page_key}/", site.pages


@asynccontextmanager
async def readers(address, count):
    """Yields what sets them off, in a process of their own."""
    command = [sys.executable, "-m", "tests.benchmarks.readers", address, str(count)]
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    await process.stdout.readline()

    async def read():
        process.stdin.write(b"\n")
        assert await process.stdout.readline()

    yield read
    await process.communicate(b"")


async def crowd(path, count):

    async with serving(path) as service, public_page(service) as (address, press):
        async with readers(address, READERS) as read:
            figures = await watched("readers, page not yet made", read())
            start = time.process_time()
            figures |= await watched("readers again", read())
            figures["a request, processor ms"] = (time.process_time() - start) * 1000 / READERS
            for name, action in (("reports", seasons.reporting), ("results", seasons._confirming)):
                reading = asyncio.ensure_future(read())
                await asyncio.sleep(0.02)
                figures |= await watched(
                    f"{name} among readers", seasons.in_every_game(service, action, count)
                )
                await reading
                await read()
                figures[f"pages made, after the {name}"] = press.made
        start, page = time.process_time(), Page.of(partial(as_html, await service.league(1)))
        figures["peer: making the page, processor ms"] = (time.process_time() - start) * 1000
        return figures | {"page, kB": len(page.body) / 1000, "page as sent, kB": len(page.zipped) / 1000}


async def deadlines(path):
    async with serving(path) as service:
        await service.league(1)
        figures = await watched("deadlines", run_clock(service, days=8))
        assert all(game.expired for game in (await service.league(1)).open_games())
        return figures


async def report_in(service, league_id):
    """Seconds of processor time."""
    start = time.process_time()
    league = await service.league(league_id)
    game = next(game for game in map(league.games.get, league.undecided) if not game.reports)
    await service.apply(league_id, *seasons.reporting(league, game))
    return time.process_time() - start


async def in_turn(path, leagues, launched):
    async with serving(path) as service:
        first_uses = [await report_in(service, 1)]
        started = time.time() - launched
        first_uses += [await report_in(service, league) for league in range(2, leagues + 1)]
        loaded = [await report_in(service, leagues) for _ in range(SAMPLE)]
    return {
        "launch to first report saved, ms": started * 1000,
        "peak memory, MB": peak_megabytes(),
        "report, processor ms": statistics.median(loaded) * 1000,
        "first use and report, processor ms": statistics.median(first_uses) * 1000,
    }


def _run(scenario, *arguments):
    return asyncio.run(scenario(*arguments))


def afresh(scenario, original, *arguments):
    """In a new process, on a new copy of the database."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        path = Path(shutil.copy(original, folder))
        with path.open() as copy:
            os.fsync(copy)  # or the service's first sync would pay for the copying
        launched = [time.time()] if scenario is in_turn else []
        return process.submit(_run, scenario, path, *arguments, *launched).result()


def show(title, runs, original, *scenarios):
    figures = defaultdict(list)
    for _ in range(runs):
        for scenario, *arguments in scenarios:
            for name, value in afresh(scenario, original, *arguments).items():
                figures[name].append(value)
    print(f"\n{title:44}{'best':>9}{'worst':>9}")
    for name, values in figures.items():
        print(f"  {name:42}{min(values):9.2f}{max(values):9.2f}", flush=True)


def main(runs=5):
    print(machine())
    with TemporaryDirectory() as folder:
        for players, last_round, count in ((1024, 10, 500), (102, 7, 50)):
            path = Path(folder, f"{players}-players.db")
            asyncio.run(seasons.play(path, players, last_round))
            peers = ((one_commit_each, count, slow) for slow in (False, True))
            title = f"{count} reports, {players} players, round {last_round}"
            show(title, runs, path, (burst, count), (slow_burst, count), *peers, (deadlines,))
            show(f"{READERS} readers, {players} players", runs, path, (crowd, count))
        for leagues in (1000, 100, 1):
            path = Path(folder, f"{leagues}-leagues.db")
            asyncio.run(seasons.play(path, 64, 4))
            seasons.multiply(path, leagues)
            show(f"{leagues} x 64 players, round 4", runs, path, (in_turn, leagues))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
