"""The time zones of each country, from the tables that tzdata ships."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache

from core.times.phrase import name_key
from core.times.tables import known_zones, load_zone, rows_of

_OTHER_NAMES = {
    "AE": "uae, emirates",
    "BA": "bosnia",
    "CD": "congo, drc, dr congo, democratic republic of the congo",
    "CF": "central african republic",
    "CG": "congo, republic of the congo",
    "CI": "ivory coast",
    "CV": "cabo verde",
    "CZ": "czechia, czech",
    "DE": "deutschland, german",
    "ES": "espana",
    "FR": "french",
    "GB": "united kingdom, great britain, britain, england, scotland, wales, northern ireland",
    "IE": "irish",
    "IT": "italia, italian",
    "KR": "korea, korean",
    "MK": "macedonia",
    "MM": "myanmar, burma",
    "NL": "holland, nederland, dutch",
    "PL": "polska",
    "BR": "brasil",
    "RS": "kosovo",
    "SZ": "eswatini, swaziland",
    "TL": "timor leste",
    "TR": "turkiye",
    "TT": "trinidad",
    "US": "usa, us, america, united states of america",
    "VA": "vatican",
    "VN": "viet nam",
    "WS": "samoa",
}
# zone.tab lists a country's zones by geography. These are the ones that most of its people would look for.
_BEST_KNOWN = (
    "New_York Chicago Denver Los_Angeles Phoenix Anchorage Honolulu Toronto Vancouver Edmonton Winnipeg "
    "Halifax Regina Sao_Paulo Manaus Rio_Branco Sydney Brisbane Adelaide Perth Darwin Moscow Samara "
    "Novosibirsk Kyiv Tashkent"
)
# Past every change that has been announced, so the zones' present rules apply and no clock is needed.
_SAMPLES = [datetime(2037, 1, 1, tzinfo=UTC) + timedelta(weeks=week) for week in range(52)]


@cache
def country_zones() -> dict[str, tuple[str, ...]]:
    """Countries go by `name_key`, with one zone for each time that the country keeps."""
    found: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for code, name, *_ in rows_of("iso3166.tab"):
        if not (zones := zones_of(code)):
            continue
        others = _OTHER_NAMES[code].split(", ") if code in _OTHER_NAMES else []
        for key in dict.fromkeys((*_spellings(name), *others)):
            found[key] += zones
    return dict(found)


def zones_of(country: str) -> tuple[str, ...]:
    """By its two-letter code: one zone for each time that it keeps."""
    return _distinct(_zones_by_code().get(country, []))


def country_of(zone: str) -> str | None:
    """The country's two-letter code."""
    return next((code for code, zones in _zones_by_code().items() if zone in zones), None)


def _spellings(name: str) -> list[str]:
    """Korea (South) is South Korea too, and St Lucia is Saint Lucia."""
    key = name_key(name)
    return [key, re.sub(r"(.+) \((.+)\)", r"\2 \1", key), re.sub("^st ", "saint ", key)]


def _distinct(zones: list[str]) -> tuple[str, ...]:
    if len(zones) == 1:
        return tuple(zones)
    rank = {city: index for index, city in enumerate(_BEST_KNOWN.split())}
    by_time: dict[tuple[timedelta | None, ...], str] = {}
    for zone in sorted(zones, key=lambda zone: rank.get(zone.rpartition("/")[2], len(rank))):
        info = load_zone(zone)
        by_time.setdefault(tuple(sample.astimezone(info).utcoffset() for sample in _SAMPLES), zone)
    return tuple(by_time.values())


@cache
def _zones_by_code() -> dict[str, list[str]]:
    """From zone.tab, as zone1970.tab would give Norway the zone of Berlin."""
    known, zones = known_zones(), defaultdict(list)
    for code, _, zone, *_ in rows_of("zone.tab"):
        if zone in known:
            zones[code].append(zone)
    return dict(zones)
