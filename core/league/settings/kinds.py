"""The kinds of value that settings take: how each is read, shown and suggested."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

from core import limits
from core.bonuses import parse_bonuses
from core.errors import Refusal
from core.language import ENGLISH, LANGUAGES, say, speaking, spoken
from core.league.results import parse_score
from core.league.settings.presets import PRESETS
from core.league.settings.sites import Site, Terms
from core.league.settings.values import HOUR
from core.numbers import exact, local, parse_number
from core.pods import ranking
from core.pods.sizes import PodSize
from core.scoring import parse_tallies, parse_tiebreaks
from core.scoring.registry import FAMILIES
from core.scoring.tiebreak import said
from core.times import Slot, parse_duration, parse_zone, spell, spell_duration
from core.tournament import Outcome, Points, Score, Unplayed
from core.typed import bare, folded, listed, one_line, parse_name, parse_whole, quoted

_YES, _NO = ("yes", "sí", "si", "sim", "ja", "oui"), ("no", "não", "nao", "nein", "non")
_SYNONYMS = {
    "on": (*_YES, "true", "enabled"),
    "off": (*_NO, "false", "none", "never", "nunca", "nie", "jamais", "disabled", "manual"),
    "open": (*_YES, "on"),
    "closed": (*_NO, "off", "close"),
    "nothing": ("0", "zero", "none"),
    "draw": ("half", "0.5", "0,5", "1/2", "1⁄2"),
    "win": ("full",),
    "pokemon": ("pokémon",),
    "lichess": ("lichess.org", "https://lichess.org", "https://lichess.org/"),
    "en": ("english", "en-gb", "en-us"),
    "es": ("español", "espanol", "spanish", "es-es", "es-419"),
    "pt-BR": ("português", "portugues", "portuguese", "brazilian-portuguese", "pt"),
    "de": ("deutsch", "german"),
    "fr": ("français", "francais", "french"),
}


@dataclass(frozen=True, eq=False)
class Kind:
    """A value is one of `words`, or else whatever `read` makes of the text."""

    words: Mapping[str, Any] = field(default_factory=dict)
    read: Callable[[str], Any] | None = None
    write: Callable[[Any], str] = str
    examples: tuple[str, ...] = ()
    length: int = 100  # of what is typed, in a form
    read_with_tallies: Callable[[str, tuple[str, ...]], Any] | None = None  # for what may name a league's own

    def parse(self, text: str, tallies: tuple[str, ...] = ()) -> Any:
        if word := self.word_in(text):
            return self.words[word]
        if self.read is None:
            raise not_among(self.words, text)
        return self.read_with_tallies(text, tallies) if self.read_with_tallies else self.read(text)

    def word_in(self, text: str) -> str | None:
        typed = re.sub(r"[\s_]+", "-", folded(text))
        return next((word for word in self.words if typed in (word.lower(), *_SYNONYMS.get(word, ()))), None)

    def word_for(self, value: Any) -> str | None:
        return next((word for word, meant in self.words.items() if meant == value), None)

    def show(self, value: Any) -> str:
        """As it is typed. That is English in every league, so it can be stored and read again."""
        with speaking(ENGLISH):
            return self.word_for(value) or self.write(value)

    @property
    def suggestions(self) -> tuple[str, ...]:
        return (*self.examples, *self.words)


def not_among(words: Collection[str], text: str) -> Refusal:
    names = listed(words, "or", most=len(words))
    return Refusal(say("Choose {names}, not {text}.", names=names, text=quoted(text)))


def _and() -> str:
    return listed(["1", "2"]).strip("12 ")


def _with_commas(text: str) -> str:
    return re.sub(rf",?\s+{_and()}\s+", ", ", text, flags=re.IGNORECASE)


def choice(options: type[Enum]) -> Kind:
    return Kind({option.value: option for option in options})


def whole(least: int, most: int, *examples: str, **words: Any) -> Kind:
    return Kind(words, lambda text: parse_whole(text, least, most), examples=examples)


def amount(
    least: Fraction | int,
    most: int,
    *examples: str,
    parse: Callable[[str], Fraction] = parse_number,
    **words: Any,
) -> Kind:
    def read(text: str) -> Fraction:
        number = parse(text)
        if not least <= number <= most:
            raise Refusal(
                say(
                    "Give a number from {least} to {most}, not {text}.",
                    least=local(exact(least)),
                    most=most,
                    text=quoted(text),
                )
            )
        return number

    return Kind(words, read, exact, examples)


def _hours(text: str) -> Fraction:
    """A number of them, or any length of time. That is kept to the decimals that can be typed again."""
    if not any(map(str.isalpha, text)):
        return parse_number(text)
    return Fraction(ceil(Fraction(parse_duration(text), HOUR) * 10_000), 10_000)


hours = partial(amount, parse=_hours)


def duration(least: int, most: int, *examples: str, **words: Any) -> Kind:
    def read(text: str) -> int:
        length = parse_duration(text)
        if not least <= length <= most:
            raise Refusal(
                say(
                    "Give a time from {shortest} to {longest}.",
                    shortest=spell_duration(least),
                    longest=spell_duration(most),
                )
            )
        return length

    return Kind(words, read, spell_duration, examples)


def free_text(most: int, lines: bool) -> Kind:
    def read(text: str) -> str | None:
        kept = "\n".join(map(one_line, text.splitlines())) if lines else one_line(text)
        kept = re.sub(r"\n{3,}", "\n\n", kept).strip()
        if len(kept) > most:
            raise Refusal(
                say(
                    "Keep it to {most} characters; that has {count}. Link to the rest.",
                    most=most,
                    count=len(kept),
                )
            )
        return kept or None

    return Kind({"off": None}, read, length=most)


def _slot(text: str) -> Slot:
    try:
        return Slot.parse(text)
    except Refusal as refusal:
        other_way = say("Or choose {word}, to advance once all are in.", word="results")
        raise Refusal(f"{refusal} {other_way}") from None


def _winning_score(text: str) -> Score:
    score = parse_score(text)
    if score.first <= score.second:
        raise Refusal(say("Put the winner's number first, like 2-0."))
    return score


def parse_category(text: str) -> int:
    found = re.fullmatch(r"(?:u|under|below|sub|<)?[ -]*(\d{1,5})", folded(text))
    if not found or not int(found[1]):
        raise Refusal(
            say("{text} is not a class. Write it like U1600, for ratings under 1600.", text=quoted(text))
        )
    return int(found[1])


def _categories(text: str) -> tuple[int, ...]:
    typed = re.split(r"[,;/&]|\band\b|(?<=\d)\s+", _with_commas(text))
    found = sorted({parse_category(word) for word in typed if word.strip()})
    if not 0 < len(found) <= limits.CATEGORIES:
        raise Refusal(say("Give from 1 to {most} classes, like U1600, U2000.", most=limits.CATEGORIES))
    return tuple(found)


def _tiebreaks(text: str, tallies: tuple[str, ...] = ()) -> tuple[str, ...]:
    text = _as_codes(text, tallies)
    return ranking.parse_tiebreaks(text) or tuple(own.code for own in parse_tiebreaks(text, tallies))


def _as_codes(text: str, tallies: tuple[str, ...]) -> str:
    """Tie-breaks are shown by their names in the language, most with their codes in brackets."""
    for code in re.findall(r"\(([^()]+)\)", text):
        with suppress(Refusal):
            for tiebreak in parse_tiebreaks(code, tallies):
                text = text.replace(tiebreak.label, code)
    if spoken() is ENGLISH:  # the scoring knows those names itself
        return text
    codes = {bare(said(family.name)): family.code for family in FAMILIES}
    codes |= {bare(own.name): code for code, own in ranking.TIEBREAKS.items()}
    codes |= {bare(tally): tally for tally in tallies}
    if all(_with_commas(tally) == tally for tally in tallies):  # an “and” within a name parts nothing
        text = ",".join(item if bare(item) in codes else _with_commas(item) for item in text.split(","))
    return ",".join(codes.get(bare(item), item) for item in text.split(","))


def _place_points(text: str) -> tuple[Fraction, ...]:
    """Places that score nothing need no mention. 2,5 is two places, unless something else parts them."""
    is_parted = re.search(r"[;/]|\d \d", text) or (spoken().decimal_sign == "," and ", " in text)
    typed = re.split(r"[;/\s–-]+" if is_parted else r"[,\s–-]+", text.strip())
    points = [parse_number(word.strip(",")) for word in typed if word.strip(",") not in ("", _and())]
    while points and not points[-1]:
        points.pop()
    if text.lstrip().startswith("-") or re.search(r"\s-\d", text) or not 0 < len(points) <= limits.POD:
        raise Refusal(
            say(
                "Give points for 1 to {most} places, from first down and none negative, like 4, 3, 2, 1.",
                most=limits.POD,
            )
        )
    if points != sorted(points, reverse=True) or points[0] > 1000:
        raise Refusal(
            say("Give first place's points first, at most 1000, and no place more than the one before.")
        )
    return tuple(points)


def _questions(text: str) -> tuple[str, ...]:
    asked = tuple(dict.fromkeys(filter(None, map(one_line, re.split(r"[;\n]|(?<=\?),?\s+(?=\w)", text)))))
    if not 0 < len(asked) <= limits.QUESTIONS:
        raise Refusal(say("Give from 1 to {most} questions, with ; between them.", most=limits.QUESTIONS))
    for question in asked:
        if len(question.encode("utf-16-le")) > 2 * limits.QUESTION_LENGTH:  # as Discord counts
            raise Refusal(
                say(
                    "A question can have {most} characters. Shorten {question}.",
                    most=limits.QUESTION_LENGTH,
                    question=quoted(question),
                )
            )
    return asked


POD_SIZE = Kind({"off": None}, PodSize.parse, examples=("4", "3-5"))
PLACE_POINTS = Kind(
    {"off": ()}, _place_points, lambda own: ", ".join(map(exact, own)), ("4, 3, 2, 1", "5"), 300
)
SWITCH = Kind({"on": True, "off": False})
OPEN = Kind({"open": True, "closed": False})
# FIDE's tie-breaks know these three byes and no others.
BYE = Kind({"nothing": Outcome.ZERO_BYE, "draw": Outcome.HALF_BYE, "win": Outcome.FULL_BYE})
SCORE = Kind({"off": None}, _winning_score, examples=("1-0", "2-0", "3-0"))
NAME = Kind(read=parse_name, length=limits.NAME_LENGTH)
SERIES = Kind({"off": None}, parse_name, length=limits.NAME_LENGTH)
RATING = whole(1, limits.RATING, "1600", "1800", off=None)
CATEGORIES = Kind(
    {"off": ()}, _categories, lambda under: ", ".join(f"U{limit}" for limit in under), ("U1600, U2000",)
)
ABOUT = free_text(limits.ABOUT_LENGTH, lines=True)
HOW_TO_PLAY = free_text(limits.HOW_TO_PLAY_LENGTH, lines=False)
POINTS = Kind(read=Points.parse, examples=("1/0.5/0", "2/1/0", "3/1/0", "5/2/0", "1/0/0"))
GAME_POINTS = Kind(read=partial(Points.parse, may_be_level=True), examples=POINTS.examples)
OWN_POINTS = Kind({"same": None}, Points.parse, examples=POINTS.examples)
UNPLAYED = Kind(read=Unplayed.parse, examples=("fide", "exclude", "zero", "average", "manual:3"))
ADVANCE = Kind({"off": None, "results": "results"}, _slot, examples=("Monday 19:00",), length=150)
DEADLINE = Kind({"off": None}, partial(Slot.parse, end_of_day=True), examples=("Sunday 23:59",), length=150)
WEEKLY = Kind({"off": None}, Slot.parse, examples=("Sunday 19:00",), length=150)
# Its text means nothing without the league's zone and the time, so the rule that sets it reads it.
MOMENT = Kind({"off": None}, str, lambda moment: f"{spell(moment, 'UTC')} UTC", ("Monday 19:00",))
END = Kind(MOMENT.words, str, MOMENT.write, ("31 March", "6 weeks"))  # a bare day means its end
MOMENTS = (MOMENT, END)
SITE = Kind({"off": None} | {site.value: site for site in Site})
TERMS = Kind({"off": None}, Terms.parse, examples=("45+45 rated", "15+10", "5+3 casual chess960"))
ZONE = Kind(read=parse_zone)
LANGUAGE = Kind({code: code for code in LANGUAGES})
OWN_MIX = "your own mix"
PRESET = Kind({name: name for name in PRESETS}, write=lambda _: OWN_MIX)
TIEBREAKS = Kind(
    {"off": ()},
    _tiebreaks,
    ", ".join,
    ("BH, SB, WIN", "BH/C1, BH, SB, DE, WIN", "DE, SB, WIN"),
    limits.NOTE_LENGTH,
    _tiebreaks,
)
TALLIES = Kind(
    {"off": ()}, lambda text: parse_tallies(_with_commas(text)), ", ".join, ("Tries", "Legs, 180s")
)
BONUSES = Kind(
    {"off": ()},
    parse_bonuses,
    lambda bonuses: "; ".join(map(str, bonuses)),
    ("lost by at most 7: +1", "score at least 3: +1; conceded at most 0: +1"),
    limits.NOTE_LENGTH,
    parse_bonuses,
)
QUESTIONS = Kind({"off": ()}, _questions, "; ".join, ("Your home map?; A link to your account",), 200)

# Only the bot can tell which role or channel is meant; it hands over the ID.
ROLE = Kind({"off": None}, int, "<@&{}>".format)
CHANNEL = Kind({"off": None}, int, "<#{}>".format)
CHANNEL_OR_FORUM = Kind({"off": None}, int, "<#{}>".format)
