"""A time that comes round every week."""

from datetime import datetime, time, timedelta
from typing import Self

import msgspec

from core.errors import Refusal
from core.times.days import WEEKDAYS, take_weekday
from core.times.phrase import Phrase
from core.times.time_of_day import refuse_overnight, take_clock
from core.times.zones import zone_info
from core.typed import quoted


class Slot(msgspec.Struct, frozen=True):
    weekday: int
    """Monday is 0."""
    minute: int
    """Of the day, by the clock on the wall."""

    @classmethod
    def parse(cls, text: str) -> Self:
        phrase = Phrase(text)
        weekday, clock = take_weekday(phrase), take_clock(phrase)
        if weekday is None or clock is None or phrase.rest():
            raise Refusal(f"Give just a day of the week and a time, like mon 19:00, not {quoted(text)}.")
        refuse_overnight(clock)
        return cls(weekday, clock.time.hour * 60 + clock.time.minute)

    def __str__(self) -> str:
        return f"{WEEKDAYS[self.weekday]} {self._time():%H:%M}"

    def after(self, moment: int, zone: str) -> int:
        """Strictly after. A skipped time moves forward with the clocks; a repeated one is the first."""
        info = zone_info(zone)
        today = datetime.fromtimestamp(moment, info).date()
        latest = today - timedelta((today.weekday() - self.weekday) % 7)
        start = datetime.combine(latest, self._time(), info)
        while start.timestamp() <= moment:
            start += timedelta(weeks=1)
        return int(start.timestamp())

    def _time(self) -> time:
        return time(*divmod(self.minute, 60))


def days_later(moment: int, days: int, zone: str) -> int:
    """At the same time on the wall clock, whatever the clocks do meanwhile."""
    return int((datetime.fromtimestamp(moment, zone_info(zone)) + timedelta(days)).timestamp())
