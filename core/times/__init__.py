"""Times as people type and read them. A moment is whole seconds since 1970; a zone is its name."""

from core.times.durations import parse_duration, roughly, spell_duration
from core.times.moments import ZoneNeeded, parse_when, spell
from core.times.slots import Slot
from core.times.zones import parse_zone, suggest_zones, zone_info

__all__ = [
    "Slot",
    "ZoneNeeded",
    "parse_duration",
    "parse_when",
    "parse_zone",
    "roughly",
    "spell",
    "spell_duration",
    "suggest_zones",
    "zone_info",
]
