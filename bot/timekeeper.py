"""Getting the time from Discord: it dates its answers, and its IDs hold the moment they were made."""

import logging
from base64 import b64decode
from contextlib import suppress
from email.utils import parsedate_to_datetime
from secrets import token_hex
from types import SimpleNamespace

import aiohttp
import discord

from bot.clock import TOLERANCE, Clock, machine_time
from bot.delivery.refusals import brief
from bot.retrying import FAULTS, Retrying

log = logging.getLogger(__name__)

_PIXEL = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


class Timekeeper:
    def __init__(self, client: discord.Client, clock: Clock, trace: aiohttp.TraceConfig) -> None:
        self._client = client
        self._clock = clock
        self._asking = Retrying(self._ask)
        trace.on_request_start.append(self._on_request)
        trace.on_request_end.append(self._on_answer)

    async def start(self) -> None:
        """From now on, Discord is asked whenever the clock is in doubt."""
        self._clock.listeners.append(self._on_change)
        if self._clock.in_doubt:
            await self._asking.start_and_wait()

    async def stop(self) -> None:
        self._clock.listeners.remove(self._on_change)
        await self._asking.stop()

    def _on_change(self) -> None:
        if self._clock.doubted_since is not None:
            self._asking.start()

    async def _on_request(self, _session: object, context: SimpleNamespace, _request: object) -> None:
        context.asked_at = machine_time()

    async def _on_answer(
        self, _session: object, context: SimpleNamespace, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        """The date on a slow answer may be old: the machine may have slept before reading it."""
        is_fresh = abs(machine_time() - context.asked_at) < TOLERANCE
        if is_fresh and str(answer.url).startswith(discord.http.Route.BASE):
            with suppress(KeyError, ValueError):
                self._clock.tell(parsedate_to_datetime(answer.response.headers["Date"]).timestamp())

    async def _ask(self) -> bool:
        try:
            if self._clock.in_doubt and not await self._is_dated():
                await self._read_a_new_id()
        except FAULTS as fault:
            log.warning("Timers and backups wait until Discord can set the clock. %s", brief(fault))
        return not self._clock.in_doubt

    async def _is_dated(self) -> bool:
        await self._client.application_info()
        return not self._clock.in_doubt

    async def _read_a_new_id(self) -> None:
        """This tells the time where Discord's answers come without a date.

        An emoji of the bot's own shows in no server.
        """
        emoji = await self._client.create_application_emoji(name=f"clock_{token_hex(4)}", image=_PIXEL)
        self._clock.tell(emoji.created_at.timestamp())
        await emoji.delete()
