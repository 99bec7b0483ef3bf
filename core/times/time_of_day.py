"""The time of day in a phrase."""

from datetime import time
from typing import NamedTuple

from core.errors import Refusal
from core.times.phrase import Phrase
from core.typed import quoted

_HOUR = r"(?P<hour>\d\d?)"
_MINUTE = r"(?P<minute>\d\d)"
_FORMS = (
    rf"{_HOUR}(?:[:.]?{_MINUTE})? ?(?P<half>[ap])\.?m\.?",
    rf"{_HOUR}[:.h]{_MINUTE}(?::00)?(?: ?h)?",
    rf"{_HOUR} ?h",
    rf"(?P<bare>at |@ ?)?{_HOUR}(?: o['’]?clock)?",
)
# The hours that each part of the day can mean. Those from 24 up lie in the next day.
_PARTS = {
    "morning": range(1, 12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": range(17, 29),
}


class Clock(NamedTuple):
    time: time
    overnight: bool = False
    """Midnight, or 1 at night: people count it to the day before."""


def take_clock(phrase: Phrase, part: str | None = None) -> Clock | None:
    """Take the date first, or its numbers may be read as hours."""
    if named := phrase.take("|".join(_PARTS)):
        part = named[0]
    if phrase.take("(?:12 )?(?:noon|midday)"):
        return _within(part, [12], 0, "noon")
    if phrase.take("(?:12 )?midnight"):
        return Clock(time(0), overnight=True)
    found = next(filter(None, map(phrase.take, _FORMS)), None)
    if not found:
        return None
    fields, typed = found.groupdict(), quoted(found[0])
    hour, minute, half = int(found["hour"]), int(fields.get("minute") or 0), fields.get("half")
    if hour > 23 or minute > 59 or (half == "a" and hour > 12) or (half == "p" and hour == 0):
        raise Refusal(f"{typed} is not a time of day. Write it like 7pm or 19:00.")
    if half:
        return _within(part, [hour % 12 + 12 * (half == "p")], minute, typed)
    twelve_hour = 1 <= hour <= 12 and not found["hour"].startswith("0")
    if part:
        return _within(part, [hour % 12, hour % 12 + 12] if twelve_hour else [hour], minute, typed)
    if twelve_hour and (hour < 10 or "bare" in fields):
        shown = f"{hour}:{minute:02}" if minute else hour
        raise Refusal(f"{typed} could be morning or evening. Write {shown}am or {shown}pm.")
    if "bare" in fields and not fields["bare"]:
        raise Refusal(f"{typed} could be a date or an hour. Write the time of day like {hour:02}:00.")
    return Clock(time(hour, minute))


def _within(part: str | None, hours: list[int], minute: int, typed: str) -> Clock:
    for hour in _PARTS[part] if part else range(24):
        if hour % 24 in hours:
            return Clock(time(hour % 24, minute), overnight=hour >= 24)
    raise Refusal(f"{typed} is not in the {part}. Give just the day and the time, like sat 7pm.")


def refuse_overnight(clock: Clock) -> None:
    """For a clock that comes with a named day."""
    if clock.overnight:
        raise Refusal(
            "From midnight on, that could be either of two days. "
            f"Write 23:59, or {clock.time:%H:%M} with the day that has then begun."
        )
