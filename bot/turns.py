"""Sharing slow work out: members and servers take turns, and a repeat joins the job that it repeats."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from core.errors import Refusal
from core.language import say, spoken

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 10  # of one member's jobs, each of which may hold an upload


class Asker(NamedTuple):
    server: int | None = None
    member: int | None = None  # None when the bot acts by itself


asker: ContextVar[Asker] = ContextVar("asker")  # whose work the current task does


@dataclass(eq=False)
class _Job:
    key: object
    task: asyncio.Task[Any]
    waiting: int = 0


class Repeats:
    """Calls with equal keys share one run and its outcome, which none of them may change."""

    def __init__(self) -> None:
        self._jobs: list[_Job] = []  # searched, as leagues and pictures compare quickly but have no hash

    async def join(self, key: object, work: Callable[[], Coroutine[None, None, T]]) -> T:
        job = next(
            (running for running in self._jobs if running.key == key and not running.task.done()), None
        )
        if job is None:
            job = _Job(key, asyncio.create_task(work()))
            self._jobs.append(job)
        job.waiting += 1
        try:
            answer: T = await asyncio.shield(job.task)
            return answer
        finally:
            job.waiting -= 1
            if not job.waiting:
                self._jobs.remove(job)
                job.task.cancel()

    def cancel(self) -> None:
        for job in self._jobs:
            job.task.cancel()


class Turns:
    """A job queues behind its member's others, then its server's, then for a place.

    Each queue is first come, first served, and holds one job from each queue before it. So members take
    turns within a server, servers take turns for the places, and neither ever holds more than one place.
    """

    def __init__(self, places: int = 2) -> None:
        self.repeats = Repeats()
        self._places = asyncio.Semaphore(places)
        self._queues: WeakValueDictionary[Asker, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int | None] = Counter()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run it in a thread, in the turn of the current `asker`."""
        server, member = asker.get(Asker())
        work = partial(function, *args, **kwargs)
        # Only within a server: joining another's job would mean waiting in its queue.
        return await self.repeats.join(
            (server, spoken(), function, args, kwargs), partial(self._in_turn, server, member, work)
        )

    async def _in_turn(self, server: int | None, member: int | None, work: Callable[[], T]) -> T:
        if member and self._waiting[member] >= MOST_WAITING:
            raise Refusal(
                say(
                    "I am still working on {most} of your commands. Wait for those, then try again.",
                    most=MOST_WAITING,
                )
            )
        own = self._queue(Asker(member=member)) if member else nullcontext()
        self._waiting[member] += 1
        try:
            async with own, self._queue(Asker(server)), self._places:
                return await asyncio.to_thread(work)
        finally:
            self._waiting -= Counter([member])  # which forgets those at zero

    def _queue(self, whose: Asker) -> asyncio.Lock:
        return self._queues.setdefault(whose, asyncio.Lock())
