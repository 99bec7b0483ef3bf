"""Bonus points, as a rulebook words them: “Tries at least 4: +1; lost by at most 7: +1”."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.numbers import exact, local, parse_number, signed
from core.typed import bare, folded, listed, one_line, quoted

SCORE, CONCEDED, WON_BY, LOST_BY = QUANTITIES = ("score", "conceded", "won by", "lost by")

_NUMBER = r"\d+(?:[.,]\d+)?½?|½"
_LINE = re.compile(
    rf"(?P<quantity>.+?) ?(?:(?P<least>at least|>=|≥)|at most|<=|≤) ?(?P<limit>{_NUMBER})"
    rf"(?: ?[:=] ?| |(?=[+−-]))(?P<points>[+−-]? ?(?:{_NUMBER}))(?: ?(?:points?|pts?))?\.?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[;\n]|,(?!\d)")
_AT_LEAST = {
    SCORE: Saying("score at least {limit}", "what earns a bonus"),
    CONCEDED: Saying("conceded at least {limit}", "what earns a bonus"),
    WON_BY: Saying("won by at least {limit}", "what earns a bonus"),
    LOST_BY: Saying("lost by at least {limit}", "what earns a bonus"),
}
_AT_MOST = {
    SCORE: Saying("score at most {limit}", "what earns a bonus"),
    CONCEDED: Saying("conceded at most {limit}", "what earns a bonus"),
    WON_BY: Saying("won by at most {limit}", "what earns a bonus"),
    LOST_BY: Saying("lost by at most {limit}", "what earns a bonus"),
}


class Bonus(Struct, frozen=True):
    quantity: str  # one of QUANTITIES, or a tally's name
    at_least: bool  # or else at most
    limit: Fraction
    points: Fraction

    @property
    def condition(self) -> str:
        """As it is stored, in English."""
        return f"{self.quantity} at {'least' if self.at_least else 'most'} {exact(self.limit)}"

    @property
    def condition_in_words(self) -> str:
        return _in_words(self.quantity, self.at_least, local(exact(self.limit)))

    def __str__(self) -> str:
        return f"{self.condition}: {signed(self.points)}"


def _in_words(quantity: str, at_least: bool, limit: str) -> str:
    if saying := (_AT_LEAST if at_least else _AT_MOST).get(quantity):
        return saying(limit=limit)
    if at_least:
        return say("{tally} at least {limit}", "what earns a bonus", tally=quantity, limit=limit)
    return say("{tally} at most {limit}", "what earns a bonus", tally=quantity, limit=limit)


def _in_english(line: str, tallies: Sequence[str]) -> str:
    """A bonus as the spoken language shows it."""
    condition, _, points = line.rpartition(":")
    for limit, quantity, at_least in product(
        re.findall(_NUMBER, condition), (*QUANTITIES, *tallies), (True, False)
    ):
        if bare(condition) == bare(_in_words(quantity, at_least, limit)):
            return f"{quantity} {'>=' if at_least else '<='} {limit}:{points}"
    return line


def parse_bonuses(text: str, tallies: Sequence[str] = ()) -> tuple[Bonus, ...]:
    lines = [line for part in _BETWEEN.split(text[: 2 * limits.NOTE_LENGTH]) if (line := one_line(part))]
    bonuses = tuple(dict.fromkeys(_parse_line(line, tallies) for line in lines))
    if len(bonuses) > limits.BONUSES:
        raise Refusal(
            say("A league can have {most} bonuses; that is {count}.", most=limits.BONUSES, count=len(bonuses))
        )
    return bonuses


def _parse_line(line: str, tallies: Sequence[str]) -> Bonus:
    if not (found := _LINE.fullmatch(line) or _LINE.fullmatch(_in_english(line, tallies))):
        raise Refusal(
            say(
                "I cannot read the bonus {line}. Write it like “{example}” or “{other_example}”.",
                example=f"{_in_words(tallies[0] if tallies else SCORE, True, '4')}: +1",
                other_example=f"{_in_words(LOST_BY, False, '7')}: +1",
                line=quoted(line),
            )
        )
    known = {folded(name): name for name in (*QUANTITIES, *tallies)}
    if (quantity := known.get(folded(found["quantity"]))) is None:
        raise Refusal(
            say(
                "A bonus goes by {choices}, not {text}. To count something else, make it one of the tallies "
                "first.",
                choices=listed(known.values(), "or"),
                text=quoted(found["quantity"]),
            )
        )
    points = parse_number(found["points"].replace(" ", ""))
    if not 0 < abs(points) <= 100:
        raise Refusal(say("A bonus adds or takes up to 100 points, like +1 or -0.5, and is not 0."))
    return Bonus(quantity, bool(found["least"]), parse_number(found["limit"]), points)
