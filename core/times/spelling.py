"""A moment, as people read it."""

from datetime import datetime

from core.times.days import MONTHS, WEEKDAYS, spell_day
from core.times.zones import zone_info


def spell(moment: int, zone: str) -> str:
    """Saturday 3 January, 19:00."""
    local = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{spell_day(local)}, {local:%H:%M}"


def spell_short(moment: int, zone: str) -> str:
    """Sat 3 Jan 19:00."""
    local = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{WEEKDAYS[local.weekday()][:3]} {local.day} {MONTHS[local.month - 1][:3]} {local:%H:%M}"
