"""The end of a pause or an extension: a moment, a day alone, or a length of time."""

import re
from datetime import datetime, time

from core.errors import Refusal
from core.language import Saying, say
from core.times.days import which_week
from core.times.durations import DAY, length_of
from core.times.moments import PAST, days_of, in_one_zone, local_day, moment_of, to_come
from core.times.phrase import plain
from core.times.quoting import cited, quoting
from core.times.request import NOW, Request, Typist, read, read_wait
from core.times.slots import days_later
from core.times.zones import zone_info

_AMOUNT = r"(?:[0-9.,]+|half an?|an?) ?"
_IN_DAYS = re.compile(rf"(?:in |for )?((?:{_AMOUNT}(?:w|wks?|weeks?|d|days?),? ?(?:and )?)+)(?: from now)?")
_LENGTH = re.compile(
    rf"(?:for )?({_AMOUNT}(?:w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]).*)"
)
_ALSO_A_TIME = re.compile(r"(?:[01][0-9]|2[0-3]) ?h(?:[0-5][0-9])?")
# 1900h is a time of day.
_FOUR_DIGITS = re.compile(r"[0-9]{4}\D*")
_WHICH_WEEK = Saying("{weekday} could be {day} or {later_day}.")


def parse_until(text: str, zone: str, now: int, *, end_of_day: bool) -> int:
    """A day alone is 00:00 of it, or 23:59 with `end_of_day`. A length counts from now."""
    with quoting(text):
        return _read(text, zone, now, end_of_day)


def _read(text: str, zone: str, now: int, end_of_day: bool) -> int:
    words = re.sub(r"^(?:until|till?|up to|to) ", "", plain(text))
    if NOW.fullmatch(words):
        return now
    if (moment := _after_length(words, zone, now)) is not None:
        return to_come(moment, now)
    words, ends = re.subn(r"^(?:the )?end of ", "", words)
    typist = Typist(zone, now)
    request = read(words, typist)
    request.refuse_unread()
    if request.clock or request.part or request.moment is not None:
        return moment_of(request, typist)
    if not request.day:
        raise Refusal(say("Give a day, a time or a length, like 12 jan, monday 19:00 or 2 weeks."))
    late = end_of_day or bool(ends)
    return to_come(in_one_zone(request, typist, lambda zone: _edge_of_day(request, zone, typist, late)), now)


def _after_length(words: str, zone: str, now: int) -> int | None:
    if found := _IN_DAYS.fullmatch(words):
        days, rest = divmod(length_of(found[1]), DAY)
        return days_later(now, days, zone) + rest
    if _ALSO_A_TIME.fullmatch(words):
        raise Refusal(
            say(
                "{text} could be a length or a time of day. Write “in {hours}” or “at {hours}”.",
                text=cited(words),
                hours=words,
            )
        )
    found = _LENGTH.fullmatch(words)
    if not found or _FOUR_DIGITS.fullmatch(words):
        return None
    wait = read_wait(found[1])
    return None if wait is None else now + wait


def _edge_of_day(request: Request, zone: str, typist: Typist, late: bool) -> int:
    days, today = days_of(request, zone, typist), local_day(typist.now, zone)
    # Where clocks change at midnight, this is still the first or last minute that the day has.
    edge = time(23, 59, fold=1) if late else time()
    for day in days:
        if (moment := int(datetime.combine(day, edge, zone_info(zone)).timestamp())) > typist.now:
            if day == today and len(days) > 1:
                raise which_week(_WHICH_WEEK, day)
            return moment
    raise Refusal(PAST())


def parse_moment(text: str, zone: str, now: int) -> int:
    """A day alone is not enough."""
    moment = parse_until(text, zone, now, end_of_day=False)
    if moment != parse_until(text, zone, now, end_of_day=True):
        raise Refusal(say("Give the time of day too, like Monday 19:00."))
    return moment
