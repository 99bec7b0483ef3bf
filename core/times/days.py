"""The day in a phrase, and days and moments in words."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from core.errors import Refusal
from core.language import Saying, say
from core.times.dialects import dialect
from core.times.names import MONTHS, WEEKDAYS, date_name, month_name, weekday_name
from core.times.phrase import Phrase
from core.times.quoting import cited
from core.times.time_of_day import Clock
from core.times.zones import local_time

# A date this recently gone is a slip, not a plan for next year.
_JUST_GONE = timedelta(days=31)
_WHICH_NEXT = Saying("Next {weekday} could be {day} or {later_day}.")


def _spellings(names: tuple[str, ...]) -> dict[str, int]:
    return {name[:end].lower(): index for index, name in enumerate(names) for end in range(3, len(name) + 1)}


_WEEKDAYS = _spellings(WEEKDAYS)
_MONTHS = _spellings(MONTHS)
ANY_WEEKDAY = rf"(?:{'|'.join(_WEEKDAYS)})"
ANY_MONTH = rf"(?:{'|'.join(_MONTHS)})"
ISO_DATE = r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?P<month>{ANY_MONTH})\.?"
_NO_HALF = r"(?! [ap](?:\.?m)?\b)"


@dataclass(frozen=True)
class Date:
    year: int | None
    month: int | None
    day: int

    def seen_from(self, today: date) -> date:
        """Without a year: the next such date, or one that has just gone. Without a month: the next."""
        if self.month is None:
            for ahead in range(62):
                if (found := today + timedelta(ahead)).day == self.day:
                    return found
        else:
            years = range(today.year - 1, today.year + 9) if self.year is None else [self.year]
            for year in years:
                with suppress(ValueError):
                    found = date(year, self.month, self.day)
                    if self.year or found >= today - _JUST_GONE:
                        return found
        raise Refusal(say("The calendar has no such date. Write it like 12 jan."))


@dataclass(frozen=True)
class Day:
    """All that was said of the day. With nothing said, any day fits."""

    named_date: Date | None = None
    ahead: int | None = None
    weekday: int | None = None
    """Monday is 0."""
    next_word: str | None = None
    """Either "next" or "next week"."""

    def __bool__(self) -> bool:
        return self != Day()

    def candidates(self, today: date) -> list[date]:
        """Earliest first. Yesterday is among them, for a span that runs past midnight."""
        if self.named_date:
            day = self.named_date.seen_from(today)
        elif self.ahead is not None:
            day = today + timedelta(self.ahead)
        elif self.next_word and self.weekday is not None:
            day = self._next(self.weekday, today)
        else:
            coming = (today + timedelta(ahead) for ahead in range(-1, 8))
            return [day for day in coming if self.weekday in (None, day.weekday())]
        if self.weekday is not None and self.weekday != day.weekday():
            raise Refusal(
                say(
                    "That day is {day}, not a {weekday}. Give just one of them.",
                    day=spell_day(day),
                    weekday=weekday_name(self.weekday),
                )
            )
        return [day]

    def _next(self, weekday: int, today: date) -> date:
        first = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
        # To some, "next" skips the one in this week; and to some, a week starts on Sunday.
        this_week = weekday > today.weekday() or (today.weekday() == 6 and weekday != 6)
        if self.next_word == "next week":
            day = first + timedelta(7) if weekday > today.weekday() else first
            raise Refusal(
                say(
                    "I could not read “next week” for sure. For {day}, write {date}.",
                    day=spell_day(day),
                    date=as_typed(day),
                )
            )
        if this_week:
            raise which_week(_WHICH_NEXT, first)
        return first


def which_week(question: Saying, first: date) -> Refusal:
    second = first + timedelta(7)
    asked = question(weekday=weekday_name(first.weekday()), day=spell_day(first), later_day=spell_day(second))
    advice = say(
        "Write {date} or {later_date} for the day.", date=as_typed(first), later_date=as_typed(second)
    )
    return Refusal(f"{asked[0].upper()}{asked[1:]} {advice}")


def take_day(phrase: Phrase, this_year: int) -> Day:
    named_date, ahead, weekday = _take_date(phrase, this_year), _take_ahead(phrase), take_weekday(phrase)
    if named_date and ahead is not None:
        raise Refusal(say("That gives the day twice. Give one, like tomorrow 19:30 or 12 jan 18:00."))
    found = phrase.take("next(?: week)?") if weekday is not None else None
    return Day(named_date, ahead, weekday, found[0] if found else None)


def take_weekday(phrase: Phrase) -> int | None:
    """Monday is 0."""
    found = phrase.take(rf"({ANY_WEEKDAY})s?\.?")
    return _WEEKDAYS[found[1]] if found else None


def take_weekdays(phrase: Phrase) -> list[int]:
    return list(iter(lambda: take_weekday(phrase), None))


def weekdays_between(first: str, last: str) -> list[str]:
    start = _WEEKDAYS[first]
    return [WEEKDAYS[(start + ahead) % 7].lower() for ahead in range((_WEEKDAYS[last] - start) % 7 + 1)]


def _take_ahead(phrase: Phrase) -> int | None:
    if found := phrase.take(r"in (\d{1,4}|a) ?(?:(d|days?)|w|weeks?)"):
        return (1 if found[1] == "a" else int(found[1])) * (1 if found[2] else 7)
    tomorrow = "(?:tomm?orr?ow|tmrw?|tmw|tmro|tomo|2morr?ow?)"
    for ahead, words in ((2, f"day after {tomorrow}"), (1, tomorrow), (0, "today|tdy")):
        if phrase.take(words):
            return ahead
    return None


def _take_date(phrase: Phrase, this_year: int) -> Date | None:
    if found := phrase.take(ISO_DATE):
        return Date(int(found[1]), int(found[2]), int(found[3]))
    # Any other two digits at the end could be the day, after a year.
    short_year = f"{this_year % 100:02}|{(this_year + 1) % 100:02}"
    slashed = rf"(\d\d?)/(\d\d?)(?:/(\d{{4}}|{short_year}))?"
    dotted = rf"(\d\d?)\.(\d\d?)\.(\d{{4}}|{short_year})?"
    if found := phrase.take(slashed) or phrase.take(dotted):
        return _in_figures(found)
    if phrase.take(rf"(?<!\bat )\d\d? {_MONTH} \d\d?{_NO_HALF}"):
        raise Refusal(say("Either number could be the day. Write it like 12 jan 18:00."))
    year = _year_pattern(phrase, this_year)
    day_first = rf"(?<!\bat ){_DAY} ?(?:of )?{_MONTH}{year}"
    month_first = rf"{_MONTH} ?(?:the )?{_DAY}{_NO_HALF}{year}"
    if found := phrase.take(day_first) or phrase.take(month_first):
        month, day = _MONTHS[found["month"]] + 1, int(found["day"])
        return Date(int(found["year"]) if found["year"] else None, month, day)
    found = phrase.take(r"(\d\d?)(?:st|nd|rd|th)")
    return Date(None, None, int(found[1])) if found else None


def _in_figures(found: re.Match[str]) -> Date:
    month, day = sorted((int(found[1]), int(found[2])))
    if 0 < month < day <= 12:
        if not dialect():
            raise Refusal(
                say(
                    "{text} could be {date} or {other_date}. Write the month as a word.",
                    text=cited(found[0]),
                    date=f"{day} {month_name(month)}",
                    other_date=f"{month} {month_name(day)}",
                )
            )
        day, month = int(found[1]), int(found[2])
    if not (year := found[3]):
        return Date(None, month, day)
    return Date(int(year) if len(year) == 4 else 2000 + int(year), month, day)


def _year_pattern(phrase: Phrase, this_year: int) -> str:
    """After 12 jan, 2000 and 2030 are times, while 2026 and 2028 are years."""
    if phrase.find(r"\d+ ?[ap]\.?m\.?|\d+[:h]\d\d\S*|noon"):
        return rf"(?: (?P<year>\d{{4}}){_NO_HALF})?"
    near = "|".join(str(this_year + ahead) for ahead in (-1, 0, 1))
    return rf"(?: (?P<year>{near}|(?!2059)20\d[1-46-9]))?"


def spell_day(day: date) -> str:
    return f"{weekday_name(day.weekday())} {date_name(day)}"


def as_typed(day: date) -> str:
    name = date_name(day, short=True)
    return name if dialect() else name.lower()


def spell(moment: int, zone: str) -> str:
    """Saturday 3 January, 19:00."""
    local = local_time(moment, zone)
    return f"{spell_day(local)}, {local:%H:%M}"


def spell_short(moment: int, zone: str) -> str:
    """Sat 3 Jan 19:00."""
    local = local_time(moment, zone)
    return f"{_short_day(local)} {local:%H:%M}"


def spell_to_read_back(moment: int, zone: str) -> str:
    """Sat 3 Jan 2026 10:00am, for a form. In some zones, a bare 10:00 could be the evening."""
    local = local_time(moment, zone)
    return f"{_short_day(local)} {local:%Y} {Clock(local.hour * 60 + local.minute).beyond_doubt()}"


def _short_day(day: date) -> str:
    return f"{weekday_name(day.weekday(), short=True)} {date_name(day, short=True)}"
