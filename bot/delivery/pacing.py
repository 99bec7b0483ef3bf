"""Staying under Discord's limit of 50 requests a second, which discord.py only learns of from a 429.

Enough of those get the host's address banned.
"""

import asyncio
from collections import deque
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp

WINDOW = 1  # seconds
PLACES = 49
KEPT_FREE = 10  # by background work, so that an announcement seldom waits

in_the_background: ContextVar[bool] = ContextVar("in_the_background", default=False)


class Pacer:
    """A request holds its place until a second after its answer, so no delay on the way can bunch them."""

    def __init__(self) -> None:
        self._free = PLACES
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._background: deque[asyncio.Future[None]] = deque()

    def trace(self) -> aiohttp.TraceConfig:
        """Every request of the session passes through it, discord.py's own retries too.

        A request starts once and then ends or raises once, however often it is redirected.
        """
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._start)
        trace.on_request_end.append(self._end)
        trace.on_request_exception.append(self._end)
        return trace

    async def _start(
        self, _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        # The limit is on the bot's token. Answers to commands, downloads and the gateway go without it.
        if "Authorization" not in request.headers:
            return
        turn = asyncio.get_running_loop().create_future()
        queue = self._background if in_the_background.get() else self._urgent
        queue.append(turn)
        self._admit()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release()
            raise
        context.has_place = True

    async def _end(self, _session: object, context: SimpleNamespace, _request: object) -> None:
        if vars(context).pop("has_place", False):
            asyncio.get_running_loop().call_later(WINDOW, self._release)

    def _release(self) -> None:
        self._free += 1
        self._admit()

    def _admit(self) -> None:
        for queue, kept_free in ((self._urgent, 0), (self._background, KEPT_FREE)):
            while queue and self._free > kept_free:
                if not (turn := queue.popleft()).cancelled():
                    self._free -= 1
                    turn.set_result(None)
