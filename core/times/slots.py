"""A time that comes round every week."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import Self

import msgspec

from core.errors import Refusal
from core.language import say
from core.times.days import ANY_WEEKDAY, take_weekdays
from core.times.names import weekday_name
from core.times.phrase import Phrase, plain
from core.times.quoting import quoting
from core.times.rewriting import Topic
from core.times.time_of_day import LAST_OF_THE_MORNING, WHOLE_DAY, Clock, take_clock, take_part
from core.times.zones import local_time, zone_info
from core.typed import quoted

_LONGEST = 200
_BETWEEN = re.compile(rf"(?:[,;&/+]|\band\b) ?(?=(?:every |on )?{ANY_WEEKDAY}s?\b)")


class Slot(msgspec.Struct, frozen=True, omit_defaults=True):
    weekday: int
    """Monday is 0."""
    minute: int
    """Of the day, by the clock on the wall."""
    more: tuple["Slot", ...] = ()
    """Later in the week, where it comes round several times."""

    @classmethod
    def parse(cls, text: str, end_of_day: bool = False) -> Self:
        """Days without a time share the next one that is given. With `end_of_day`, they need none."""
        with quoting(text):
            return cls._read(text, end_of_day)

    @classmethod
    def _read(cls, text: str, end_of_day: bool) -> Self:
        found: set[tuple[int, int]] = set()
        days: list[int] = []
        words = plain(text, _LONGEST, Topic.WEEK)
        is_one = len(take_weekdays(Phrase(re.sub("[;&/+]", " ", words)))) == 1  # even in “19:00, Sunday”
        for piece in [words] if is_one else _BETWEEN.split(words):
            phrase = Phrase(piece)
            phrase.take("every|each|weekly")
            days += take_weekdays(phrase)
            part, clock = take_part(phrase), take_clock(phrase)
            if phrase.rest() or (clock and not days) or (part and not clock):
                raise _not_a_slot(text)
            if clock:
                found.update(_moment(day, clock.within(part)) for day in days)
                days = []
        if (days and (found or not end_of_day)) or not (days or found):
            raise _not_a_slot(text)
        first, *more = sorted(found or {(day, WHOLE_DAY - 1) for day in days})
        return cls(*first, tuple(cls(*own) for own in more))

    def __str__(self) -> str:
        clock = Clock(self.minute)
        shown = clock.beyond_doubt() if self.minute == LAST_OF_THE_MORNING else clock
        return ", ".join([f"{weekday_name(self.weekday)} {shown}", *map(str, self.more)])

    def before(self, moment: int, zone: str) -> int:
        """Strictly before."""
        latest = self.after(days_later(moment, -8, zone), zone)
        while (following := self.after(latest, zone)) < moment:
            latest = following
        return latest

    def after(self, moment: int, zone: str) -> int:
        """Strictly after. A skipped time moves forward with the clocks; a repeated one is the first."""
        today = local_time(moment, zone).date()
        latest = today - timedelta((today.weekday() - self.weekday) % 7)
        start = datetime.combine(latest, self._time(), zone_info(zone))
        while start.timestamp() <= moment:
            start += timedelta(weeks=1)
        return min([int(start.timestamp()), *(other.after(moment, zone) for other in self.more)])

    def _time(self) -> time:
        return time(*divmod(self.minute, 60))


def _not_a_slot(text: str) -> Refusal:
    return Refusal(
        say(
            "Give just a day of the week and a time, like mon 19:00, not {text}. "
            "Put a comma between several.",
            text=quoted(text),
        )
    )


def _moment(weekday: int, clock: Clock) -> tuple[int, int]:
    # A slot is shown on the 24-hour clock, and must read back.
    clock.refuse_unsure(full_clock=clock.minute != LAST_OF_THE_MORNING)
    if clock.overnight:
        raise clock.which_night(weekday_name(weekday), weekday_name((weekday + 1) % 7))
    days, minute = divmod(clock.minute, WHOLE_DAY)
    return (weekday + days) % 7, minute


def evening_before(moment: int, zone: str) -> int:
    """The last 18:00, which may be that very moment."""
    evening = local_time(moment, zone).replace(hour=18, minute=0, second=0)
    return int((evening if evening.timestamp() <= moment else evening - timedelta(1)).timestamp())


def on_the_wall(moment: int, zone: str) -> int:
    """Seconds since 1970 by that zone's clocks, on which every day has 24 hours."""
    return int(local_time(moment, zone).replace(tzinfo=UTC).timestamp())


def days_later(moment: int, days: int, zone: str) -> int:
    """At the same time on the wall clock, whatever the clocks do meanwhile."""
    return int((local_time(moment, zone) + timedelta(days)).timestamp())
