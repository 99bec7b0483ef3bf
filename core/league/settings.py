"""The rules an organiser has chosen. setting_table.py says how each is typed and described."""

from fractions import Fraction

from msgspec import Struct

from core.tournament import Outcome, Points, Score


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
