"""The site that a league's games are played on, and what such a game must be."""

import re
from enum import Enum

from msgspec import Struct

from core.errors import Refusal
from core.language import Saying, say
from core.typed import folded, listed, quoted, without_accents

STANDARD = "standard"
VARIANTS = (
    STANDARD, "chess960", "crazyhouse", "antichess", "atomic",
    "horde", "kingofthehill", "racingkings", "threecheck",
)  # fmt: skip
_KINDS = ("rated", "casual", "unrated")
_SHOWN = {
    "rated": Saying("{clock} rated", "a game on Lichess"),
    "casual": Saying("{clock} casual", "a game on Lichess"),
}
_SPEEDS = ("bullet", "blitz", "rapid", "classical")  # they follow from the clock
MOST_MINUTES, MOST_INCREMENT = 180, 60


class Site(Enum):
    LICHESS = "lichess"

    def __str__(self) -> str:
        return self.value.capitalize()


class Terms(Struct, frozen=True):
    minutes: int
    increment: int  # seconds a move
    rated: bool | None = None  # None takes either
    variant: str = STANDARD

    def __str__(self) -> str:
        terms = f"{self.minutes}+{self.increment}"
        if self.rated is not None:
            terms = _SHOWN["rated" if self.rated else "casual"](clock=terms)
        return terms if self.variant == STANDARD else f"{terms} {self.variant}"

    @classmethod
    def parse(cls, text: str) -> "Terms":
        typed = without_accents(folded(text))
        for kind, shown in reversed(_SHOWN.items()):  # a casual game may be called “not rated”
            typed = typed.replace(without_accents(folded(shown(clock=""))), kind)
        words = re.split(r"[\s,]+", re.sub(r"\s*[+|]\s*", "+", typed).strip(" ,."))
        clocks = [found for word in words if (found := re.fullmatch(r"([0-9]{1,4})\+([0-9]{1,4})", word))]
        kinds = [word == "rated" for word in words if word in _KINDS]
        rest = "".join(word for word in words if "+" not in word and word not in (*_KINDS, *_SPEEDS))
        variant = rest.replace("-", "") or STANDARD
        if len(clocks) != 1 or "".join(words).count("+") > 1 or len(kinds) > 1 or variant not in VARIANTS:
            raise Refusal(
                say(
                    "I cannot read {text}. Give whole minutes and the increment, like 45+45; then perhaps "
                    "{kinds}; then perhaps {variants}.",
                    text=quoted(text),
                    kinds=listed(_KINDS[:2], "or"),
                    variants=listed(VARIANTS[1:], "or"),
                )
            )
        minutes, increment = map(int, clocks[0].groups())
        if minutes > MOST_MINUTES or increment > MOST_INCREMENT or not minutes + increment:
            raise Refusal(
                say(
                    "A clock runs from 0+1 to {most_minutes}+{most_increment}.",
                    most_minutes=MOST_MINUTES,
                    most_increment=MOST_INCREMENT,
                )
            )
        return cls(minutes, increment, kinds[0] if kinds else None, variant)
