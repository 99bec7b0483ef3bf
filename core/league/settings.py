"""The rules an organiser has chosen. setting_table.py says how each is typed and described."""

from fractions import Fraction

from msgspec import Struct

from core.tournament import Points


class Settings(Struct, frozen=True, kw_only=True):
    rounds: int | None = None  # None until round 1, when the size of the field decides
    points: Points = Points()
    bye_points: Fraction | None = None
    tiebreaks: tuple[str, ...] = ("BH", "SB", "WIN")
    colours: bool = False
    confirm_hours: Fraction | None = Fraction(24)
