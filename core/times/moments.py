"""A moment, as people type it. Every word must be understood, so that none is silently dropped."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.errors import Refusal
from core.times.days import WEEKDAYS, Date, spell_day, take_date, take_days_ahead, take_weekday
from core.times.durations import YEAR, parse_duration
from core.times.phrase import Phrase, tidied
from core.times.time_of_day import Clock, refuse_overnight, take_clock
from core.times.zones import find_zone, zone_info
from core.typed import quoted

_EXAMPLES = "Write it like sat 7pm, tomorrow 19:30 or 12 jan 18:00."
_PAST = "That time has passed. Give one that is still to come."
_FAR = "That is over a year away. Give an earlier time."
_STAMP = re.compile(r"<t:(-?[0-9]+)(?::[tdfrs])?>")
_FROM_NOW = re.compile(r"in ([^:@]*[0-9 ](?:h|hrs?|hours?|m|mins?|minutes?))\.?")
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)t(\d\d:\d\d(?::00)?)(z|[+-][\d:]+)?")


class ZoneNeeded(Refusal):
    """The text can be read once the writer's time zone is known."""


@dataclass(frozen=True)
class _Request:
    clock: Clock
    named_date: Date | None
    days_ahead: int | None
    weekday: int | None
    not_today: bool
    zone: str | None

    def days(self, today: date) -> list[date]:
        """The days that could be meant, earliest first."""
        if self.named_date:
            day = self.named_date.seen_from(today)
        elif self.days_ahead is not None and not self.clock.overnight:
            day = today + timedelta(self.days_ahead)
        else:
            coming = (today + timedelta(ahead) for ahead in range(self.not_today, 8))
            return [day for day in coming if self.weekday in (None, day.weekday())]
        if self.weekday is not None and self.weekday != day.weekday():
            raise Refusal(
                f"That day is {spell_day(day)}, not a {WEEKDAYS[self.weekday]}. Give just one of them."
            )
        return [day]


def parse_when(text: str, zone: str | None, now: int) -> int:
    """The next moment that fits the text, within a year. A zone named in the text comes before `zone`."""
    tidy = tidied(text)
    if stamp := _STAMP.fullmatch(tidy):
        moment = int(stamp[1])
    # "In 2 days at 20h" names a time of day, not a wait.
    elif (wait := _FROM_NOW.fullmatch(tidy)) and " at " not in tidy:
        moment = now + parse_duration(wait[1])
    else:
        moment = _next_moment(_read(text), zone, now)
    if moment <= now:
        raise Refusal(_PAST)
    if moment > now + YEAR:
        raise Refusal(_FAR)
    return moment


def spell(moment: int, zone: str) -> str:
    """Saturday 3 January, 19:00."""
    local = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{spell_day(local)}, {local:%H:%M}"


def _read(text: str) -> _Request:
    if iso := _ISO.fullmatch(tidied(text)):
        text = f"{iso[1]} {iso[2]} {'utc' + iso[3].strip('z') if iso[3] else ''}"
    phrase = Phrase(text)
    offset = phrase.take(r"(?:utc|gmt) ?[+-] ?[\d:]+")
    named_date, days_ahead, weekday = take_date(phrase), take_days_ahead(phrase), take_weekday(phrase)
    not_today = weekday is not None and bool(phrase.take("next"))
    undated = not named_date and days_ahead is None
    today = phrase.take("tonight|this (morning|afternoon|evening)") if undated else None
    clock = take_clock(phrase, today and (today[1] or "night"))
    rest = phrase.rest()
    # Only a name counts here: the end of "10:00 -11:00" is no offset.
    zone = find_zone(offset[0] if offset else rest) if offset or rest[:1].isalpha() else None
    if rest and (offset or not zone):
        raise Refusal(f"I could not read {quoted(rest)} as part of a time. {_EXAMPLES}")
    if not clock:
        raise Refusal(f"That has no time of day. {_EXAMPLES}")
    if named_date and days_ahead is not None:
        raise Refusal(f"That gives the day twice. {_EXAMPLES}")
    if named_date or days_ahead or weekday is not None:
        refuse_overnight(clock)
    return _Request(clock, named_date, 0 if today else days_ahead, weekday, not_today, zone)


def _next_moment(request: _Request, own_zone: str | None, now: int) -> int:
    zone = request.zone or own_zone
    if zone is None:
        raise ZoneNeeded("I need your time zone to read that. Give it, or add one, like sat 7pm UTC.")
    today = _today(now, zone)
    if request.days_ahead is not None and own_zone and _today(now, own_zone) != today:
        raise Refusal(
            f"It is {spell_day(today)} in {zone}, but not where you are. Name the day, like sat 7pm."
        )
    info = zone_info(zone)
    for day in request.days(today):
        if abs(day - today) > timedelta(seconds=YEAR):
            raise Refusal(_FAR if day > today else _PAST)
        first, second = (
            int(datetime.combine(day, request.clock.time.replace(fold=fold), info).timestamp())
            for fold in (0, 1)
        )
        # The two readings differ only where clocks change, and are reversed where they go forward.
        if first > max(second, now):
            raise Refusal(
                f"Clocks in {zone} go forward on {spell_day(day)}, skipping {request.clock.time:%H:%M}. "
                "Give an earlier or later time."
            )
        for moment in (first, second):
            if moment > now:
                return moment
    raise Refusal(_PAST)


def _today(now: int, zone: str) -> date:
    return datetime.fromtimestamp(now, zone_info(zone)).date()


Span = tuple[int, int]


def parse_times(text: str, zone: str | None, now: int) -> list[Span]:
    moment = parse_when(text, zone, now)
    return [(moment, moment)]


def parse_until(text: str, zone: str, now: int, *, end_of_day: bool) -> int:
    return parse_when(text, zone, now)


def spell_short(moment: int, zone: str) -> str:
    """Sat 3 Jan 19:00."""
    local = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{local:%a} {local.day} {local:%b %H:%M}"
