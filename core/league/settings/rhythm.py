"""How long rounds really last, once weekly days have had their say."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from core.league.settings import DAY, MINUTE, WEEK, Settings, timings
from core.times import Slot

DAYS = frozenset({"round_length", "deadline", "auto_advance"})  # the settings that only make sense together
SHORTEST = 5 * MINUTE
_MOST_OF_A_WEEK = 4 * DAY


class Rhythm(NamedTuple):
    """The rhythm of rounds that come out in their slot, and run to their deadline."""

    length: int
    weeks: int  # from one round to the next
    a_week: int = 1  # with several, the length is the shortest's


def next_start(settings: Settings, start: int, deadline: int) -> int:
    """The start of the round after one that runs to its deadline.

    By hand, that is taken to follow at once.
    """
    if not isinstance(settings.auto_advance, Slot):
        return deadline + (settings.review_time if settings.auto_advance else 0)
    usual = timings.slot_after(settings, start) or 0
    return max(usual, settings.auto_advance.after(deadline - 1, settings.timezone))


def rhythm_of(settings: Settings) -> Rhythm | None:
    """There is none without a weekly slot, or without a deadline of any kind."""
    if not isinstance(settings.auto_advance, Slot):
        return None
    steady, start = replace(settings, timezone="UTC"), settings.auto_advance.after(WEEK, "UTC")
    if (deadline := timings.deadline(steady, start)) is None:
        return None
    if settings.auto_advance.more:
        return _of_several(steady, start)
    return Rhythm(deadline - start, (next_start(steady, start, deadline) - start) // WEEK)


def _of_several(settings: Settings, start: int) -> Rhythm:
    """It goes by a later week, as the first may begin at a slot that a longer round always passes over."""
    lengths = []
    while start < 4 * WEEK:
        deadline = timings.deadline(settings, start) or start
        lengths += [deadline - start] * (start >= 3 * WEEK)
        start = next_start(settings, start, deadline)
    return Rhythm(min(lengths, default=WEEK), 1, max(len(lengths), 1))


def has_both_days(settings: Settings) -> bool:
    return settings.deadline is not None and isinstance(settings.auto_advance, Slot)


def gives_its_length(settings: Settings, length: int) -> bool:
    """Whether the calendar gives what somebody who asks for rounds of that length would expect."""
    if (rhythm := rhythm_of(settings)) is None:
        return True
    if length % WEEK or rhythm.a_week > 1:
        return abs(rhythm.length - length) <= min(DAY, length // 2)
    return rhythm.weeks * WEEK == length and rhythm.length >= length - WEEK + _MOST_OF_A_WEEK


def fitting_length(before: Settings, after: Settings) -> int | None:
    """The `round_length` for new days. Reminders, last calls and times to answer are scaled by it.

    Days that leave well under a week set it to what they leave, and other days set it back.
    """
    if after.round_length == before.round_length and _was_shortened(before):
        after = replace(after, round_length=WEEK)
    if timings.several_a_week(after) and after.nominal_length >= WEEK:
        return max(_shortest(after), SHORTEST)
    rhythm = rhythm_of(after)
    if not (rhythm and after.deadline) or after.nominal_length >= WEEK + WEEK // 2:
        return after.round_length
    if rhythm.length < _MOST_OF_A_WEEK:
        return max(rhythm.length, SHORTEST)
    return after.round_length and WEEK


def _shortest(settings: Settings) -> int:
    """Of several rounds a week."""
    if rhythm := rhythm_of(replace(settings, round_length=WEEK)):
        return rhythm.length
    assert settings.deadline
    ends = [own.weekday * DAY + own.minute * MINUTE for own in (settings.deadline, *settings.deadline.more)]
    return min(later - end for end, later in pairwise([*ends, ends[0] + WEEK]))


def _was_shortened(settings: Settings) -> bool:
    """Whether its weekly days have shortened the round.

    They never make a weekly round shorter than a day, so less is the organiser's own.
    """
    if timings.several_a_week(settings):
        return settings.round_length == max(_shortest(settings), SHORTEST)
    rhythm = rhythm_of(settings) if settings.deadline else None
    return (
        rhythm is not None
        and rhythm.length == settings.round_length
        and DAY <= rhythm.length < _MOST_OF_A_WEEK
    )
