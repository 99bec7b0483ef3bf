"""The time of day in a phrase."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.errors import Refusal
from core.language import Saying, say
from core.times.dialects import dialect
from core.times.phrase import Phrase
from core.times.quoting import cited

HALF_DAY = 12 * 60
WHOLE_DAY = 24 * 60
# Whoever writes 11:59 mostly means the end of the day.
LAST_OF_THE_MORNING = HALF_DAY - 1

_HOUR = r"(?P<hour>\d\d?)"
_MINUTE = r"(?P<minute>\d\d)"
_HOURS = r" ?(?:h|hrs?|uhr)"
_FORMS = (
    rf"{_HOUR}(?:[:.]?{_MINUTE}(?::00)?)? ?(?P<half>[ap])(?:\.?m\.?)?",
    rf"{_HOUR}[:.h]{_MINUTE}(?::00)?(?:{_HOURS})?",
    rf"(?P<digits>){_HOUR}{_MINUTE}(?:{_HOURS}| hours)?",
    rf"{_HOUR} ?(?:h|uhr)",
    rf"(?P<bare>){_HOUR}:{_MINUTE}oclock",
    rf"(?P<bare>at |@ ?)?{_HOUR}(?: ?o['’]?clock)?",
)
# The hours that each part of the day can mean. Those from 24 up lie in the next day.
_PARTS = {
    "morning": range(1, 12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": range(17, 29),
    # Other languages divide the day differently.
    "postnoon": range(12, 22),
    "overnight": range(21, 31),
}
ANY_PART = f"(?:{'|'.join(_PARTS)})"
_NOT_AFTERNOON = Saying("{text} is not in the afternoon. Give just the day and the time, like sat 7pm.")
_NOT_NIGHT = Saying("{text} is not in the night. Give just the day and the time, like sat 7pm.")
_NOT_IN = {
    "morning": Saying("{text} is not in the morning. Give just the day and the time, like sat 7pm."),
    "afternoon": _NOT_AFTERNOON,
    "evening": Saying("{text} is not in the evening. Give just the day and the time, like sat 7pm."),
    "night": _NOT_NIGHT,
    "postnoon": _NOT_AFTERNOON,
    "overnight": _NOT_NIGHT,
}
_NIGHT_OR_MIDDAY = Saying("{text} could be night or midday. Write {clock} or {later_clock}.")
_MORNING_OR_EVENING = Saying("{text} could be morning or evening. Write {clock} or {later_clock}.")
NOT_A_TIME = Saying("{text} is not a time of day. Write it like 7pm or 19:00.")
# Even 10:00 could be the evening.
HALVES = {10: "am", 11: "am", 12: "pm"}


class Form(Enum):
    """How a time was written, which says how sure it is."""

    WITH_HALF = auto()
    """7pm, or 7 in the evening."""
    FULL = auto()
    """19:00, or 07:00."""
    NO_HALF = auto()
    """7, or 7:30."""
    EITHER = auto()
    """10:30, which is FULL to some writers and NO_HALF to others."""
    NUMBER = auto()
    """19, which may be a date."""


@dataclass(frozen=True)
class Clock:
    minute: int
    """Of the day, up to 24:00."""
    form: Form = Form.FULL
    typed: str = ""
    position: int = 0
    """In the phrase."""
    overnight: bool = False
    """Midnight, or 1 at night: people count it to the day before."""

    def __str__(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02}"

    def beyond_doubt(self) -> str:
        """Written so that it is read the same in every zone."""
        hour, minute = divmod(self.minute, 60)
        if hour not in HALVES:
            return str(self)
        own = dialect()
        return own.full_clock.format(hour=hour, minute=f"{minute:02}") if own else f"{self}{HALVES[hour]}"

    @property
    def lacks_half(self) -> bool:
        return self.form in (Form.NO_HALF, Form.EITHER)

    def readings(self) -> list[int]:
        morning = self.minute % HALF_DAY
        return [morning, morning + HALF_DAY] if self.lacks_half else [self.minute]

    def loosely(self) -> "Clock":
        """10h is the morning, unless it goes with an evening."""
        on_the_dial = self.form is Form.FULL and self.minute // 60 in HALVES and re.match(r"\d+h", self.typed)
        return replace(self, form=Form.EITHER) if on_the_dial else self

    def read_as(self, minute: int) -> "Clock":
        return replace(self, minute=minute, form=Form.WITH_HALF)

    def within(self, part: str | None) -> "Clock":
        at_night = part in ("evening", "night", "overnight")
        if part is None or (at_night and (self.overnight or self.minute == WHOLE_DAY)):
            return self
        for hour in _PARTS[part]:
            for minute in self.loosely().readings():
                if minute // 60 == hour % 24:
                    return replace(self.read_as(minute), overnight=hour >= 24)
        raise Refusal(_NOT_IN[part](text=cited(self.typed)))

    def refuse_unsure(self, *, full_clock: bool) -> None:
        """With `full_clock`, the typist is known to count the hours to 24."""
        if self.form is Form.NUMBER:
            raise Refusal(
                say(
                    "{text} could be a date or an hour. Write the time of day like {clock}.",
                    text=cited(self.typed),
                    clock=self,
                )
            )
        if self.form is Form.NO_HALF or (self.form is Form.EITHER and not full_clock):
            raise self.which_half()

    def which_half(self) -> Refusal:
        hour, minute = divmod(self.minute, 60)
        shown = f"{hour}:{minute:02}" if minute else hour
        early, late = f"{shown}am", f"{shown}pm"
        if dialect():
            early, late = (Clock(self.minute % HALF_DAY + half).beyond_doubt() for half in (0, HALF_DAY))
        question = _NIGHT_OR_MIDDAY if hour == 12 else _MORNING_OR_EVENING
        return Refusal(question(text=cited(self.typed), clock=early, later_clock=late))

    def which_night(self, day: str, next_day: str) -> Refusal:
        """For an overnight time that comes with a named day."""
        late = f"{next_day} {self}" if self.minute else f"{day} 23:59"
        return Refusal(
            say(
                "From midnight on, that could be either of two days. "
                "Write {later_time} for the night after {day}, or {time} for the night before.",
                later_time=late,
                day=day,
                time=f"{day} {self}",
            )
        )


def take_part(phrase: Phrase) -> str | None:
    found = phrase.take(ANY_PART)
    return found[0] if found else None


def take_clock(phrase: Phrase) -> Clock | None:
    """Take the date first, or its numbers may be read as hours."""
    if found := phrase.take("(?:12(?::00)? ?)?(?:(noon|midday)|midnight)"):
        return Clock(HALF_DAY if found[1] else 0, Form.WITH_HALF, found[0], found.start(), not found[1])
    found = next(filter(None, map(phrase.take, _FORMS)), None)
    if not found:
        return None
    fields = found.groupdict()
    hour, minute, half = int(found["hour"]), int(fields.get("minute") or 0), fields.get("half")
    if (
        hour * 60 + minute > WHOLE_DAY
        or minute > 59
        or (half == "a" and hour > 12)
        or (half == "p" and hour in (0, 24))
    ):
        raise Refusal(NOT_A_TIME(text=cited(found[0])))
    if half:
        hour, form = hour % 12 + (12 if half == "p" else 0), Form.WITH_HALF
    elif "digits" in fields and hour == 20 and minute % 5 and minute != 59:
        # 2026 is more likely a year.
        form = Form.NUMBER
    elif not 1 <= hour <= 12 or found["hour"].startswith("0"):
        form = Form.NUMBER if "bare" in fields and not fields["bare"] else Form.FULL
    elif hour < 10 or "bare" in fields:
        form = Form.NO_HALF
    else:
        # Nobody leaves the colon out of 10:30, or writes 10h30, for the evening.
        form = Form.FULL if "digits" in fields or "h" in found[0] else Form.EITHER
    return Clock(hour * 60 + minute, form, found[0], found.start())
