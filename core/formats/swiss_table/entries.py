"""What a crosstable's cell says of one player's round."""

import re
from functools import lru_cache

from msgspec import Struct

from core.formats.marks import OUTCOMES, mark
from core.tournament import Outcome

_LETTERS = {
    "w": Outcome.WIN,
    "d": Outcome.DRAW,
    "l": Outcome.LOSS,
    "x": Outcome.FORFEIT_WIN,
    "f": Outcome.FORFEIT_LOSS,
}
_BYE_MARKS = {
    Outcome.PAIRING_BYE: ("-1", "b", "bye"),
    Outcome.FULL_BYE: ("x", "+", "-+"),
    Outcome.HALF_BYE: ("-½", "-0.5", "h"),
    Outcome.ZERO_BYE: ("", "0", "-0", "u", "f"),
}
_BYES = {text: outcome for outcome, texts in _BYE_MARKS.items() for text in texts}
_OPPONENT_FIRST = re.compile(r"([1-9][0-9]{0,3})([wbsn])(1|0|½|0\.5|1/2|[=+-]|)")  # 16w1
_RESULT_FIRST = re.compile(r"([wdlxf])([1-9][0-9]{0,3})")  # W 39
_SPACED = re.compile(r"(1|0|½|0\.5|1/2|[=+-]) ([1-9][0-9]{0,3})")  # ½ 39


class Entry(Struct, frozen=True):
    outcome: Outcome
    opponent: int | None = None
    colour: str = ""  # its initial, in the table's language


@lru_cache(maxsize=4096)
def read_entry(cell: str) -> Entry | None:
    if found := _SPACED.fullmatch(mark(cell)):
        return Entry(OUTCOMES[found[1]], int(found[2]))
    text = mark(cell).replace(" ", "")
    if found := _OPPONENT_FIRST.fullmatch(text):
        return Entry(OUTCOMES[found[3]], int(found[1]), found[2])
    if found := _RESULT_FIRST.fullmatch(text):
        return Entry(_LETTERS[found[1]], int(found[2]))
    # B---, U--- and H0 fill the opponent's place.
    outcome = _BYES.get(text) or _BYES.get(text.rstrip("-0"))
    return outcome and Entry(outcome)


def names_opponent(cell: str) -> bool:
    return bool((entry := read_entry(cell)) and entry.opponent)
