"""Staying under Discord's limit of 50 requests a second, which discord.py only learns of from a 429.

Enough of those get the host's address banned.
"""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum, auto
from functools import partial
from types import SimpleNamespace

import aiohttp

from bot.delivery import limits, refusals
from bot.turns import Asker, asker

WINDOW = 1  # seconds
PLACES = 49
GAP = 0.02  # seconds between requests that nobody waits for, so that places also come free one by one
CATCH_UP = 5  # gaps, after a late wake
KEPT_FREE = 10  # by background work, so that an announcement seldom waits

Turn = asyncio.Future[None]


class Rank(IntEnum):
    """Who goes first."""

    AWAITED = auto()  # a person has just caused it
    PUBLISHED_BY_HAND = auto()  # apart, as moderators everywhere may publish in the same minute
    FOR_PLAYERS = auto()
    FOR_MODERATORS = auto()
    BACKGROUND = auto()
    LAST = auto()


class Errand:
    """The server for which a task makes its requests, and how urgent they are."""

    def __init__(self, server: int | None, rank: Rank) -> None:
        self.server = server
        self.rank = rank
        self.requeue: Callable[[], None] | None = None  # while a request of its waits

    def rerank(self, rank: Rank) -> None:
        """A request that is waiting already moves up with it."""
        rises, self.rank = rank < self.rank, rank
        if rises and self.requeue:
            self.requeue()


errand: ContextVar[Errand] = ContextVar("errand")  # unset while a command is answered


class Pacer:
    """A request holds its place until a second after its answer, so no delay on the way can bunch them.

    Within a rank, servers take turns.
    """

    def __init__(self) -> None:
        self._free = PLACES
        self._queues: dict[Rank, OrderedDict[int | None, deque[Turn]]] = {
            rank: OrderedDict() for rank in Rank
        }
        self._gap_ends = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._paused_until = 0.0  # by a global 429 or a ban
        self.banned: list[Callable[[float], None]] = []  # told for how many seconds

    def trace(self) -> aiohttp.TraceConfig:
        """Every request of the session passes through it, discord.py's own retries too.

        A request starts once and then ends or raises once, however often it is redirected.
        """
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._start)
        trace.on_request_end.append(self._end)
        trace.on_request_end.append(self._heed)
        trace.on_request_exception.append(self._end)
        return trace

    async def _start(
        self, _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        # The limit is on the bot's token. Answers to commands, downloads and the gateway go without it.
        if "Authorization" not in request.headers:
            return
        whose = errand.get(None) or Errand(asker.get(Asker()).server, Rank.AWAITED)
        turn = asyncio.get_running_loop().create_future()
        whose.requeue = partial(self._queue, whose, turn)
        self._queue(whose, turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and not turn.exception():
                self._release()
            raise
        finally:
            whose.requeue = None
        context.has_place = True

    async def _end(self, _session: object, context: SimpleNamespace, _request: object) -> None:
        if vars(context).pop("has_place", False):
            asyncio.get_running_loop().call_later(WINDOW, self._release)

    async def _heed(self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        """discord.py sees only the 429s that are short, which it sleeps out and tries again."""
        if not (wait := await refusals.note(request.response)):
            return
        if wait.for_all:
            self._paused_until = max(self._paused_until, time.monotonic() + wait.seconds)
            self._admit()
        for listener in self.banned if wait.banned else ():
            listener(wait.seconds)
        # An answer to a command holds up nothing else, and has no other way to arrive.
        if wait.banned or (wait.seconds > limits.LONGEST_WAIT and "Authorization" in request.headers):
            raise limits.Limited(wait.seconds)

    def _queue(self, whose: Errand, turn: Turn) -> None:
        self._queues[whose.rank].setdefault(whose.server, deque()).append(turn)
        self._admit()

    def _release(self) -> None:
        self._free += 1
        self._admit()

    def _admit(self) -> None:
        now = time.monotonic()
        pause = self._paused_until - now
        for rank, queue in self._queues.items():
            while pause > limits.LONGEST_WAIT and (turn := _next(queue)):
                turn.set_exception(limits.Limited(pause))
            while queue and self._free > (KEPT_FREE if rank >= Rank.BACKGROUND else 0):
                if (wait := max(pause, 0 if rank is Rank.AWAITED else self._gap_ends - now)) > 0:
                    self._look_again(wait)
                    return
                if turn := _next(queue):
                    self._free -= 1
                    self._gap_ends = max(self._gap_ends, now - CATCH_UP * GAP) + GAP
                    turn.set_result(None)

    def _look_again(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(seconds, self._admit)


def _next(queue: OrderedDict[int | None, deque[Turn]]) -> Turn | None:
    """The server whose turn it was goes to the back. One that is done was cancelled, or has moved up."""
    while queue:
        server, turns = queue.popitem(last=False)
        turn = turns.popleft()
        if turns:
            queue[server] = turns
        if not turn.done():
            return turn
    return None
