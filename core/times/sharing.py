"""In a list of times, the days, hours and zone that are given once hold for the others too."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise, product
from typing import Any

from core.errors import Refusal
from core.language import say
from core.times.days import Date
from core.times.moments import clock_of, local_day
from core.times.request import Typist
from core.times.spans import Choice
from core.times.time_of_day import WHOLE_DAY, Form

# In "7 or 8pm" the hours are this close, in minutes. Further apart, the first could be the morning.
_NEAR = 6 * 60
_SMALL_HOURS = 5 * 60


def completed(choices: list[Choice], typist: Typist) -> list[Choice]:
    choices = _share_month(_share_next(_share_zone(choices)), typist)
    return [choice for group in _groups(choices) for choice in _crossed(group)]


def _with(choice: Choice, **changes: Any) -> Choice:
    """The span with those changes to its start."""
    return replace(choice, start=replace(choice.start, **changes))


def _share_zone(choices: list[Choice]) -> list[Choice]:
    named = {choice.start.zone_words for choice in choices} - {()}
    if len(named) == 1:
        [words] = named
        return [_with(choice, zone_words=words) for choice in choices]
    if named and any(choice.start.clock and not choice.start.zone_words for choice in choices):
        raise Refusal(say("That names several time zones. Give one for all the times, or one after each."))
    return choices


def _share_next(choices: list[Choice]) -> list[Choice]:
    """In "next mon or tue", Tuesday is next Tuesday."""
    word, shared = None, []
    for choice in choices:
        word = choice.start.day.next_word or word
        if choice.start.day.weekday is not None:
            choice = _with(choice, day=replace(choice.start.day, next_word=word))
        shared.append(choice)
    return shared


def _share_month(choices: list[Choice], typist: Typist) -> list[Choice]:
    """In "18th or 19th aug", the 18th is the one next to the full date."""
    dates = [choice.start.day.named_date for choice in choices]
    full = [(index, date) for index, date in enumerate(dates) if date and date.month]
    shared = list(choices)
    for index, date in enumerate(dates):
        if not full or not date or date.month:
            continue
        earlier = [other for at, other in full if at < index]
        nearest = earlier[-1] if earlier else full[0][1]
        near = nearest.seen_from(local_day(typist.now, typist.zone or "UTC"))
        if not 1 < near.year < 9999:  # a month further on would be off the calendar
            continue
        day = date.seen_from(near if earlier else near.replace(day=1))
        if not earlier and day > near:
            day = date.seen_from((near.replace(day=1) - timedelta(1)).replace(day=1))
        named = replace(choices[index].start.day, named_date=Date(day.year, day.month, day.day))
        shared[index] = _with(choices[index], day=named)
    return shared


def _kind(choice: Choice) -> tuple[bool, bool]:
    """Whether it has a day, and whether it has a time of day."""
    return bool(choice.start.day), bool(choice.start.clock)


def _groups(choices: list[Choice]) -> list[list[Choice]]:
    """A day or an hour that stands alone joins the full time that it is written against."""
    groups: dict[int, list[Choice]] = {}
    for index, choice in enumerate(choices):
        groups.setdefault(_leader(choices, index), []).append(choice)
    return list(groups.values())


def _leader(choices: list[Choice], index: int) -> int:
    has_day, has_clock = kind = _kind(choices[index])
    if has_day == has_clock:
        return index
    others = [at for at, choice in enumerate(choices) if _kind(choice) != kind]
    before = max((at for at in others if at < index), default=-1)
    after = min((at for at in others if at > index), default=len(choices))
    left = before >= 0 and all(_kind(choices[before]))
    right = after < len(choices) and all(_kind(choices[after])) and choices[after].start.day_first == has_day
    if left and choices[before].start.day_first != has_day and right:
        raise Refusal(say("I cannot tell which day goes with which time. Write it like sat 7pm or sun 3pm."))
    if right:
        return after
    if left and (has_clock or not choices[before].start.day_first):
        return before
    # Hours with no day at all still say how to read each other.
    return before + 1


def _crossed(group: list[Choice]) -> list[Choice]:
    """Every hour of the group, on every day of it."""
    if group[0].start.moment is not None:
        return group
    hours = _share_half([choice for choice in group if choice.start.clock] or group)
    days = [choice.start for choice in group if choice.start.day]
    if not days:
        return hours
    crossed = []
    for day, hour in product(days, _mark_overnight(hours)):
        clock = hour.start.clock
        clock = clock.within(None if day.clock else day.part) if clock else clock_of(day)
        crossed.append(_with(hour, day=day.day, clock=clock))
    return crossed


def _share_half(hours: list[Choice]) -> list[Choice]:
    """In "7, 8 or 9pm" all are in the evening, and in "10:30 or 14:00" the first is in the morning."""
    hours = list(hours)
    forwards = list(pairwise(range(len(hours))))
    # Each hour learns from the one after it, and then from the one before.
    for at, known in [*reversed(forwards), *((later, earlier) for earlier, later in forwards)]:
        clock, other = hours[at].start.clock, hours[known].start.clock
        if not clock or not other or hours[at].end:
            continue
        if other.form is Form.FULL and clock.form in (Form.EITHER, Form.NUMBER) and at < known:
            if clock.form is Form.NUMBER or other.minute - clock.minute in range(_NEAR + 1):
                clock = replace(clock, form=Form.FULL)
        elif other.form is Form.WITH_HALF and clock.loosely().lacks_half:
            for minute in clock.loosely().readings():
                if 0 < (other.minute - minute) * (known - at) % WHOLE_DAY <= _NEAR:
                    clock = clock.read_as(minute)
        hours[at] = _with(hours[at], clock=clock)
    return hours


def _mark_overnight(hours: list[Choice]) -> list[Choice]:
    """In "sat 11pm or 1am", the second may be on Sunday."""
    marked, latest = [], 0
    for hour in hours:
        if clock := hour.start.clock:
            if clock.minute < min(latest, _SMALL_HOURS):
                hour = _with(hour, clock=replace(clock, overnight=True))
            latest = max(latest, clock.minute)
        marked.append(hour)
    return marked
