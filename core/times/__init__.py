"""Times as people type and read them. A moment is whole seconds since 1970; a zone is its name."""

from core.times.days import spell, spell_short, spell_to_read_back
from core.times.durations import parse_duration, roughly, spell_duration
from core.times.moments import ZoneNeeded
from core.times.offers import parse_times
from core.times.slots import Slot, days_later, evening_before, on_the_wall
from core.times.spans import Span
from core.times.until import parse_moment, parse_until
from core.times.zones import parse_zone, suggest_zones, zone_info

__all__ = [
    "Slot",
    "Span",
    "ZoneNeeded",
    "days_later",
    "evening_before",
    "on_the_wall",
    "parse_duration",
    "parse_moment",
    "parse_times",
    "parse_until",
    "parse_zone",
    "roughly",
    "spell",
    "spell_duration",
    "spell_short",
    "spell_to_read_back",
    "suggest_zones",
    "zone_info",
]
