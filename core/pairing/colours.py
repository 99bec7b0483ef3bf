"""Claims to a colour, and who gets White. Only played games count."""

from enum import Enum, IntEnum
from typing import Self

from msgspec import Struct


class Colour(Enum):
    WHITE = "W"
    BLACK = "B"

    __hash__ = object.__hash__  # as for Outcome: Enum's own is slow

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


_COLOURS = {colour.value: colour for colour in Colour}  # Colour(letter) is slow


class Claim(IntEnum):
    """Why a player is due a colour, weakest first."""

    NONE = 0
    ALTERNATE = 1  # level, and had the other colour last
    SHORT = 2  # one game short of it
    MUST = 3  # two short of it, or else had the other twice running


class ColourRecord(Struct, frozen=True):
    whites: int = 0
    twice_running: Colour | None = None
    due: Colour | None = None
    claim: Claim = Claim.NONE

    @classmethod
    def of(cls, history: str) -> Self:
        """The claim follows from the colours had so far, like WBB."""
        if not history:
            return cls()
        played = [_COLOURS[letter] for letter in history]
        whites = played.count(Colour.WHITE)
        lead = 2 * whites - len(played)
        short_of = Colour.BLACK if lead > 0 else Colour.WHITE
        twice_running = played[-1] if len(played) > 1 and played[-1] is played[-2] else None
        if abs(lead) > 1:
            due, claim = short_of, Claim.MUST
        elif twice_running:
            due, claim = twice_running.other, Claim.MUST
        elif lead:
            due, claim = short_of, Claim.SHORT
        else:
            due, claim = played[-1].other, Claim.ALTERNATE
        return cls(whites, twice_running, due, claim)


def denied_claim(one: ColourRecord, other: ColourRecord) -> Claim:
    """The weaker claim of two players due the same colour: a game between them denies at least that."""
    if one.due is not other.due:
        return Claim.NONE
    return one.claim if one.claim < other.claim else other.claim


def higher_has_white(
    higher: ColourRecord, lower: ColourRecord, board: int, top_seed_white: bool = True
) -> bool:
    """Whether the higher-ranked player has White. Boards count from 1."""
    if higher.whites != lower.whites:
        fewer, more = (higher, lower) if higher.whites < lower.whites else (lower, higher)
        swap = _third_running(fewer, more) and not _third_running(more, fewer)
        return (more if swap else fewer) is higher
    if lower.claim > higher.claim:
        return lower.due is Colour.BLACK
    if higher.due:
        return higher.due is Colour.WHITE
    return (board % 2 == 1) == top_seed_white


def _third_running(white: ColourRecord, black: ColourRecord) -> bool:
    return white.twice_running is Colour.WHITE or black.twice_running is Colour.BLACK
