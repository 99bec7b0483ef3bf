"""The moment that a request means."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import TypeVar

from core.errors import Refusal
from core.language import Saying, say
from core.times.days import Day, as_typed, spell_day
from core.times.durations import YEAR
from core.times.local_usage import MY_TIME, counts_to_24, in_season, zones_meant
from core.times.request import EXAMPLES, Request, Typist
from core.times.time_of_day import HALF_DAY, LAST_OF_THE_MORNING, Clock, Form
from core.times.zones import local_time, zone_info
from core.typed import listed

PAST = Saying("That time has passed. Give one that is still to come.")
_FAR = Saying("That is over a year away. Give an earlier time.")
_Reading = TypeVar("_Reading")


class ZoneNeeded(Refusal):
    """The text can be read once the typist's time zone is known."""


def moment_of(request: Request, typist: Typist) -> int:
    """The next moment that fits, within a year. A zone named in the request comes before the typist's."""
    request.refuse_unread()
    if request.moment is not None:
        return to_come(request.moment, typist.now)
    clock = clock_of(request)
    return to_come(in_one_zone(request, typist, lambda zone: _next(request, clock, zone, typist)), typist.now)


def clock_of(request: Request) -> Clock:
    if request.clock is None:
        raise Refusal(f"{say('That has no time of day.')} {EXAMPLES}")
    # Before the zone is asked for, since knowing it would not help.
    request.clock.refuse_unsure(full_clock=True)
    return request.clock


def to_come(moment: int, now: int) -> int:
    if moment <= now:
        raise Refusal(PAST())
    if moment > now + YEAR:
        raise Refusal(_FAR())
    return moment


def in_one_zone(request: Request, typist: Typist, reading_in: Callable[[str], _Reading]) -> _Reading:
    """Several zones are no reason to ask while they agree, as London and UTC do in winter."""
    zones: list[str] = []
    for word in request.zone_words:
        if word != MY_TIME:
            zones += zones_meant(word, typist.zone, typist.now)
    if typist.zone and (not zones or MY_TIME in request.zone_words):
        zones.insert(0, typist.zone)
    if not zones:
        raise ZoneNeeded(say("I need your time zone to read that. Give it, or add one, like sat 7pm UTC."))
    zones = list(dict.fromkeys(zones))
    if len(zones) == 1:
        return reading_in(zones[0])
    readings: list[_Reading | str] = []
    for zone in zones:
        try:
            readings.append(reading_in(zone))
        except Refusal as refusal:
            readings.append(str(refusal))
    if len(set(readings)) > 1:
        raise _which_zone(request, zones, typist)
    return reading_in(zones[0])


def days_of(request: Request, zone: str, typist: Typist) -> list[date]:
    """The days that could be meant, earliest first."""
    today, day, clock = local_day(typist.now, zone), request.day, request.clock
    if day.ahead is not None and typist.zone and local_day(typist.now, typist.zone) != today:
        raise Refusal(
            say(
                "It is {day} in {zone}, but not where you are. Name the day, like sat 7pm.",
                day=spell_day(today),
                zone=zone,
            )
        )
    days = day.candidates(today)
    if abs(days[0] - today) > timedelta(seconds=YEAR):
        raise Refusal(_FAR() if days[0] > today else PAST())
    if clock and clock.overnight and day:
        if day.ahead == 0:
            return Day().candidates(today)
        named = next((each for each in days if each >= today), days[0])
        raise clock.which_night(as_typed(named), as_typed(named + timedelta(1)))
    return days


def moments_at(day: date, clock: Clock, zone: str, request: Request, now: int) -> list[int]:
    """One, or two where the clocks go back."""
    wall = datetime.combine(day, time(), zone_info(zone)) + timedelta(minutes=clock.minute)
    readings = [wall, wall.replace(fold=1)]
    # The two readings differ only where clocks change, and are reversed where they go forward.
    if readings[0].timestamp() > max(readings[1].timestamp(), now):
        raise Refusal(
            say(
                "Clocks in {zone} go forward on {day}, skipping {clock}. Give an earlier or later time.",
                zone=zone,
                day=spell_day(wall),
                clock=f"{wall:%H:%M}",
            )
        )
    for word in request.zone_words:
        readings = in_season(word, readings)
    return sorted({int(reading.timestamp()) for reading in readings})


def refuse_either_half(request: Request, clock: Clock, zone: str, typist: Typist) -> None:
    """10:30 is the morning to someone in Berlin, but may be the evening to someone in New York."""
    if clock.form is not Form.EITHER:
        return
    if clock.minute >= HALF_DAY:
        # 12:30 is midday, unless the one in the night comes sooner.
        local = local_time(typist.now, zone)
        minute = local.hour * 60 + local.minute
        if request.day or clock.minute - HALF_DAY <= minute < clock.minute:
            return
    in_utc = any(word.startswith(("utc", "z")) for word in request.zone_words) and zone.startswith("UTC")
    full_clock = in_utc or (counts_to_24(zone) and counts_to_24(typist.zone or zone))
    clock.refuse_unsure(full_clock=full_clock and clock.minute != LAST_OF_THE_MORNING)


def local_day(moment: int, zone: str) -> date:
    return local_time(moment, zone).date()


def _next(request: Request, clock: Clock, zone: str, typist: Typist) -> int:
    refuse_either_half(request, clock, zone, typist)
    for day in days_of(request, zone, typist):
        for moment in moments_at(day, clock, zone, request, typist.now):
            if moment > typist.now:
                return moment
    raise Refusal(PAST())


def _which_zone(request: Request, zones: list[str], typist: Typist) -> Refusal:
    words = (
        say("my time", "typed after a time, for one's own zone")
        if zone == typist.zone
        else zone.rpartition("/")[2].replace("_", " ")
        for zone in zones
    )
    return Refusal(
        say(
            "I could not read that as one time: it could be {times}. Write {names} for the zone.",
            times=listed((_in_zone(request.clock, zone) for zone in zones), "or", 25),
            names=listed((f"“{word}”" for word in words), "or", 25),
        )
    )


def _in_zone(clock: Clock | None, zone: str) -> str:
    if clock is None:
        return say("that day in {zone}", zone=zone)
    return f"{clock} {zone}" if zone.startswith("UTC") else say("{clock} in {zone}", clock=clock, zone=zone)
