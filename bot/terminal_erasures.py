"""The running bot's side of `roundkeeper erase`."""

import asyncio
import logging
import threading
from contextlib import suppress
from pathlib import Path

import discord
from msgspec import Struct

from bot import erasure
from bot.erasure import Erasure
from bot.service import Service
from core.league.codec import encode
from storage import erasure_requests
from storage.errors import StorageError

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.5


class Answer(Struct, frozen=True):
    erased: Erasure | None = None
    roles_staying: list[int] = []
    fault: str = ""


class TerminalErasures:
    def __init__(self, client: discord.Client, service: Service, database: Path) -> None:
        self._client = client
        self._service = service
        self._database = database
        self._stopped = threading.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._catch_up())
        # A thread, so that an idle bot's loop has no timer, which a simulated month would fire endlessly.
        threading.Thread(target=self._watch, args=[asyncio.get_running_loop()], daemon=True).start()

    async def stop(self) -> None:
        self._stopped.set()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped.wait(LOOK_SECONDS) and not loop.is_closed():
            with suppress(OSError):
                if erasure_requests.waiting(self._database):
                    loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        if self._task and self._task.done() and not self._stopped.is_set():
            self._task = asyncio.create_task(self._serve())

    async def _catch_up(self) -> None:
        """Take back the roles of those who were erased while the bot was off."""
        with suppress(StorageError):  # they are still owed at the next start
            for role in await erasure.take_back_roles(self._client, self._service):
                log.warning("Role %d could not be taken from an erased player. Take it by hand.", role)

    async def _serve(self) -> None:
        for request in erasure_requests.waiting(self._database):
            answer = await self._erase(request.account)
            try:
                request.reply(encode(answer))
            except OSError as error:
                log.error("'roundkeeper erase' could not be answered: %s.", error.strerror)
                if request.path.exists():  # it would be served again without end
                    self._stopped.set()

    async def _erase(self, account: int) -> Answer:
        try:
            erased = await erasure.erase(self._service, account)
        except StorageError as fault:
            return Answer(fault=str(fault))
        except Exception:
            log.exception("An erasure failed")
            return Answer(fault="the erasure failed. The bot's log says why.")
        try:
            return Answer(erased, await erasure.take_back_roles(self._client, self._service, account))
        except StorageError as fault:
            return Answer(fault=f"the erasure is not complete. {fault} Then run this again.")
