"""An HTTP server that holds only a few connections, as each takes a file descriptor that the bot needs."""

import asyncio
import logging
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import Context
from math import inf

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from core.errors import Refusal

log = logging.getLogger(__name__)
# Anybody can send what is not HTTP, and each would cost the log a traceback.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))

MOST_VISITORS = 128  # macOS gives a process 256 descriptors
QUEUE = 1024  # the others wait in the system's queue, which takes none
# Seconds after which a visitor counts as stalled, and gives up their place if it is needed.
TIME_TO_ASK = 0.25
TIME_TO_READ = 2


class _Door:
    def __init__(self, most: int) -> None:
        self._most = most
        self._stalls_at: dict[asyncio.Transport, float] = {}

    async def admit(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        """Admit visitors until cancelled. asyncio's own server would accept all who come."""
        loop = asyncio.get_running_loop()
        while True:
            while not self._make_room():
                await asyncio.sleep(0.01)
            try:
                connection, _ = await loop.sock_accept(listener)
                visitor, _ = await loop.connect_accepted_socket(protocol, connection)
            except OSError:  # they have hung up, or something else has used up the descriptors
                await asyncio.sleep(0.1)
            else:
                self._stalls_at.setdefault(visitor, time.monotonic() + TIME_TO_ASK)

    def _make_room(self) -> bool:
        self._stalls_at = {
            visitor: moment
            for visitor, moment in self._stalls_at.items()
            if not visitor.is_closing() or visitor.get_write_buffer_size()
        }
        if len(self._stalls_at) < self._most:
            return True
        slowest = min(self._stalls_at, key=self._stalls_at.__getitem__)
        if self._stalls_at[slowest] > time.monotonic():
            return False
        slowest.abort()
        del self._stalls_at[slowest]
        return True

    @web.middleware
    async def attend(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Nobody is stalled while they wait for their answer."""
        if (visitor := request.transport) is None:
            return await handler(request)
        self._stalls_at[visitor] = inf
        try:
            return await handler(request)
        finally:
            self._stalls_at[visitor] = time.monotonic() + TIME_TO_READ


async def _hang_up_after(_request: web.Request, response: web.StreamResponse) -> None:
    """An idle connection would keep a place from somebody who waits."""
    response.force_close()
    response.headers["Connection"] = "close"


async def _listeners(key: str, host: str, port: int) -> list[socket.socket]:
    """One for each of the host's addresses."""
    loop = asyncio.get_running_loop()
    try:
        async with await loop.create_server(asyncio.Protocol, host, port, backlog=QUEUE) as bound:
            return [listener.dup() for listener in bound.sockets]
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        raise Refusal(f"{key}: {address} cannot be opened: {why}. Choose another address or port.") from None


@asynccontextmanager
async def listening(
    app: web.Application, key: str, host: str, port: int, most: int = MOST_VISITORS
) -> AsyncIterator[int]:
    """Serve the app, and give its port. `key` names the address in the configuration, for a refusal."""
    door = _Door(most)
    app.middlewares.insert(0, door.attend)
    app.on_response_prepare.append(_hang_up_after)
    # No access log, as an address can be a secret.
    runner = web.AppRunner(
        app, logger=log, access_log=None, shutdown_timeout=1, keepalive_timeout=30, lingering_time=0
    )
    await runner.setup()
    assert runner.server
    listeners = await _listeners(key, host, port)
    # In a context of their own, or the demo's Discord would wait for every idle browser.
    admitting = [
        Context().run(asyncio.create_task, door.admit(listener, runner.server)) for listener in listeners
    ]
    try:
        yield listeners[0].getsockname()[1]
    finally:
        for task in admitting:
            task.cancel()
        await asyncio.wait(admitting)
        for listener in listeners:
            listener.close()
        await runner.cleanup()
