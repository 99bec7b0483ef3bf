"""Bundles of settings, so that most organisers never meet a tie-break code."""

from fractions import Fraction
from typing import Any

from core.league.settings import Seeding, Settings
from core.tournament import Outcome, Points, Score

_THREE_ONE_NIL = Points(Fraction(3), Fraction(1), Fraction(0))
_CARDS = {
    "points": _THREE_ONE_NIL,
    "requested_bye_points": Outcome.ZERO_BYE,
    "match_length": 3,
    "awarded_score": Score(Fraction(2), Fraction(0)),
    "seeding": Seeding.SHUFFLE,
}
_OWN: dict[str, dict[str, Any]] = {
    "chess": {"colours": True, "tiebreaks": ("BH/C1", "BH", "SB", "DE", "WIN")},
    "magic": _CARDS | {"require_score": True, "tiebreaks": ("OMW", "GW", "OGW")},
    "pokemon": _CARDS | {"tiebreaks": ("OMW/PK", "OOMW/PK", "H2H/TWO")},
    "football": {
        "points": _THREE_ONE_NIL,
        "require_score": True,
        "awarded_score": Score(Fraction(3), Fraction(0)),
        "seeding": Seeding.SHUFFLE,
        "tiebreaks": ("GD", "GF", "H2H/PTS", "H2H/DIFF"),
    },
}

# Every preset sets all of these, so that nothing of an earlier one lingers.
_DEFAULTS = {name: getattr(Settings(), name) for own in _OWN.values() for name in (*own, "bye_points")}
PRESETS = {name: _DEFAULTS | own for name, own in _OWN.items()}
