"""A request to Discord that is repeated in the background until it works."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp
import discord

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
FIRST_PAUSE, LONGEST_PAUSE = 5, 300  # seconds
PATIENCE = 20  # seconds that a start waits for the first try


class Retrying:
    def __init__(self, attempt: Callable[[], Awaitable[bool]]) -> None:
        self._attempt = attempt
        self._tasks: list[asyncio.Task[bool] | asyncio.Task[None]] = []

    def start(self) -> None:
        """Nothing starts while the last attempt is still going."""
        if all(task.done() for task in self._tasks):
            first = asyncio.ensure_future(self._attempt())
            self._tasks = [first, asyncio.create_task(self._repeat(first))]

    async def start_and_wait(self) -> None:
        """For the first try only, whose exception is raised here."""
        self.start()
        first = self._tasks[0]
        await asyncio.wait([first], timeout=PATIENCE)
        if first.done():
            first.result()

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _repeat(self, first: Awaitable[bool]) -> None:
        worked, pause = await first, FIRST_PAUSE
        while not worked:
            await asyncio.sleep(pause)
            worked, pause = await self._attempt(), min(2 * pause, LONGEST_PAUSE)
