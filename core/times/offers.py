"""Several times or spans in one text."""

import re

from core.errors import Refusal
from core.language import Saying
from core.times.days import ANY_MONTH, ANY_WEEKDAY, weekdays_between
from core.times.phrase import plain
from core.times.quoting import quoting
from core.times.request import Typist
from core.times.sharing import completed
from core.times.spans import Choice, Span, read_choice, span_of
from core.times.time_of_day import Clock

_MOST = 10
# Room for ten dates with their spans.
_LONGEST = 400
_TOO_MANY = Saying("Give {most} times at most. A span, like sat 2-6pm, counts as one.")
_OR = re.compile(r",? (?:or|and|&) |;|\|| / ?|/ |(?<=[0-9][ap]m)/|(?<=:[0-9]{2})/")
_DAY_RANGE = re.compile(rf"\b({ANY_WEEKDAY})(?: ?- ?| (?:to|through|thru) )({ANY_WEEKDAY})\b")
_UNIT = r"(?:w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)"
# "In 1 hour and 30 minutes" is one time.
_LONG_WAIT = re.compile(rf"\bin(?:,?(?: and)? (?:[0-9.]+ ?|an? ){_UNIT}\b)+")
_REWRITES = (
    (r"\bbetween (.+?) (?:and|&) ", r"\1 to "),
    (r"\bbetween ", ""),
    (r"\bweekends?\b", "sat or sun"),
    (rf"\b({ANY_WEEKDAY}|today|tonight)/(?=[a-z])", r"\1 or "),
    (r"\bin ([0-9]+) ?(?:-|to) ?([0-9]+) ?(h|hrs?|hours?|mins?|minutes?)\b", r"in \1\3 to in \2\3"),
    (r"\bin ([0-9]+) or ([0-9]+) ?(h|hrs?|hours?|mins?|minutes?)\b", r"in \1\3 or in \2\3"),
    (rf"^([0-9]{{1,2}})(?= or [0-9]{{1,2}} {ANY_MONTH}\b)", r"\1th"),
)


def parse_times(text: str, zone: str | None, now: int) -> list[Span]:
    """Sorted and without repeats. One time is a span that ends where it starts."""
    typist = Typist(zone, now)
    with quoting(text):
        choices = _read_all(text, typist)
        for choice in choices:
            choice.start.refuse_unread()
        choices = completed(choices, typist)
        if len(choices) > _MOST:
            raise Refusal(_TOO_MANY(most=_MOST))
        return sorted({span_of(choice, typist) for choice in choices})


def _read_all(text: str, typist: Typist) -> list[Choice]:
    # A line break parts two times, and tidying would lose it.
    text = plain(text.strip().replace("\n", ";"), _LONGEST)
    text = _DAY_RANGE.sub(lambda days: " or ".join(weekdays_between(days[1], days[2])), text)
    text = _LONG_WAIT.sub(lambda wait: re.sub(",| and", "", wait[0]), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    choices: list[Choice] = []
    for part in [part.strip() for part in _OR.split(text) if part.strip()] or [""]:
        # A comma parts two times in "7pm, 8pm", but not in "sat, 18 july, 7pm" or "in 1,5h".
        held, *pieces = re.split(r"(?<![0-9]),|,(?![0-9]{1,2} ?h)", part)
        for piece in pieces:
            if _clash(choice := read_choice(held.strip(), typist), read_choice(piece.strip(), typist)):
                choices.append(choice)
                held = piece
            else:
                held += f",{piece}"
        choices.append(read_choice(held.strip(), typist))
        if len(choices) > _MOST:
            raise Refusal(_TOO_MANY(most=_MOST))
    return choices


def _clash(held: Choice, piece: Choice) -> bool:
    """Whether they cannot be two halves of one time."""
    one, other = held.start, piece.start
    if one.moment is not None or other.moment is not None:
        return True
    if one.clock and other.clock:
        # The year in "7pm jan 12, 2026" looks like a time.
        return not (one.day.named_date and not one.day_first and _is_year(other.clock))
    if one.day and other.day:
        # Only a weekday and a date describe one day between them.
        said = [(day.weekday is not None, bool(day.named_date)) for day in (one.day, other.day)]
        return sorted(said) != [(False, True), (True, False)]
    return False


def _is_year(clock: Clock) -> bool:
    return bool(re.fullmatch("20[2-9][0-9]", clock.typed))
