"""Typing on a given wall clock, and reading the answer on the same one."""

from datetime import datetime

from core.times import parse_times, zone_info
from core.times.moments import moment_of
from core.times.phrase import plain
from core.times.request import Typist, read

NEW_YORK = "America/New_York"
BERLIN = "Europe/Berlin"
WEDNESDAY_NOON = "2026-07-15 12:00"


def at(wall, zone):
    return int(datetime.fromisoformat(wall).replace(tzinfo=zone_info(zone)).timestamp())


def parse_when(text, zone, now):
    """One moment, without the lists, spans and lengths that `parse_times` and `parse_until` add."""
    typist = Typist(zone, now)
    return moment_of(read(plain(text), typist), typist)


def offered(text, zone=NEW_YORK, now=WEDNESDAY_NOON, shown="%d %H:%M"):
    """18 14:00-18 18:00, 19 15:00."""
    return ", ".join(
        "-".join(datetime.fromtimestamp(end, zone_info(zone)).strftime(shown) for end in dict.fromkeys(span))
        for span in parse_times(text, zone, at(now, zone))
    )
