"""Time zones, by the names people know them by."""

import difflib
import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.errors import Refusal
from core.times.phrase import LONGEST, tidied
from core.typed import listed, quoted

# People write EST all year, so an abbreviation means a place, with its daylight saving.
_OTHER_NAMES = {
    "UTC": "utc, gmt, z",
    "Europe/London": "bst, uk",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, munich, hamburg",
    "America/New_York": "et, est, edt, eastern, nyc, boston, miami, atlanta",
    "America/Chicago": "ct, cdt, central, dallas, houston",
    "America/Denver": "mt, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, san francisco, seattle",
    "America/Sao_Paulo": "brt, rio de janeiro",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bengaluru, chennai",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aet, aedt",
    "Europe/Athens": "eet, eest",
    "Europe/Lisbon": "wet, west european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast, cape town",
    "Africa/Lagos": "wat",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "adt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Jakarta": "wib",
    "Asia/Karachi": "pkt",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Australia/Adelaide": "acdt",
    "Australia/Perth": "awst",
    "Pacific/Auckland": "nzt, nzst, nzdt, wellington",
    "Pacific/Honolulu": "hst",
}
_AMBIGUOUS = {
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "cst": ("America/Chicago", "America/Mexico_City", "Asia/Shanghai", "America/Havana"),
    "mst": ("America/Denver", "America/Phoenix"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    "gst": ("Asia/Dubai", "Atlantic/South_Georgia"),
    "aest": ("Australia/Sydney", "Australia/Brisbane"),
    "acst": ("Australia/Adelaide", "Australia/Darwin"),
}
_PLACE = re.compile(r"(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+")
# These end the names of zones, but whoever types "7pm Christmas" does not mean the island.
_PLAIN_WORDS = ("center", "christmas", "easter", "midway", "north", "reunion", "south", "wake", "west")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_SUGGESTIONS = 25


def parse_zone(text: str) -> str:
    """The name to keep: an IANA name, or a fixed offset such as UTC+05:30."""
    if zone := find_zone(text):
        return zone
    near = listed(_nearest(_key(text)), "or")
    advice = f"Did you mean {near}?" if near else "Give a large city near you, or an offset like UTC+2."
    raise Refusal(f"{quoted(text)} is not a time zone I know. {advice}")


def find_zone(text: str) -> str | None:
    """None for an unknown name. One that several zones share is refused."""
    if offset := _OFFSET.fullmatch(tidied(text)):
        return _offset_name(offset)
    key = _key(text)
    if key in _AMBIGUOUS:
        raise Refusal(f"{key.upper()} can mean {listed(_AMBIGUOUS[key], 'or')}. Give the one you mean.")
    return _zones_by_key().get(key)


def suggest_zones(typed: str) -> list[str]:
    """Names that `parse_zone` accepts, best first."""
    typed = typed[:LONGEST]
    key = _key(typed)
    try:
        meant = [zone] if (zone := find_zone(typed)) else []
    except Refusal:
        meant = list(_AMBIGUOUS.get(key, ()))
    offered = _offered()
    starting = [zone for name, zone in offered.items() if name.startswith(key)]
    containing = [zone for name, zone in offered.items() if key in name]
    return list(dict.fromkeys(meant + starting + containing or _nearest(key)))[:_SUGGESTIONS]


def zone_info(name: str) -> tzinfo:
    """For a name that `parse_zone` gave."""
    if offset := _OFFSET.fullmatch(name.lower()):
        return timezone(timedelta(minutes=_minutes_east(offset)))
    return ZoneInfo(name)


def _minutes_east(offset: re.Match[str]) -> int:
    return (int(offset[2]) * 60 + int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1)


def _offset_name(offset: re.Match[str]) -> str:
    minutes = _minutes_east(offset)
    if not -12 * 60 <= minutes <= 14 * 60 or minutes % 15:
        raise Refusal("Offsets run from UTC-12 to UTC+14, in quarters of an hour, like UTC+05:30.")
    return str(timezone(timedelta(minutes=minutes)))


def _key(text: str) -> str:
    """The same for São Paulo, sao_paulo and Sao Paulo time."""
    plain = re.sub("[\u0300-\u036f.'’]", "", unicodedata.normalize("NFD", tidied(text)))
    return re.sub(r"_|-(?![0-9])", " ", plain).removesuffix(" time")


def _nearest(key: str) -> list[str]:
    return list(dict.fromkeys(_offered()[name] for name in difflib.get_close_matches(key, _offered())))


@cache
def _zones_by_key() -> dict[str, str]:
    names = sorted(available_timezones() - {"Factory", "localtime"})
    cities = {_key(name.rpartition("/")[2]): name for name in names if _PLACE.fullmatch(name)}
    zones = {other: zone for zone, others in _OTHER_NAMES.items() for other in others.split(", ")}
    for key, name in (*cities.items(), *((_key(name), name) for name in names)):
        if key not in _PLAIN_WORDS:
            zones.setdefault(key, name)
    return zones


@cache
def _offered() -> dict[str, str]:
    """Without the legacy names: Etc/GMT+5, for one, lies five hours behind UTC."""
    return {key: zone for key, zone in _zones_by_key().items() if zone == "UTC" or _PLACE.fullmatch(zone)}
