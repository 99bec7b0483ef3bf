"""Lengths of time."""

import re
from fractions import Fraction

from core.errors import Refusal
from core.language import say, spoken
from core.numbers import counted, parse_number
from core.times.dialects import dialect
from core.times.phrase import tidied
from core.times.quoting import cited, quoting
from core.times.rewriting import Topic, in_english

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 366 * DAY

_UNITS = {
    word: size
    for size, words in {
        7 * DAY: "w wk wks week weeks",
        DAY: "d day days",
        HOUR: "h hr hrs hour hours",
        MINUTE: "m min mins minute minutes",
        1: "s sec secs second seconds",
    }.items()
    for word in words.split()
}
_AMOUNTS = {"half an ": "0.5", "half a ": "0.5", "an ": "1", "a ": "1"}
# A comma before three digits may mark thousands, so it is no decimal comma.
_PART = re.compile(
    rf"({'|'.join(_AMOUNTS)}|[0-9]{{1,6}}(?:\.[0-9]{{1,4}}|,[0-9]{{1,2}})?) ?([a-z]+),? ?(?:and )?"
)


def parse_duration(text: str) -> int:
    """Read 7d, 50 min, 1h30m or 1.5 hours, as seconds: from none to a year's."""
    own = dialect()
    with quoting(text):
        return length_of(in_english(tidied(text), own, Topic.LENGTH) if own else text)


def length_of(text: str) -> int:
    """The text must be in English."""
    tidy = tidied(text)
    parts = _PART.findall(tidy)
    unread = _PART.sub("", tidy)
    if re.fullmatch(r"[0-9.,]*[0-9]", unread):
        raise Refusal(say("Give {text} a unit: minutes, hours, days or weeks.", text=cited(unread)))
    amounts = {_UNITS[unit]: amount for amount, unit in parts if unit in _UNITS}
    if unread or not parts or len(amounts) < len(parts):
        raise Refusal(
            say("{text} is not a length of time. Write it like 7 days, 36h or 1h30m.", text=cited(text))
        )
    seconds = sum(
        (size * parse_number(_AMOUNTS.get(amount, amount)) for size, amount in amounts.items()), Fraction()
    )
    if seconds > YEAR:
        raise Refusal(say("{text} is over a year. Give a shorter time.", text=cited(text)))
    return round(seconds)


def spell_duration(seconds: int) -> str:
    """7 days, or 1 hour 30 minutes."""
    parts = []
    for noun in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _UNITS[noun])
        if count:
            parts.append(_amount(count, noun))
    return " ".join(parts) or _amount(0, "minute")


def _amount(count: int, unit: str) -> str:
    """The names are Babel's, not a catalogue's, so that they always read back."""
    if not dialect():
        return counted(count, unit)
    from babel.units import format_unit

    return " ".join(format_unit(count, f"duration-{unit}", format="0", locale=spoken().locale).split())


def roughly(wait: int) -> str:
    """Rounded up to the minute."""
    return spell_duration(-(-wait // MINUTE) * MINUTE)
