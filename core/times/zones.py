"""Time zones, by the names people know them by."""

import difflib
import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache

from core.errors import Refusal
from core.language import say, spoken
from core.times.countries import country_zones, zones_of
from core.times.dialects import Dialect, dialect
from core.times.phrase import LONGEST, name_key, tidied
from core.times.tables import known_zones, load_zone
from core.typed import listed, quoted

# People write EST all year, so an abbreviation means a place, with its daylight saving.
OTHER_NAMES = {
    "UTC": "utc, gmt, z, coordinated universal",
    "Europe/London": "bst, uk, british",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, central europe, munich, hamburg",
    "America/New_York": (
        "et, est, edt, eastern, us eastern, eastern us, us east, east coast, ny, nyc, boston, miami, atlanta"
    ),
    "America/Chicago": "ct, cdt, central, us central, central us, dallas, houston",
    "America/Denver": "mt, mdt, mountain, us mountain",
    "America/Los_Angeles": (
        "pt, pst, pdt, pacific, us pacific, us west, west coast, california, san francisco, seattle"
    ),
    "America/Sao_Paulo": "brt, brasilia, rio de janeiro",
    "Asia/Kolkata": "india, indian, delhi, new delhi, mumbai, bengaluru, chennai",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aet, aedt, australian eastern",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Lisbon": "wet, west european, western european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast, cape town",
    "Africa/Lagos": "wat",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "adt, atlantic",
    "Asia/Hong_Kong": "hkt",
    "Asia/Jakarta": "wib",
    "Asia/Karachi": "pkt",
    "Asia/Manila": "pht, philippine",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Australia/Adelaide": "acdt",
    "Australia/Perth": "awst, australian western",
    "Pacific/Auckland": "nzt, nzst, nzdt, wellington",
    "Pacific/Honolulu": "hst, hawaii",
    "Asia/Bangkok": "ict",
    "Asia/Dubai": "gulf",
    "Asia/Kuala_Lumpur": "myt",
}
AMBIGUOUS = {
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "cst": ("America/Chicago", "America/Mexico_City", "Asia/Shanghai", "America/Havana"),
    "mst": ("America/Denver", "America/Phoenix"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    "gst": ("Asia/Dubai", "Atlantic/South_Georgia"),
    "aest": ("Australia/Sydney", "Australia/Brisbane"),
    "acst": ("Australia/Adelaide", "Australia/Darwin"),
    "georgia": ("Asia/Tbilisi", "America/New_York"),
}
SHORT_FOR = {
    "greenwich mean": "gmt",
    "mountain standard": "mst",
    "atlantic standard": "ast",
    "australian eastern standard": "aest",
    "australian central standard": "acst",
}

_PLACE = re.compile(r"(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+")
# These end the names of zones, but whoever types "7pm Christmas" does not mean the island.
_PLAIN_WORDS = ("center", "christmas", "easter", "midway", "north", "reunion", "south", "wake", "west")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_SUGGESTIONS = 25


def parse_zone(text: str) -> str:
    """The name to keep: an IANA name, or a fixed offset such as UTC+05:30."""
    # A saved zone comes back as it was shown, and may be one of tzdata's old names, like Portugal.
    if text in _zones_by_key().values():
        return text
    zones = meanings(text)
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise Refusal(
            say(
                "{text} can mean {names}. Give the one you mean.",
                text=quoted(text),
                names=listed(zones, "or", _SUGGESTIONS),
            )
        )
    near = listed(_nearest(name_key(text)), "or")
    advice = (
        say("Did you mean {names}?", names=near)
        if near
        else say("Give a large city near you, or an offset like UTC+2.")
    )
    unknown = say("{text} is not a time zone I know.", text=quoted(text))
    raise Refusal(f"{unknown} {advice}")


def meanings(text: str) -> tuple[str, ...]:
    """The zones that go by this name: none, one or several."""
    if offset := _OFFSET.fullmatch(tidied(text)):
        return (_offset_name(offset),)
    key = zone_word(text)
    return _names().get(key) or _names().get(without_season(key)) or _local_meanings(key)


def _local_meanings(key: str) -> tuple[str, ...]:
    if not (own := dialect()):
        return ()
    place = re.sub(rf"\b(?:{own.zone_words})\b", "", key).strip()
    return _names().get(place) or _local_names(own).get(place, ())


def zone_word(text: str) -> str:
    key = name_key(text).removeprefix("the ")
    return SHORT_FOR.get(key, key)


def without_season(word: str) -> str:
    return re.sub(r" (?:standard|summer|daylight(?: savings?)?)$", "", word)


def is_offset(text: str) -> bool:
    found = _OFFSET.fullmatch(text)
    return found is not None and _is_possible(_minutes_east(found))


def suggest_zones(typed: str) -> list[str]:
    """Names that `parse_zone` accepts, best first."""
    try:
        key, meant = name_key(typed[:LONGEST]), list(meanings(typed[:LONGEST]))
    except Refusal:
        return []
    own = dialect()
    offered = [*_offered().items(), *(_local_names(own).items() if own else ())]
    country = list(country_zones().get(key, ()))
    starting = [zone for name, zones in offered if name.startswith(key) for zone in zones]
    containing = [zone for name, zones in offered if key in name for zone in zones]
    found = meant + country + starting + ([] if country else containing)
    return list(dict.fromkeys(found or _nearest(key)))[:_SUGGESTIONS]


def zone_info(name: str) -> tzinfo:
    """The name must be one that `parse_zone` gave."""
    if offset := _OFFSET.fullmatch(name.lower()):
        return timezone(timedelta(minutes=_minutes_east(offset)))
    return load_zone(name)


def local_time(moment: int, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, zone_info(zone))


def _minutes_east(offset: re.Match[str]) -> int:
    return (int(offset[2]) * 60 + int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1)


def _is_possible(minutes: int) -> bool:
    return -12 * 60 <= minutes <= 14 * 60 and minutes % 15 == 0


def _offset_name(offset: re.Match[str]) -> str:
    minutes = _minutes_east(offset)
    if not _is_possible(minutes):
        raise Refusal(say("Offsets run from UTC-12 to UTC+14, in quarters of an hour, like UTC+05:30."))
    return str(timezone(timedelta(minutes=minutes)))


def _nearest(key: str) -> list[str]:
    near = difflib.get_close_matches(key, _offered(), cutoff=0.75)
    return list(dict.fromkeys(zone for name in near for zone in _offered()[name]))


def _other_names() -> dict[str, str]:
    return {other: zone for zone, others in OTHER_NAMES.items() for other in others.split(", ")}


@cache
def _zones_by_key() -> dict[str, str]:
    names = sorted(known_zones() - {"Factory"})
    cities = {name_key(name.rpartition("/")[2]): name for name in names if _PLACE.fullmatch(name)}
    zones = _other_names()
    for key, name in (*cities.items(), *((name_key(name), name) for name in names)):
        if key not in _PLAIN_WORDS:
            zones.setdefault(key, name)
    return zones


@cache
def _names() -> dict[str, tuple[str, ...]]:
    """Later entries win: all of China keeps Beijing's time, though tzdata gives it two zones."""
    return {
        **{key: (zone,) for key, zone in _zones_by_key().items()},
        **country_zones(),
        **{key: (zone,) for key, zone in _other_names().items()},
        **AMBIGUOUS,
    }


@cache
def _offered() -> dict[str, tuple[str, ...]]:
    """The legacy names are left out: Etc/GMT+5, for one, lies five hours behind UTC."""
    return {key: zones for key, zones in _names().items() if zones[0] == "UTC" or _PLACE.fullmatch(zones[0])}


@cache
def _local_names(own: Dialect) -> dict[str, tuple[str, ...]]:
    """Cities and countries in the spoken language, whose dialect this must be."""
    locale, found = spoken().locale, {}
    for zone, names in locale.time_zones.items():
        # Babel keeps some zones under their old names, like Asia/Calcutta.
        if "city" in names and (zones := _offered().get(name_key(zone.rpartition("/")[2]))):
            found[name_key(names["city"])] = zones
    found |= {name_key(name): zones for code, name in locale.territories.items() if (zones := zones_of(code))}
    places = [(name, zone) for zone, names in own.places.items() for name in names.split(", ")]
    return found | {name: tuple(zone for other, zone in places if other == name) for name, _ in places}
