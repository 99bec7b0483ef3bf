"""Names and numbers, fitted to the columns that TRF has for them."""

import re
import unicodedata
from fractions import Fraction

from core.numbers import exact
from core.tournament import Player

NAME_WIDTH = 33
TEAM_NAME_WIDTH = 32
_NUMBER_WIDTH = 4
# What Unicode does not split into a plain letter and an accent.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ŋ": "ng"} | dict(
    zip("łøđðħŧıə", "loddhtia", strict=True)
)
_SPELLINGS = str.maketrans(
    {letter.upper(): plain.capitalize() for letter, plain in _LETTERS.items() if letter != "ß"}
    | _LETTERS
    | {"ẞ": "SS"}
    | dict.fromkeys("‘’ʻʼ", "'")
    | dict.fromkeys("‐–—", "-")
)


def ascii_text(text: str) -> str:
    """Latin letters get their plain spelling, and whatever else ASCII lacks becomes a question mark."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.sub(r"[^ -~]", "?", " ".join("".join(letters).translate(_SPELLINGS).split()))


def name_field(player: Player, width: int = NAME_WIDTH) -> str:
    name = ascii_text(player.name)[:width].rstrip()
    return name if name.strip("? ") else f"{'Player' if width == NAME_WIDTH else 'Team'} {player.number}"


def rating_field(player: Player) -> str:
    return str(player.rating) if 0 < (player.rating or 0) < 10**_NUMBER_WIDTH else ""


def number_field(value: Fraction, places: int = 1) -> str:
    """Exact, with that many decimal places if there is room. Empty if the value does not fit."""
    whole, _, decimals = exact(value).partition(".")
    for digits in (decimals.ljust(places, "0"), decimals):
        text = f"{whole}.{digits}".rstrip(".")
        for form in (text, re.sub(r"^(-?)0\.", r"\1.", text)):
            if len(form) <= _NUMBER_WIDTH and "/" not in form:
                return form
    return ""


def adjustment_fields(adjustment: Fraction) -> list[str]:
    """One too wide for a field, such as -10.5, is given in two parts. Empty if that is no help."""
    whole = Fraction(int(adjustment))
    for parts in ([adjustment], [whole, adjustment - whole]):
        if all(fields := [number_field(part) for part in parts]):
            return fields
    return []
