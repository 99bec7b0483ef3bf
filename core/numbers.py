"""Exact numbers, as people type and read them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from core.errors import Refusal
from core.language import Saying, filled, say, spoken

Number = int | Fraction

QUARTERS = "¼½¾"
_ORDINALS = {
    "one": Saying("{number}st"),
    "two": Saying("{number}nd"),
    "few": Saying("{number}rd"),
    "other": Saying("{number}th"),
}
_NUMBER = re.compile(r"([+-]?)(\d{1,6}(?:\.\d{1,4})?|\.\d{1,4})?(½)?", re.ASCII)


def parse_number(text: str) -> Fraction:
    """Read 3, -1, 0.5, 0,5, ½, 1/2 or 2½."""
    tidy = text.strip().replace(",", ".").replace("−", "-")
    found = _NUMBER.fullmatch(re.sub(r"(?<![\d.])1/2$", "½", tidy).replace(" ½", "½"))
    if not found or not (found[2] or found[3]):
        raise Refusal(say("“{text}” is not a number. Write it like 3 or 0.5.", text=text.strip()[:40]))
    size = Fraction(found[2] or 0) + (Fraction(1, 2) if found[3] else 0)
    return -size if found[1] == "-" else size


def plain(value: Number) -> Number:
    """The same number as an int if it is whole, since a Fraction's arithmetic is twenty times slower."""
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else value


def exact(value: Fraction | int) -> str:
    """A decimal where one is exact (3.5), else a fraction (35/6). It is the same in every language."""
    if 10**20 % value.denominator:
        return str(value)
    return format(Decimal(value.numerator) / value.denominator, "f")


def local(figures: str) -> str:
    """Figures to be read, with the decimal sign of the language."""
    return figures.replace(".", spoken().decimal_sign)


def thousands(number: int) -> str:
    return f"{number:,}".replace(",", spoken().thousands_sign)


def rounded(value: Fraction | int, places: int = 2) -> str:
    """It is for display only. Halves go up, and trailing zeros are left off."""
    return local(_rounded(value, places))


def _rounded(value: Fraction | int, places: int = 2) -> str:
    scale = 10**places
    return exact(Fraction((2 * value * scale + 1) // 2, scale))


def figures(values: Sequence[Fraction | None], percent: bool = False) -> list[str]:
    """For one column: 1, 1½ and ¾ where that is exact, or else all to the same decimal place."""
    known = {value for value in values if value is not None}
    if not percent and all(4 % value.denominator == 0 for value in known):
        shown = {value: _in_quarters(value) for value in known}
    else:
        decimals = {value: _rounded(value * 100 if percent else value) for value in known}
        places = max((len(text.partition(".")[2]) for text in decimals.values()), default=0)
        shown = {value: local(f"{Decimal(text):.{places}f}") for value, text in decimals.items()}
    return ["-" if value is None else shown[value] for value in values]


def _in_quarters(value: Fraction) -> str:
    units, quarters = divmod(int(abs(value) * 4), 4)
    size = f"{units or ''}{QUARTERS[quarters - 1]}" if quarters else str(units)
    return f"-{size}" if value < 0 else size


def counted(count: int | Fraction, noun: str, plural: str = "") -> str:
    """1 game, 2 games. It is for what stays in English."""
    return f"{_rounded(count)} {noun if count == 1 else plural or noun + 's'}"


def say_n(one: str, many: str, count: int | Fraction, /, **fields: object) -> str:
    """Say the form that fits the count, which is also the field `count`."""
    shown = str(count) if isinstance(count, int) else rounded(count)
    return filled(spoken().translate_for(count, one, many), {"count": shown, **fields})


def signed(value: Fraction | int) -> str:
    return f"+{exact(value)}" if value > 0 else exact(value)


def ordinal(number: int) -> str:
    """1st, 2nd, 11th."""
    return _ORDINALS.get(spoken().ordinal_form(number), _ORDINALS["other"])(number=number)
