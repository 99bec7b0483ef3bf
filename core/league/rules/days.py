"""Whether a change of days does more than it says, and what else to change so that it does not."""

from collections.abc import Collection, Iterator
from enum import Enum, auto

from msgspec.structs import replace

from core.league.rules.rounds.forecast import Dates, coming_rounds
from core.league.settings import DAY, Settings, timings
from core.league.settings.rhythm import fitting_length, gives_its_length, has_both_days, rhythm_of
from core.league.state import League
from core.times import Slot


class Surprise(Enum):
    LENGTH = auto()  # of every round from now on
    NEXT_ROUND = auto()  # only its dates, on the way to the new days


def surprise(
    before: League, after: League, now: int, asked_length: int | None = None, setting_up: bool = False
) -> Surprise | None:
    """`asked_length` is a `round_length` that was asked for in the same step.

    Whoever names a length, or chooses days for the first time, only expects rounds of about that length.
    """
    old, new = before.settings, after.settings
    was, rhythm = rhythm_of(old), rhythm_of(new)
    if asked_length:
        return None if gives_its_length(new, asked_length) else Surprise.LENGTH
    if rhythm and rhythm != was:
        first_choice = not before.round and (setting_up or not has_both_days(old))
        as_it_was = was is not None and was.weeks == rhythm.weeks and abs(was.length - rhythm.length) <= DAY
        as_promised = (first_choice or was is None) and gives_its_length(new, _promised(old))
        as_named = timings.several_a_week(new) and not before.round  # such days say how short rounds are
        if not (as_it_was or as_promised or as_named):
            return Surprise.LENGTH
    return Surprise.NEXT_ROUND if before.round and _upsets_the_next_round(before, after, now) else None


def _promised(settings: Settings) -> int:
    """The length that the league had before any days shortened it."""
    return fitting_length(settings, replace(settings, deadline=None)) or settings.nominal_length


def _upsets_the_next_round(before: League, after: League, now: int) -> bool:
    """A new zone can put its slot before the open deadline. Without a slot, a new deadline stretches it."""
    old, new = before.settings, after.settings
    was, coming = _next_round(before, now), _next_round(after, now)
    if not (was and coming and timings.follows_the_calendar(old)) or old.auto_advance != new.auto_advance:
        return False
    if isinstance(new.auto_advance, Slot):
        return abs(coming.start - was.start) > 2 * DAY  # no two zones are so far apart
    return new.deadline is not None and abs(coming.length - was.length) > DAY


def _next_round(league: League, now: int) -> Dates | None:
    return next(coming_rounds(league, now), None)


def remedy(old: Settings, new: Settings, named: Collection[str], asked_length: int | None) -> dict[str, str]:
    """One more setting, as typed, with which rounds keep their length or get the one asked for. Perhaps none.

    `named` are the settings that were asked for. The other day moves, and keeps its time of day.
    """
    wanted = asked_length or _promised(old)
    was = None if asked_length or not gives_its_length(old, wanted) else rhythm_of(old)
    target, misses = was.length if was else wanted, {}
    for name, day in _other_days(new, named):
        tried = replace(new, round_length=wanted, **{name: day})
        if (rhythm := rhythm_of(tried)) and gives_its_length(tried, wanted):
            misses[name, str(day)] = abs(rhythm.length - target)
    if not misses:
        return {}
    name, typed = min(misses, key=misses.__getitem__)
    return {} if typed == str(getattr(new, name)) else {name: typed}


def _other_days(settings: Settings, named: Collection[str]) -> Iterator[tuple[str, Slot]]:
    if not has_both_days(settings) or timings.several_a_week(settings):
        return
    name = "auto_advance" if "deadline" in named else "deadline"
    yield from ((name, replace(getattr(settings, name), weekday=weekday)) for weekday in range(7))
