"""When somebody is usually free: the same hours every week, by their own clock."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby, product

from core.errors import Refusal
from core.language import say
from core.times.days import ANY_WEEKDAY, take_weekdays, weekdays_between
from core.times.dialects import dialect
from core.times.names import weekday_name
from core.times.phrase import Phrase, plain
from core.times.quoting import cited, quoting
from core.times.rewriting import Topic
from core.times.spans import Span
from core.times.time_of_day import ANY_PART, HALF_DAY, HALVES, NOT_A_TIME, WHOLE_DAY, Clock, Form, take_clock
from core.times.zones import local_time, zone_info
from core.typed import quoted

Usual = tuple[Span, ...]  # in minutes from Monday 00:00, in order and apart

LONGEST = 300
MOST_SPANS = 14  # so that they fit the form in which they are changed
_WEEK = 7 * WHOLE_DAY
_DAYS = {"weekdays?|weeknights?": "mon-fri", "weekends?": "sat-sun", "daily|every ?day|any ?day": "mon-sun"}
_HOURS = {
    "all day": "0:00-24:00",
    "mornings?": "08:00-12h00",
    "afternoons?": "12h00-18:00",
    "evenings?": "18:00-23:00",
}
_TO = r" ?(?:-|to|until|till?) ?"
_TIME = r"(?:\d\d?(?:[:.h]?\d\d)?(?: ?(?:[ap]\.?m\b\.?|h\b)|oclock)?|noon|midnight)"
_SPAN = re.compile(rf"(?:from )?({_TIME}){_TO}({_TIME})|(?:from|after) ({_TIME})")
_PART_AND_TIME = (
    re.compile(rf"\b(?P<part>{ANY_PART})s? (?:from )?(?P<time>{_TIME})(?={_TO}{_TIME})"),
    re.compile(rf"\b(?P<part>{ANY_PART})s? (?P<word>from |after )(?P<time>{_TIME})"),
    re.compile(rf"(?P<time>{_TIME}) (?P<part>{ANY_PART})s?\b"),
)


def parse_usual(text: str) -> Usual:
    """Hours go with the days before them, or else with the same days as the last."""
    with quoting(text):
        return _read(text)


def _read(text: str) -> Usual:
    words = re.sub(r"\bat ", "", plain(text, LONGEST, Topic.WEEK))
    words = re.sub(rf"({_TIME}) ?\+(?! ?[a-z])", r"after \1", words)
    for pattern in _PART_AND_TIME:
        words = pattern.sub(_with_half, words)
    # Beside hours, “evenings” is a mere remark.
    words = _replaced(
        words, {rf"(?<![\dm] ){part}\b(?! (?:from |after )?\d)": hours for part, hours in _HOURS.items()}
    )
    words = re.sub(
        rf"\b({ANY_WEEKDAY})s?{_TO}({ANY_WEEKDAY})s?\b",
        lambda found: " ".join(weekdays_between(found[1], found[2])),
        _replaced(words, _DAYS),
    )
    spans, days, read_to = [], list(range(7)), 0
    found = list(_SPAN.finditer(words))
    trailing = _days_in(words[found[-1].end() :], text) if found else []
    for hours in found:
        days = _days_in(words[read_to : hours.start()], text) or (trailing if len(found) == 1 else []) or days
        start, end = _hours(hours)
        spans += [(day * WHOLE_DAY + start, day * WHOLE_DAY + end) for day in days]
        read_to = hours.end()
    if not found or (trailing and (len(found) > 1 or days != trailing)):
        raise Refusal(say("Give days and then their hours, like weekdays 19-23, sun 10-18."))
    if len(usual := _in_one_week(spans)) > MOST_SPANS:
        raise Refusal(say("Keep it to {most} spans a week.", most=MOST_SPANS))
    return usual


def _with_half(found: re.Match[str]) -> str:
    """In "evenings 8-11h", the part of the day says which 8 is meant."""
    with suppress(Refusal):
        clock = _clock(found["time"]).within(found["part"])
        half = "am" if clock.minute < HALF_DAY else "pm" if clock.minute < WHOLE_DAY else ""
        return f"{found.groupdict().get('word', '')}{clock}{half}"
    return found[0]


def _replaced(words: str, meanings: dict[str, str]) -> str:
    for pattern, meaning in meanings.items():
        words = re.sub(rf"\b(?:{pattern})\b", meaning, words)
    return words


def _days_in(words: str, text: str) -> list[int]:
    phrase = Phrase(re.sub(r"[;:&/+]|\b(?:and|or|every|usually|evenings?|nights?)\b", " ", words))
    days = take_weekdays(phrase)
    if rest := phrase.rest():
        raise Refusal(
            say(
                "I could not read {words} in {text}. "
                "Give only days and hours, like weekdays 19-23, sun 10-18.",
                words=cited(rest),
                text=quoted(text),
            )
        )
    return days


def _clock(text: str) -> Clock:
    clock = take_clock(Phrase(text))
    if clock is None:
        raise Refusal(NOT_A_TIME(text=cited(text)))
    return clock


def _hours(found: re.Match[str]) -> Span:
    """Where one end lacks am or pm, it is the reading that makes the span shortest."""
    start, end = _clock(found[1] or found[3]), _clock(found[2] or "24:00")
    if Form.WITH_HALF in (start.form, end.form):
        start, end = start.loosely(), end.loosely()
    if start.lacks_half and (end.lacks_half or found[3]):
        raise Refusal(
            say(
                "{text} could be morning or evening. Add am or pm, or count the hours to 24.",
                text=cited(found[0]),
            )
        )
    # After 10, an end of 23 shows that the hours are counted to 24.
    on_24 = not re.search("[ap]|noon|midnight|oclock", found[0].removeprefix("after"))
    starts = [start.minute] if on_24 else start.readings()
    length, first = min(
        ((last - first - 1) % WHOLE_DAY + 1, first) for first, last in product(starts, end.readings())
    )
    return first, first + length


def _in_one_week(spans: Iterable[Span]) -> Usual:
    """What runs past Sunday night comes round to Monday."""
    pieces = ((start - shift, end - shift) for start, end in spans for shift in (0, _WEEK))
    return tuple(merged((max(start, 0), min(end, _WEEK)) for start, end in pieces))


def merged(spans: Iterable[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def spell_usual(usual: Usual) -> str:
    """Mon-Fri 19:00-23:00, Sun 10:00-18:00. It reads back."""
    days = defaultdict(list)
    for start, end in _by_day(usual):
        days[start % WHOLE_DAY, end - start // WHOLE_DAY * WHOLE_DAY].append(start // WHOLE_DAY)
    return ", ".join(f"{_spell_days(own)} {_spell_hours(*hours)}" for hours, own in days.items())


def _by_day(usual: Usual) -> Iterator[Span]:
    """A night that runs on stays with its evening. Longer spans are cut at each midnight."""
    spans = list(usual)
    if len(spans) > 1 and (spans[0][0], spans[-1][1]) == (0, _WEEK):
        (_, into_monday), *spans, (sunday, _) = spans
        spans.append((sunday, _WEEK + into_monday))
    for start, end in spans:
        while end - start >= WHOLE_DAY:
            midnight = (start // WHOLE_DAY + 1) * WHOLE_DAY
            yield start % _WEEK, start % _WEEK + midnight - start
            start = midnight
        if start < end:
            yield start % _WEEK, start % _WEEK + end - start


def _spell_days(days: list[int]) -> str:
    runs = ([day for _, day in run] for _, run in groupby(enumerate(days), lambda own: own[1] - own[0]))
    names = ([weekday_name(day, short=True) for day in run] for run in runs)
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else " ".join(run) for run in names)


def _spell_hours(start: int, end: int) -> str:
    first, last = Clock(start), Clock(end if end == WHOLE_DAY else end % WHOLE_DAY)
    if last.minute // 60 not in HALVES:
        return f"{first}-{last}"
    return f"{first if dialect() else first.beyond_doubt()}-{last.beyond_doubt()}"


def free_between(usual: Usual, zone: str, since: int, until: int) -> list[Span]:
    """As moments. They follow the zone's clock changes."""
    today = local_time(since, zone).date()
    monday = datetime.combine(today - timedelta(today.weekday()), datetime.min.time(), zone_info(zone))

    def moment(minute: int) -> int:
        return int((monday + timedelta(minutes=minute)).timestamp())

    weeks = range(0, (until - since) // 60 + 2 * _WEEK, _WEEK)
    spans = ((moment(week + start), moment(week + end)) for week in weeks for start, end in usual)
    return merged((max(start, since), min(end, until)) for start, end in spans)
