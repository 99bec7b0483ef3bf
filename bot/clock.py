"""The time is Discord's. The machine's clock only counts on from it, and is in doubt whenever it jumps."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, copy_context
from datetime import UTC, datetime, timedelta
from typing import ClassVar

import discord

log = logging.getLogger(__name__)

TOLERANCE = 30  # seconds by which two clocks may differ
PULSE = 1  # seconds between looks at the machine's clock
STANDSTILL = 60  # seconds without a pulse, in which nobody can have been heard
EARLIEST = datetime(2025, 1, 1, tzinfo=UTC).timestamp()  # anything older is a made-up ID, not a time


def machine_time() -> float:
    # Not time.time(): a simulated Discord moves this clock.
    return discord.utils.utcnow().timestamp()


def timestamp() -> float:
    return machine_time() - (Clock.current.error if Clock.current else 0)


class Clock:
    current: ClassVar["Clock | None"] = None  # of the bot that runs in this process

    def __init__(self) -> None:
        self.error = 0  # seconds that the machine is ahead of Discord
        self.doubted_since: int | None = None
        self.skipped = range(0)  # the last stretch of time that passed without the bot
        self.listeners: list[Callable[[], None]] = []  # told when a doubt begins or ends
        self._was_told = False
        self._logged_error = 0
        self._boot = 0.0  # the wall clock less the monotonic one, which only a jump changes
        self._context = Context()
        self._next_pulse: asyncio.TimerHandle | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        Clock.current, self._context = self, copy_context()
        self._boot = machine_time() - time.monotonic()
        if not self._was_told:
            self._doubt(timestamp())
        Context().run(self._await_pulse)  # in real time: a simulated month would fire it endlessly
        try:
            yield
        finally:
            if self._next_pulse:
                self._next_pulse.cancel()
            if Clock.current is self:
                Clock.current = None

    @property
    def in_doubt(self) -> bool:
        self._look()
        return self.doubted_since is not None

    def tell(self, moment: float) -> None:
        """Note that by Discord's clock it is that moment now."""
        if moment < EARLIEST:
            return
        self._look()
        believed = machine_time() - self.error
        if abs(moment - believed) > TOLERANCE:
            self._doubt(believed)
        if self.doubted_since is not None:
            self._settle(moment, self.doubted_since)
        self._was_told = True

    def has_passed(self, moment: float) -> None:
        """Discord stamped something with that moment. It may have arrived late, so it sets no clock back."""
        self._look()
        if not self._was_told or moment > timestamp() - TOLERANCE:
            self.tell(moment)

    def _settle(self, moment: float, since: int) -> None:
        error = round(machine_time() - moment)
        self.error = error if abs(error) > TOLERANCE else 0
        self.doubted_since = None
        if self._was_told and moment - since > TOLERANCE:
            self.skipped = range(since, int(moment))
            log.warning("By Discord's clock I have missed %s. It counts as an outage.", _span(moment - since))
        if abs(self.error - self._logged_error) > TOLERANCE:
            self._log_error()
        self._announce()

    def _log_error(self) -> None:
        self._logged_error = self.error
        if not self.error:
            log.warning("This machine's clock agrees with Discord's again.")
        elif self.error > 0:
            log.warning(
                "This machine's clock is %s ahead. I go by Discord's. Set it right.", _span(self.error)
            )
        else:
            log.warning(
                "This machine's clock is %s behind. I go by Discord's. Set it right.", _span(self.error)
            )

    def _doubt(self, since: float) -> None:
        if self.doubted_since is None:
            self.doubted_since = int(since)
            self._announce()

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()

    def _look(self, standstill: float = 0) -> None:
        if Clock.current is self:
            self._context.copy().run(self._compare, standstill)  # whoever asks, it reads the bot's clocks

    def _compare(self, standstill: float) -> None:
        """Only Discord can tell a clock that was set from a machine that slept. Until then, count on."""
        boot = machine_time() - time.monotonic()
        jump, self._boot = boot - self._boot, boot
        if abs(jump) > TOLERANCE:
            self.error += round(jump)
            log.warning("This machine's clock jumped by %s. Timers wait for Discord's time.", _span(jump))
        if abs(jump) > TOLERANCE or standstill:
            self._doubt(timestamp() - standstill)

    def _await_pulse(self) -> None:
        loop = asyncio.get_running_loop()
        self._next_pulse = loop.call_later(PULSE, self._pulse, loop.time() + PULSE)

    def _pulse(self, due: float) -> None:
        """On some systems, and in a frozen process, the monotonic clock runs on as well."""
        late = asyncio.get_running_loop().time() - due
        self._look(late if late > STANDSTILL else 0)
        self._await_pulse()


def _span(seconds: float) -> timedelta:
    return timedelta(seconds=round(abs(seconds)))
