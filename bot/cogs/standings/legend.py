"""What the tie-breaks' codes stand for. /why and /rules say what they mean."""

from collections.abc import Sequence

from core.scoring import Tiebreak

_ONE_LINE = 44  # letters of a footer, on a phone
_BRIEFLY = {
    "OMW": "opp. %",
    "OOMW": "opp. of opp. %",
    "GW": "game %",
    "OGW": "opp. game %",
    "H2H": "head-to-head",
    "EDE": "head-to-head",
    "EMGSB": "Sonneborn-Berger",
}


def one_line(tiebreaks: Sequence[Tiebreak], shown: int) -> str:
    """For the first `shown`. Names that are too long lose their modifiers, and then the last are left out."""
    more = [f"+{len(tiebreaks) - shown} more"] if shown < len(tiebreaks) else []
    whole = [f"{it.code} {it.name}" for it in tiebreaks[:shown]]
    brief = list(dict.fromkeys(map(_briefly, tiebreaks[:shown])))
    shorter = [brief[:count] for count in range(len(brief), 0, -1)]
    attempts = [" · ".join([*items, *more]) for items in (whole, *shorter)]
    return next((it for it in attempts if len(it) <= _ONE_LINE), attempts[-1])


def _briefly(tiebreak: Tiebreak) -> str:
    stem = tiebreak.code.partition("/")[0]
    return f"{stem} {_BRIEFLY.get(stem, tiebreak.family.name)}"


def in_full(tiebreaks: Sequence[Tiebreak], *more: str) -> str:
    """For a picture, where it wraps only between its items."""
    items = (*(f"{it.code} {it.name}" for it in tiebreaks), *more)
    return "\u00a0· ".join(it.replace(" ", "\u00a0") for it in items)
