"""What a cell of a results grid can say."""

import re

from core.tournament import Outcome

DIAGONAL = frozenset({"-", "--", "x", "xx", "xxx", "×", "*", "\\", "/", "#", ".", ""})
_SPELLINGS = {
    Outcome.WIN: ("1", "w"),
    Outcome.DRAW: ("0.5", ".5", "½", "1/2", "=", "d"),
    Outcome.LOSS: ("0", "l"),
    Outcome.FORFEIT_WIN: ("+", "1f"),
    Outcome.FORFEIT_LOSS: ("-", "0f"),
    Outcome.OPEN: ("", ".", "?", "_"),
}
OUTCOMES = {mark: outcome for outcome, marks in _SPELLINGS.items() for mark in marks}


def mark(cell: str) -> str:
    """One spelling for 0,5 and 0.50, for 1 and 1.0, and for every kind of dash."""
    plain = re.sub("[‐‑–—−]", "-", cell.lower().replace(",", "."))
    return re.sub(r"(?<=\d)\.0+$|(?<=\.5)0+$", "", plain)


def is_mark(cell: str) -> bool:
    return mark(cell) in OUTCOMES or mark(cell) in DIAGONAL
