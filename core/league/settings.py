"""The rules an organiser has chosen. setting_table.py says how each is typed and described."""

from enum import Enum
from fractions import Fraction

from msgspec import Struct

from core.tournament import HouseRules, OpenMatches, Outcome, Points, Score, Unplayed

_FIDE = HouseRules()


class Seeding(Enum):
    RATING = "rating"
    ENTRY = "entry"
    SHUFFLE = "shuffle"


class Settings(Struct, frozen=True, kw_only=True):
    rounds: int | None = None  # None until round 1, when the size of the field decides
    points: Points = Points()
    bye_points: Fraction | None = None
    tiebreaks: tuple[str, ...] = ("BH", "SB", "WIN")
    colours: bool = False
    confirm_hours: Fraction | None = Fraction(24)

    sign_ups: bool = True
    ask_rating: bool = False
    ask_game_name: bool = False
    late_entry_points: Outcome = Outcome.ZERO_BYE
    requested_bye_points: Outcome = Outcome.HALF_BYE
    requested_byes: int = 2
    last_round_byes: bool = False

    require_score: bool = False
    match_length: int | None = None
    awarded_score: Score | None = None

    seeding: Seeding = Seeding.RATING

    # These become the tournament's HouseRules.
    unplayed: Unplayed = _FIDE.unplayed
    sb_factors: bool = _FIDE.sb_factors
    drawless: bool = _FIDE.drawless
    open_matches: OpenMatches = _FIDE.open_matches
    h2h_points: Points | None = _FIDE.h2h_points
    h2h_forfeit_penalty: Fraction = _FIDE.h2h_forfeit_penalty

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in HouseRules.__struct_fields__})
