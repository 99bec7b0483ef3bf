"""A time that comes round every week."""

from datetime import UTC, datetime, time, timedelta
from typing import Self

import msgspec

from core.errors import Refusal
from core.times.days import WEEKDAYS, take_weekday
from core.times.phrase import Phrase, plain
from core.times.time_of_day import LAST_OF_THE_MORNING, WHOLE_DAY, take_clock, take_part
from core.times.zones import local_time, zone_info
from core.typed import quoted


class Slot(msgspec.Struct, frozen=True):
    weekday: int
    """Monday is 0."""
    minute: int
    """Of the day, by the clock on the wall."""

    @classmethod
    def parse(cls, text: str) -> Self:
        phrase = Phrase(plain(text))
        phrase.take("every|each|weekly")
        weekday, part, clock = take_weekday(phrase), take_part(phrase), take_clock(phrase)
        if weekday is None or clock is None or phrase.rest():
            raise Refusal(f"Give just a day of the week and a time, like mon 19:00, not {quoted(text)}.")
        clock = clock.within(part)
        # A slot is shown on the 24-hour clock, and must read back.
        clock.refuse_unsure(full_clock=clock.minute != LAST_OF_THE_MORNING)
        if clock.overnight:
            raise clock.which_night(WEEKDAYS[weekday], WEEKDAYS[(weekday + 1) % 7])
        days, minute = divmod(clock.minute, WHOLE_DAY)
        return cls((weekday + days) % 7, minute)

    def __str__(self) -> str:
        half = "am" if self.minute == LAST_OF_THE_MORNING else ""
        return f"{WEEKDAYS[self.weekday]} {self._time():%H:%M}{half}"

    def after(self, moment: int, zone: str) -> int:
        """Strictly after. A skipped time moves forward with the clocks; a repeated one is the first."""
        today = local_time(moment, zone).date()
        latest = today - timedelta((today.weekday() - self.weekday) % 7)
        start = datetime.combine(latest, self._time(), zone_info(zone))
        while start.timestamp() <= moment:
            start += timedelta(weeks=1)
        return int(start.timestamp())

    def _time(self) -> time:
        return time(*divmod(self.minute, 60))


def on_the_wall(moment: int, zone: str) -> int:
    """Seconds since 1970 by that zone's clocks, on which every day has 24 hours."""
    return int(local_time(moment, zone).replace(tzinfo=UTC).timestamp())


def days_later(moment: int, days: int, zone: str) -> int:
    """At the same time on the wall clock, whatever the clocks do meanwhile."""
    return int((local_time(moment, zone) + timedelta(days)).timestamp())
