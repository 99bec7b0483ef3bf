"""Bonus points, as a rulebook words them: “Tries at least 4: +1; lost by at most 7: +1”."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.language import say
from core.numbers import exact, parse_number, signed
from core.typed import folded, listed, one_line, quoted

SCORE, CONCEDED, WON_BY, LOST_BY = QUANTITIES = ("score", "conceded", "won by", "lost by")

_NUMBER = r"\d+(?:[.,]\d+)?½?|½"
_LINE = re.compile(
    rf"(?P<quantity>.+?) ?(?:(?P<least>at least|>=|≥)|at most|<=|≤) ?(?P<limit>{_NUMBER})"
    rf"(?: ?[:=] ?| |(?=[+−-]))(?P<points>[+−-]? ?(?:{_NUMBER}))(?: ?(?:points?|pts?))?\.?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[;\n]|,(?!\d)")


class Bonus(Struct, frozen=True):
    quantity: str  # one of QUANTITIES, or a tally's name
    at_least: bool  # or else at most
    limit: Fraction
    points: Fraction

    @property
    def condition(self) -> str:
        return f"{self.quantity} at {'least' if self.at_least else 'most'} {exact(self.limit)}"

    def __str__(self) -> str:
        return f"{self.condition}: {signed(self.points)}"


def parse_bonuses(text: str, tallies: Sequence[str] = ()) -> tuple[Bonus, ...]:
    lines = [line for part in _BETWEEN.split(text[: 2 * limits.NOTE_LENGTH]) if (line := one_line(part))]
    bonuses = tuple(dict.fromkeys(_parse_line(line, tallies) for line in lines))
    if len(bonuses) > limits.BONUSES:
        raise Refusal(
            say("A league can have {most} bonuses; that is {count}.", most=limits.BONUSES, count=len(bonuses))
        )
    return bonuses


def _parse_line(line: str, tallies: Sequence[str]) -> Bonus:
    if not (found := _LINE.fullmatch(line)):
        raise Refusal(
            say(
                "I cannot read the bonus {line}. "
                "Give what counts, at least or at most, a number and the points, like “lost by at most "
                "7: +1”.",
                line=quoted(line),
            )
        )
    known = {folded(name): name for name in (*QUANTITIES, *tallies)}
    if (quantity := known.get(folded(found["quantity"]))) is None:
        raise Refusal(
            f"A bonus goes by {listed(known.values(), 'or')}, not {quoted(found['quantity'])}. "
            "To count something else, make it one of the tallies first."
        )
    points = parse_number(found["points"].replace(" ", ""))
    if not 0 < abs(points) <= 100:
        raise Refusal(say("A bonus adds or takes up to 100 points, like +1 or -0.5, and is not 0."))
    return Bonus(quantity, bool(found["least"]), parse_number(found["limit"]), points)
