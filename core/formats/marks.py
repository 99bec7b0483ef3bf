"""What a cell can say about one player's game, in a grid or a list."""

import re
from decimal import Decimal
from functools import lru_cache

from core.errors import Refusal
from core.formats.spreadsheet import is_date
from core.numbers import parse_number
from core.tournament import Outcome, Score

DIAGONAL = frozenset(
    {"-", "--", "x", "xx", "xxx", "x x", "×", "*", "**", "* *", "***", "\\", "/", "#", ".", ""}
)
_SPELLINGS = {
    Outcome.WIN: ("1", "w", "win", "won"),
    Outcome.DRAW: ("0.5", ".5", "½", "1/2", "=", "d", "draw", "drawn", "tie"),
    Outcome.LOSS: ("0", "l", "loss", "lost"),
    Outcome.FORFEIT_WIN: ("+", "1f", "1ff", "fw", "wf"),
    Outcome.FORFEIT_LOSS: ("-", "0f", "0ff", "fl", "lf"),
    Outcome.OPEN: ("", ".", "?", "_"),
}
OUTCOMES = {mark: outcome for outcome, marks in _SPELLINGS.items() for mark in marks}
OPPOSITE = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    Outcome.FORFEIT_WIN: Outcome.FORFEIT_LOSS,
    Outcome.FORFEIT_LOSS: Outcome.FORFEIT_WIN,
    Outcome.OPEN: Outcome.OPEN,
}
DOUBLE_FORFEIT = (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
OPEN = (Outcome.OPEN, Outcome.OPEN)
AGREEING = {*OPPOSITE.items(), DOUBLE_FORFEIT}  # what the two sides of one game can be
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~"))}
_PLAIN = str.maketrans({**_FULL_WIDTH, **dict.fromkeys("‐‑–—−", "-"), ",": "."})
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[+-]0?\d", re.ASCII)
_NUMBER = r"(1/2|\d{1,6}(?:\.\d{1,4}|½)?|\.5|½)"
_SCORE = re.compile(rf"{_NUMBER} ?(?:[-:]|to) ?{_NUMBER}(?: ?[-:] ?(\d)| with (\d{{1,6}}) drawn)?", re.ASCII)
_LONGEST = 60


def mark(cell: str) -> str:
    """One spelling for 0,5 and 0.50, for 1, 1.0 and 1E+00, and for every kind of dash."""
    return _mark(cell[:_LONGEST])


@lru_cache(maxsize=1024)
def _mark(cell: str) -> str:
    # An apostrophe, or ="…", is how people keep a spreadsheet from changing a cell.
    plain = re.sub(r"""^'|^="(.*)"$""", r"\1", " ".join(cell.lower().translate(_PLAIN).split()))
    if _EXPONENT.fullmatch(plain):
        plain = format(Decimal(plain), "f")
    return re.sub(r"^(\d+)\.0+$|^(\d*\.5)0+$", r"\1\2", plain)


def is_mark(cell: str) -> bool:
    return mark(cell) in OUTCOMES or mark(cell) in DIAGONAL


def read_score(cell: str) -> Score | None:
    """2-1, 87:74, ½-½, 2 to 1, or 1-1-1 with a drawn game."""
    found = _SCORE.fullmatch(mark(cell))
    if not found or is_date(found[0]):
        return None
    try:
        return Score(parse_number(found[1]), parse_number(found[2]), int(found[3] or found[4] or 0))
    except Refusal:
        return None


def outcome_of(score: Score) -> Outcome:
    if score.first == score.second:
        return Outcome.DRAW
    return Outcome.WIN if score.first > score.second else Outcome.LOSS


def is_plain(score: Score) -> bool:
    """1-0, ½-½ and 0-1 may only say who won."""
    return score.first + score.second == 1 and not score.drawn
