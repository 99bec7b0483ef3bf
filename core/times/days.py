"""The day in a phrase."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from core.errors import Refusal
from core.times.phrase import Phrase
from core.typed import quoted

# The calendar module's names follow the host's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# A date this recently gone is a slip, not a plan for next year.
_JUST_GONE = timedelta(days=31)


def _spellings(names: tuple[str, ...]) -> dict[str, int]:
    return {name[:end].lower(): index for index, name in enumerate(names) for end in range(3, len(name) + 1)}


_WEEKDAYS = _spellings(WEEKDAYS)
_MONTHS = _spellings(MONTHS)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_YEAR = r"(?: (?P<year>\d{4}))?"
_NO_HALF = r"(?! [ap]\.?m\b)"


@dataclass(frozen=True)
class Date:
    year: int | None
    month: int
    day: int

    def seen_from(self, today: date) -> date:
        """Without a year: the next such date, or one that has just gone."""
        for year in range(today.year - 1, today.year + 9) if self.year is None else [self.year]:
            with suppress(ValueError):
                found = date(year, self.month, self.day)
                if self.year or found >= today - _JUST_GONE:
                    return found
        raise Refusal("The calendar has no such date. Write it like 12 jan.")


def take_weekday(phrase: Phrase) -> int | None:
    """Monday is 0."""
    found = phrase.take(rf"({'|'.join(_WEEKDAYS)})s?\.?")
    return _WEEKDAYS[found[1]] if found else None


def take_days_ahead(phrase: Phrase) -> int | None:
    if found := phrase.take(r"in (\d{1,4}|a) ?(?:(d|days?)|w|weeks?)"):
        return (1 if found[1] == "a" else int(found[1])) * (1 if found[2] else 7)
    for ahead, words in ((2, "day after tomorrow"), (1, "tomorrow|tmrw?"), (0, "today")):
        if phrase.take(words):
            return ahead
    return None


def take_date(phrase: Phrase) -> Date | None:
    if found := phrase.take(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"):
        return Date(int(found[1]), int(found[2]), int(found[3]))
    if found := phrase.take(r"(\d\d?)/(\d\d?)(?:/(\d{4}))?") or phrase.take(r"(\d\d?)\.(\d\d?)\.(\d{4})?"):
        month, day = sorted((int(found[1]), int(found[2])))
        if 0 < month < day <= 12:
            raise Refusal(
                f"{quoted(found[0])} could be {day} {MONTHS[month - 1]} or {month} {MONTHS[day - 1]}. "
                "Write the month as a word."
            )
        return Date(int(found[3]) if found[3] else None, month, day)
    if phrase.take(rf"(?<!at )\d\d? {_MONTH} \d\d?{_NO_HALF}"):
        raise Refusal("Either number could be the day. Write it like 12 jan 18:00.")
    if found := phrase.take(rf"(?<!at ){_DAY} ?(?:of )?{_MONTH}{_YEAR}") or phrase.take(
        rf"{_MONTH} ?{_DAY}{_NO_HALF}{_YEAR}"
    ):
        return Date(
            int(found["year"]) if found["year"] else None, _MONTHS[found["month"]] + 1, int(found["day"])
        )
    return None


def spell_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"
