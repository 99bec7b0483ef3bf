"""How long rounds really last, once weekly days have had their say."""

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
    return Rhythm(deadline - start, (next_start(steady, start, deadline) - start) // WEEK)


def has_both_days(settings: Settings) -> bool:
    return settings.deadline is not None and isinstance(settings.auto_advance, Slot)


def gives_its_length(settings: Settings, length: int) -> bool:
    """Whether the calendar gives what somebody who asks for rounds of that length would expect."""
    if (rhythm := rhythm_of(settings)) is None:
        return True
    if length % WEEK:
        return abs(rhythm.length - length) <= min(DAY, length // 2)
    return rhythm.weeks * WEEK == length and rhythm.length >= length - WEEK + _MOST_OF_A_WEEK


def fitting_length(before: Settings, after: Settings) -> int | None:
    """The `round_length` for new days. Reminders, last calls and times to answer are scaled by it.

    Days that leave well under a week set it to what they leave, and other days set it back.
    """
    if after.round_length == before.round_length and _was_shortened(before):
        after = replace(after, round_length=WEEK)
    rhythm = rhythm_of(after)
    if not (rhythm and after.deadline) or after.nominal_length >= WEEK + WEEK // 2:
        return after.round_length
    if rhythm.length < _MOST_OF_A_WEEK:
        return max(rhythm.length, SHORTEST)
    return after.round_length and WEEK


def _was_shortened(settings: Settings) -> bool:
    """Whether its weekly days have shortened the round.

    They never make a weekly round shorter than a day, so less is the organiser's own.
    """
    rhythm = rhythm_of(settings) if settings.deadline else None
    return (
        rhythm is not None
        and rhythm.length == settings.round_length
        and DAY <= rhythm.length < _MOST_OF_A_WEEK
    )
