from datetime import timedelta
from zoneinfo import available_timezones

import pytest

from core.errors import Refusal
from core.times import parse_zone, suggest_zones, zone_info


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/BERLIN", "Europe/Berlin"),
        (" new york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("port au prince", "America/Port-au-Prince"),
        ("istanbul", "Europe/Istanbul"),
        ("CET", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("PT", "America/Los_Angeles"),
        ("BST", "Europe/London"),
        ("gmt", "UTC"),
        ("UTC-0", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("GMT −5", "UTC-05:00"),
        ("+05:30", "UTC+05:30"),
        ("-0330", "UTC-03:30"),
    ],
)
def test_a_typed_zone_is_read(text, zone):
    assert parse_zone(text) == zone
    assert parse_zone(zone) == zone


def test_every_full_name_is_itself():
    names = [name for name in available_timezones() if "/" in name]
    assert [parse_zone(name.lower()) for name in names] == names


@pytest.mark.parametrize(("zone", "minutes"), [("UTC+05:30", 330), ("UTC-03:30", -210), ("UTC", 0)])
def test_a_fixed_zone_has_its_offset(zone, minutes):
    assert zone_info(zone).utcoffset(None) == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("cst", "America/Chicago.*Asia/Shanghai"),
        ("berlinn", "Did you mean Europe/Berlin"),
        ("UTC+15", "UTC-12 to UTC"),
        ("UTC+5.5", "not a time zone"),
        ("localtime", "not a time zone"),
        ("", "a large city"),
    ],
)
def test_a_bad_zone_is_refused_with_advice(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse_zone(text)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("berl", "Europe/Berlin"), ("ist", "Asia/Kolkata"), ("utc+2", "UTC+02:00"), ("tokio", "Asia/Tokyo")],
)
def test_suggests_the_likeliest_first(typed, first):
    assert suggest_zones(typed)[0] == first


@pytest.mark.parametrize("typed", ["", "a", "europe/"])
def test_suggestions_fill_a_menu_and_can_be_chosen(typed):
    zones = suggest_zones(typed)
    assert len(set(zones)) == 25
    assert [parse_zone(zone) for zone in zones] == zones


def test_suggesting_never_refuses():
    assert suggest_zones("9" * 6000) == []


@pytest.mark.parametrize(
    ("country", "zone"),
    [
        ("Germany", "Europe/Berlin"),
        ("norway", "Europe/Oslo"),
        ("England", "Europe/London"),
        ("Scotland", "Europe/London"),
        ("Wales", "Europe/London"),
        ("UK", "Europe/London"),
        ("Holland", "Europe/Amsterdam"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("South Korea", "Asia/Seoul"),
        ("Côte d'Ivoire", "Africa/Abidjan"),
        ("Argentina", "America/Argentina/Buenos_Aires"),
    ],
)
def test_a_country_that_keeps_one_time_is_one_zone(country, zone):
    assert parse_zone(country) == zone
    assert suggest_zones(country)[0] == zone


@pytest.mark.parametrize(
    ("country", "zones"),
    [
        ("Spain", ["Europe/Madrid", "Atlantic/Canary"]),
        ("USA", ["America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"]),
        ("Georgia", ["Asia/Tbilisi", "America/New_York"]),
    ],
)
def test_a_country_with_several_zones_offers_them(country, zones):
    with pytest.raises(Refusal, match=".*".join(zones)):
        parse_zone(country)
    assert suggest_zones(country)[: len(zones)] == zones


@pytest.mark.parametrize("saved", ["Portugal", "Japan", "NZ", "GB", "EST5EDT"])
def test_a_zone_saved_under_an_old_name_is_itself(saved):
    assert parse_zone(saved) == saved
