"""From one time to another."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from core.errors import Refusal
from core.language import say
from core.times.days import ISO_DATE, Day
from core.times.durations import DAY
from core.times.moments import (
    PAST,
    clock_of,
    days_of,
    in_one_zone,
    local_day,
    moment_of,
    moments_at,
    refuse_either_half,
    to_come,
)
from core.times.request import NOW, Request, Typist, could_end_at, offset_or_end, read
from core.times.time_of_day import WHOLE_DAY, Clock, Form
from core.times.zones import is_offset

Span = tuple[int, int]

# A date is matched so that its own dashes are passed over.
_TO = re.compile(rf"{ISO_DATE}|(?P<to> ?-+>? ?| (?:to|until|till?|through|thru) )")
_MINUS = re.compile(r" ?- ?([0-9][0-9:]*+)(?! ?(?:[ap]\.?m|[aph]\b|utc|gmt)|[.h][0-9])")
_EARLIEST_LIKELY = 6 * 60


@dataclass(frozen=True)
class Choice:
    """One time, or a span. The day and the zone of the whole are those of `start`."""

    start: Request
    end: Request | None = None


def read_choice(text: str, typist: Typist) -> Choice:
    for to in _TO.finditer(text):
        left, right = re.sub(r"\bfrom ", "", text[: to.start()]).strip(), text[to.end() :]
        minus = _MINUS.match(text, to.start())
        offset = minus[1] if minus and is_offset(f"-{minus[1]}") else None
        if not to["to"] or (offset and left.endswith(("utc", "gmt"))):
            continue
        start = Request(moment=typist.now) if NOW.fullmatch(left) else read(left, typist)
        if start.clock is None and start.moment is None:
            continue
        end = read(right, typist)
        if end.clock is None and end.moment is None:
            continue
        if offset and start.clock and not (start.zone_words or end.zone_words or end.unread):
            if to["to"] == " -" and start.clock.form is not Form.NO_HALF:
                continue
            _refuse_likely_offset(start.clock, offset, left)
        return _joined(start, end)
    return Choice(read(text, typist))


def span_of(choice: Choice, typist: Typist) -> Span:
    start, end = choice.start, choice.end
    if end is None:
        moment = moment_of(start, typist)
        return moment, moment
    if start.moment is not None and end.moment is not None:
        first, last = start.moment, end.moment
    else:
        first, last = in_one_zone(start, typist, lambda zone: _placed(start, end, zone, typist))
    if last <= first:
        raise Refusal(say("A span must end after it starts. Write it like sat 2-6pm."))
    if last - first > DAY:
        raise Refusal(say("A span can last 24 hours at most. Give one for each day, like sat or sun 2-6pm."))
    return max(first, typist.now), to_come(last, typist.now)


def _refuse_likely_offset(start: Clock, end: str, left: str) -> None:
    """An offset is likely in 8pm-5, and in 2026-07-18 19:00-05:00."""
    unlikely_end = len(end) <= 2 and not start.lacks_half and not could_end_at(start, int(end))
    like_iso = re.search(ISO_DATE, left) and end.startswith("0") and int(end[:2]) * 60 < start.minute
    if unlikely_end or like_iso:
        raise offset_or_end(start, end)


def _joined(start: Request, end: Request) -> Choice:
    start.refuse_unread()
    end.refuse_unread()
    if start.zone_words and end.zone_words and start.zone_words != end.zone_words:
        raise Refusal(say("Give both ends of a span in one time zone, like sat 2-6pm UTC."))
    start = replace(start, zone_words=start.zone_words or end.zone_words)
    if start.clock and not start.day and end.day:
        if end.day_first and start.clock.typed.isdigit():
            raise Refusal(
                say("That could be a span of days or of hours. Write it like 18 jul or 19 jul 7pm.")
            )
        if not end.day_first:
            start, end = replace(start, day=end.day, day_first=False), replace(end, day=Day())
    if start.clock and end.clock and not end.day:
        first, last = _settled(start.clock, end.clock, dated=bool(start.day))
        start, end = replace(start, clock=first), replace(end, clock=last)
    return Choice(start, end)


def _settled(start: Clock, end: Clock, *, dated: bool) -> tuple[Clock, Clock]:
    """Each end says how to read the other: 2-6pm, 9-17."""
    forms = {start.form, end.form}
    if Form.WITH_HALF in forms:
        start, end = start.loosely(), end.loosely()
    elif dated or Form.FULL in forms or Form.EITHER in forms:
        start, end = (
            replace(clock, form=Form.FULL) if clock.form is Form.NUMBER else clock for clock in (start, end)
        )
    if start.lacks_half == end.lacks_half or Form.NUMBER in (start.form, end.form):
        return start, end
    first, last = min(
        ((first, last) for first in start.readings() for last in end.readings()),
        key=lambda ends: (ends[1] - ends[0]) % WHOLE_DAY,
    )
    if Form.FULL in (start.form, end.form) and (first, last) != (start.minute, end.minute):
        # 8-22 is on the 24-hour clock throughout, but 2-18:00 and 14:00-6 may not be.
        if end.lacks_half or start.minute < _EARLIEST_LIKELY:
            unsure = end if end.lacks_half else start
            raise unsure.which_half()
        first, last = start.minute, end.minute
    return start.read_as(first), end.read_as(last)


def _placed(start: Request, end: Request, zone: str, typist: Typist) -> Span:
    if start.moment is not None:
        # Far enough off, a timestamp has no date.
        to_come(start.moment, typist.now - DAY)
        return start.moment, _end_after(start.moment, start, end, zone, typist)
    clock = clock_of(start)
    refuse_either_half(start, clock, zone, typist)
    if end.clock and not end.day and end.clock.minute == clock.minute:
        raise Refusal(say("That span ends at the time it starts. Write it like sat 2-6pm."))
    for day in days_of(start, zone, typist):
        first = moments_at(day, clock, zone, start, typist.now)[0]
        if first + DAY < typist.now:
            continue
        last = _end_after(first, start, end, zone, typist)
        if last > typist.now:
            return first, last
    raise Refusal(PAST())


def _end_after(first: int, start: Request, end: Request, zone: str, typist: Typist) -> int:
    if end.moment is not None:
        return end.moment
    clock, day = clock_of(end), local_day(first, zone)
    if start.clock is None or end.day:
        refuse_either_half(end, clock, zone, typist)
    if end.day.named_date or end.day.ahead is not None or end.day.next_word:
        days = days_of(end, zone, typist)
    else:
        days = end.day.candidates(day) if end.day else [day, day + timedelta(1)]
    moments = (
        moment for each in days for moment in moments_at(each, clock, zone, start, max(first, typist.now))
    )
    return next((moment for moment in moments if moment > first), first)
