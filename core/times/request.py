"""What a phrase says of one moment. Every word must be understood, so that none is silently dropped."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from core.errors import Refusal
from core.language import Saying, say
from core.times.days import ISO_DATE, Day, take_day
from core.times.dialects import dialect
from core.times.durations import HOUR, MINUTE, length_of
from core.times.local_usage import MY_TIME, zones_meant
from core.times.phrase import Phrase
from core.times.quoting import cited
from core.times.time_of_day import HALF_DAY, WHOLE_DAY, Clock, Form, take_clock, take_part
from core.times.zones import is_offset

EXAMPLES = Saying("Write it like sat 7pm, tomorrow 19:30 or 12 jan 18:00.")
_ADVICE = {
    r"(?:your|ur) time": Saying("Give it in your own time: it is shown to everyone in theirs."),
    r"after|before|from|onwards?|until|till?|later": Saying("Give a time or both ends, like sat 6-11pm."),
    r"\d+ ?[ap]m|\d+:\d\d": Saying("Where several times are allowed, write them like sat 7pm or sun 3pm."),
}
# Nobody offers a span that runs longer than this into the night without saying so.
_LATE_SPAN = 6 * 60


@dataclass(frozen=True)
class Typist:
    zone: str | None
    now: int


@dataclass(frozen=True)
class Request:
    day: Day = field(default_factory=Day)
    clock: Clock | None = None
    part: str | None = None
    """Of the day, like evening."""
    zone_words: tuple[str, ...] = ()
    day_first: bool = False
    """The day was written before the time."""
    moment: int | None = None
    """For a phrase that needs no day, time of day or zone."""
    unread: str = ""

    def refuse_unread(self) -> None:
        if self.unread:
            found = (
                advice for words, advice in _ADVICE.items() if re.search(rf"\b(?:{words})\b", self.unread)
            )
            unread = say("I could not read {text} as part of a time.", text=cited(self.unread))
            raise Refusal(f"{unread} {next(found, EXAMPLES)}")


NOW = re.compile(r"(?:right )?now|rn|asap")
# An offer for this very second would be over before the opponent could accept it.
_NOTICE = 5 * MINUTE
_STAMP = re.compile(r"<t:(-?[0-9]+)(?::[tdfrs])?>")
_WAIT = re.compile(r"in (?:like )?(.+?)(?: from now)?|(.+) from now|([0-9]+ ?(?:mins?|minutes?))")
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,3})(?::| ?(?:h|hrs?|hours?) ?)([0-5][0-9])(?: ?h)?")
# "In 2 days at 20h" names a time of day, not a wait.
_ENDS_IN_A_UNIT = re.compile(r"(?!.* at )[^:@]*[0-9 ](?:h|hrs?|hours?|m|mins?|minutes?)|[0-9]+")


def read(text: str, typist: Typist) -> Request:
    """The text must be `plain`."""
    if (moment := fixed_moment(text.strip(" ,"), typist.now)) is not None:
        return Request(moment=moment)
    phrase, whole = Phrase(text), Phrase(text)
    offset = phrase.take(r"(?:utc|gmt) ?[+-] ?[\d:]+") or phrase.take(r"[+-]\d[\d:]*")
    mine = phrase.take(r"my (?:local )?time(?: ?zone)?|my (?:zone|tz)|local(?: time)?|for me")
    day = take_day(phrase, datetime.fromtimestamp(typist.now, UTC).year)
    today = None
    if not day.named_date and day.ahead is None:
        today = phrase.take("tonight|tonite|2nite|this (morning|afternoon|evening)")
    part = take_part(phrase)
    if today:
        day, part = replace(day, ahead=0), part or today[1] or "night"
    # What follows "in" is a wait, and must not be taken for a time of day.
    if wait := phrase.find(r"in \d\S*"):
        return Request(unread=wait[0])
    clock = take_clock(phrase)
    if clock and clock.form is Form.EITHER and not part and whole.find(ISO_DATE):
        clock = replace(clock, form=Form.FULL)
    clock = clock and clock.within(part)
    if offset and clock:
        _refuse_offset_or_end(clock, offset[0])
    rest = phrase.rest()
    named = rest[:1].isalpha() and bool(zones_meant(rest, typist.zone, typist.now))
    words = (MY_TIME if mine else "", offset[0] if offset else "", rest if named else "")
    day_first = bool(clock and Phrase(whole.before(clock.position)).rest())
    return Request(day, clock, part, tuple(filter(None, words)), day_first, unread="" if named else rest)


def could_end_at(start: Clock, hour: int) -> bool:
    """Whether a bare hour is a likely end for a span: 6 is after 4pm, but 4 is not."""
    for minute in start.readings():
        length = (hour * 60 - minute) % HALF_DAY
        if length and (minute + length <= WHOLE_DAY or length <= _LATE_SPAN):
            return True
    return False


def offset_or_end(start: Clock, end: str) -> Refusal:
    last = end
    if len(end) <= 2:
        length = (int(end) * 60 - start.minute) % HALF_DAY or HALF_DAY
        last = str(Clock((start.minute + length) % WHOLE_DAY))
    return Refusal(
        say(
            "I could not read “-{end}” for sure: it could be a time zone or the end of a span. "
            "Write {clock} UTC-{end}, or {clock} to {later_clock}.",
            end=end,
            clock=start.beyond_doubt() if dialect() and not start.lacks_half else start.typed,
            later_clock=last,
        )
    )


def _refuse_offset_or_end(clock: Clock, offset: str) -> None:
    found = re.fullmatch(r"(?:-|(?:utc|gmt) - )(\d[\d:]*)", offset)
    if not found or not is_offset(offset):
        return
    if ":" in found[1] or could_end_at(clock, int(found[1][:-2] or found[1])):
        raise offset_or_end(clock, found[1])


def fixed_moment(text: str, now: int) -> int | None:
    if NOW.fullmatch(text):
        return -(-(now + _NOTICE) // MINUTE) * MINUTE
    if stamp := _STAMP.fullmatch(text):
        return int(stamp[1])
    if found := _WAIT.fullmatch(text):
        wait = read_wait(found[1] or found[2] or found[3])
        return None if wait is None else now + wait
    return None


def read_wait(text: str) -> int | None:
    """Seconds, for a length that ends in hours or minutes."""
    if found := _HOURS_AND_MINUTES.fullmatch(text):
        return int(found[1]) * HOUR + int(found[2]) * MINUTE
    return length_of(text) if _ENDS_IN_A_UNIT.fullmatch(text) else None
