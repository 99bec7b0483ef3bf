"""A phrase in the spoken language, rewritten for the English grammar.

A language's table turns its words into capitals, and the rules here put those in order. Lower-case
English is left as it is, and so is any unknown word, which the grammar then refuses.
"""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache

from core.times.dialects import Dialect
from core.times.names import MONTHS, WEEKDAYS, month_name, weekday_name
from core.typed import without_accents

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]


class Topic(Enum):
    """What a phrase is about, which decides what its numbers can be."""

    MOMENT = auto()
    WEEK = auto()
    LENGTH = auto()


_WEEKDAY = f"(?:{'|'.join(WEEKDAYS).upper()})"
_MONTH = f"(?:{'|'.join(MONTHS).upper()})"
_PART = "(?:MORNING|AFTERNOON|POSTNOON|EVENING|NIGHT|OVERNIGHT)"
# One or two digits that are not the end of a time, a date or an offset.
_NUMBER = r"(?<![\d:./+h])\d\d?"
_NO_DATE = rf"(?![\d./:]| (?:OF )?{_MONTH})"
_CLOCK = rf"{_NUMBER}(?:[:.h]\d\d(?:oclock)?(?: ?[ap]m|h)?|h| ?[ap]m)"
_UNIT = r"(?:WEEKS|DAYS|HOURS|HRS|MINUTES|S|h|min)\b"
_LENGTH = rf"[\d.,]+ ?{_UNIT}(?:,?(?: AND)? (?:[\d.,]+ ?{_UNIT}|HALF|QUARTER))*"
_MINUTES = {"HALF": 30, "QUARTER": 15}


def _length(found: re.Match[str]) -> str:
    words = re.sub(r"(\d+) ?(WEEKS|DAYS) AND HALF", r"\1.5 \2", found[0])
    return words.replace("AND HALF", "30 min").replace("AND QUARTER", "15 min").lower()


def _off_the_hour(found: re.Match[str]) -> str:
    """Half past ten is said of the evening too, so it stays as unsure as ten o'clock."""
    hour, minutes = int(found["hour"]), _MINUTES.get(found["by"]) or int(found["by"])
    if found["way"] in ("MINUS", "BEFORE"):
        hour, minutes = 12 if hour == 1 else (hour - 1) % 24, 60 - minutes
    return f"AT {hour}:{minutes:02}{'oclock' if 1 <= hour <= 12 else ''}"


_LENGTHS: tuple[_Rule, ...] = (
    (rf"(?:^|\b(?:IN|in|FOR) ){_LENGTH}$|\b(?:IN|in) {_LENGTH}", _length),
)  # fmt: skip
_TIMES: tuple[_Rule, ...] = (
    (r"\bBETWEEN (.+?) AND\b", r"OF \1 TO"),
    (rf"({_NUMBER}) h ([0-5]\d){_NO_DATE}", r"\1h\2"),
    (r"(?<=\d) h\b", "h"),
    (r"\bNOON AND HALF", "12:30pm"),
    (r"\bMIDNIGHT AND HALF", "12:30 NIGHT"),
    (
        rf"(?P<hour>{_NUMBER})(?:h| HOURS)? (?P<way>AND|MINUS) "
        rf"(?P<by>HALF|QUARTER|(?:25|[345][05]|(?<=MINUS )(?:5|10|20)){_NO_DATE}\b)",
        _off_the_hour,
    ),
    (
        r"(?<![\d:./])(?P<by>HALF|QUARTER|5|1[05]|2[05]) (?P<way>PAST|BEFORE) "
        r"(?P<hour>\d\d?)(?![\d:.])(?:h| OCLOCK| HOURS)?",
        _off_the_hour,
    ),
    # Ten past eight, or eight and ten.
    (rf"\bAT(?:_TO)? \d\d? AND (?:5|1[05]|20)\b{_NO_DATE}", "UNSURE"),
    (rf"({_NUMBER}) (?:OCLOCK|HOURS) ([0-5]\d)\b{_NO_DATE}", r"AT \1h\2"),
    (rf"({_NUMBER})[:.](\d\d)(?:h| OCLOCK| HOURS)\b", r"AT \1h\2"),
    (rf"({_NUMBER}) OCLOCK", r"AT \1h00"),
    (rf"({_NUMBER}) HOURS", r"AT \1"),
    (r"\bOCLOCK", "h"),
    (r"\b(AT|AT_TO) AT\b", r"\1"),
    (r"\bPAST\b", "AFTER"),
)
_DATES: tuple[_Rule, ...] = (
    # 19.10. is a date, and so is 19.10 after an article. Otherwise that is a time.
    (rf"(?<!AT )(?<!AT_TO )({_NUMBER})\.(0?[1-9]|1[0-2])\.(?!\d)", r"\1/\2 "),
    (r"\bTHE (\d\d?)\.(0?[1-9]|1[0-2])(?![\d.])", r"THE \1/\2"),
    # "Mar" is Tuesday or March.
    (rf"(?<!AT )(?<!AT_TO )({_NUMBER}(?:st|nd|rd|th)? ?(?:OF |of )?)MAR\b", r"\1MARCH"),
    (r"\bMAR(?= \d\d?(?:st|nd|rd|th|,? 20[2-9]\d\b))", "MARCH"),
    (r"\b((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )MAR(?= \d\d?,? )", r"\1MARCH"),
    (r"\bMAR(?= \d\d?(?:$|,? (?:AT|at|@|\d)))", "UNSURE"),
    (rf"\bTHE (\d\d?)\.?(?![\w./:]| (?:OF )?{_MONTH})", r"\1TH"),
    (rf"({_WEEKDAY},? \d\d?)\.?(?=,? (?:AT|IN {_PART}|{_CLOCK}))", r"\1TH"),
    (rf"({_MONTH}) (?:OF|THE) (?=\d{{4}})", r"\1 "),
    (rf"({_MONTH} )(?=\d\d? {_PART})", r"\1AT "),
)
_WEEKS: tuple[_Rule, ...] = (
    (r"(?<=\d) AT_TO\b", " TO"),
    (r"(?<![\dh] )\b(?:IN )?NIGHT\b(?! (?:OF |FROM |AT |AT_TO )*\d)", "EVENING"),
    (r"(?<![\dh] )\b(?:IN )?POSTNOON\b(?! (?:OF |FROM |AT |AT_TO )*\d)", "AFTERNOON"),
)
_SPANS: tuple[_Rule, ...] = (
    (r"\bMAR\b", "TUESDAY"),
    (rf"\bIN (?={_PART})|\bTHE ", ""),
    (rf"\b(?:FROM )?({_WEEKDAY}) (?:AT_TO|TO|UNTIL) (?={_WEEKDAY})", r"\1 TO "),
    (r"\b(?:OF|FROM) (?=\d\d? (?:AT_TO|TO|UNTIL)\b)", "AT "),
    (rf"((?:{_CLOCK}|\bAT(?:_TO)? \d\d?|\bNOON|MIDNIGHT|NOW)(?: {_PART})?) AT_TO\b", r"\1 TO AT"),
    (r"\bUNTIL (?=\d\d?h)", "UNTIL AT "),
    (r"\bAT_TO\b", "AT"),
    (r"\bOF ", ""),
)
_RULES = {
    Topic.MOMENT: (*_LENGTHS, *_TIMES, *_DATES, *_SPANS),
    Topic.WEEK: (*_TIMES, *_WEEKS, *_SPANS),
    Topic.LENGTH: (*_LENGTHS, (r"(\d ?(?:h|HOURS) ?[0-5]\d)$", r"\1 min")),
}


def in_english(text: str, dialect: Dialect, topic: Topic) -> str:
    """The text must be `tidied`."""
    text = re.sub("[¿¡]", " ", without_accents(text).replace("’", "'"))
    text = _rewritten(text, _words(dialect))
    # Each link may wait for the one after it.
    while (linked := _rewritten(text, _links(dialect))) != text:
        text = linked
    return _rewritten(text, _RULES[topic]).lower()


def _rewritten(text: str, rules: Iterable[_Rule]) -> str:
    for pattern, replacement in rules:
        text = " ".join(re.sub(pattern, replacement, text).split())
    return text


def _whole(pattern: str) -> str:
    return rf"(?<![a-zA-Z_])(?:{pattern})(?![a-zA-Z_])"


@cache
def _words(dialect: Dialect) -> list[_Rule]:
    """The dialect must be that of the spoken language."""
    return [
        *((_whole(words), meaning) for words, meaning in dialect.idioms.items()),
        (_whole(dialect.zone_words), ""),
        *_names(),
        *((_whole(words), str(number)) for number, words in enumerate(dialect.numbers.split(), 1)),
        *((rf"(?<=\d) ?{_whole(words)}", f" {unit}") for words, unit in dialect.units.items()),
    ]


def _names() -> Iterable[_Rule]:
    def key(name: str) -> str:
        return re.escape(without_accents(name).casefold())

    for weekday, english in enumerate(WEEKDAYS):
        short = key(weekday_name(weekday, short=True))
        yield _whole(f"{key(weekday_name(weekday))}s?"), english.upper()
        yield rf"{_whole(short)}\.?", "MAR" if short == "mar" else english.upper()
    for month, english in enumerate(MONTHS, 1):
        yield _whole(key(month_name(month))), english.upper()
        # A short name may be another word too, so it needs its day.
        yield rf"(\d\.? ?(?:de )?){_whole(key(month_name(month, short=True)))}\.?", rf"\1{english.upper()}"


@cache
def _links(dialect: Dialect) -> list[_Rule]:
    return [(rf"{_whole(words)} ?(?=[\dA-Z])", f"{meaning} ") for words, meaning in dialect.links.items()]
