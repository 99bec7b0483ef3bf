import pytest

from core.errors import Refusal
from core.times import ZoneNeeded
from tests.core.times.clocks import BERLIN, NEW_YORK, WEDNESDAY_NOON, at, offered, parse_when


@pytest.mark.parametrize(
    ("zone", "word"),
    [
        ("Asia/Karachi", "pst"),
        ("Asia/Shanghai", "cst"),
        ("America/Regina", "central"),
        ("America/Phoenix", "mountain time"),
        ("America/Jamaica", "eastern standard time"),
        ("America/Vancouver", "pst"),
        ("Australia/Brisbane", "eastern"),
        ("Australia/Melbourne", "aest"),
        ("Europe/Dublin", "ist"),
        ("Asia/Riyadh", "ast"),
        ("Atlantic/Canary", "spain time"),
        ("America/Boise", "us time"),
    ],
)
def test_a_word_for_the_writers_own_zone_means_that_zone(zone, word):
    assert offered(f"sat 8pm {word}", zone) == "18 20:00"


@pytest.mark.parametrize(
    ("zone", "word", "expected"),
    [
        ("Asia/Singapore", "pst", "19 11:00"),
        ("Asia/Manila", "pacific", "19 11:00"),
        ("Asia/Shanghai", "central", "19 09:00"),
        ("America/Panama", "edt", "18 19:00"),
        ("America/Panama", "eastern daylight time", "18 19:00"),
        ("Africa/Algiers", "cest", "18 19:00"),
        (BERLIN, "gmt", "18 22:00"),
    ],
)
def test_any_other_word_keeps_its_usual_meaning(zone, word, expected):
    assert offered(f"sat 8pm {word}", zone) == expected


@pytest.mark.parametrize(
    ("zone", "word", "readings"),
    [
        ("Europe/London", "gmt", "20:00 in Europe/London or 20:00 UTC. Write “my time” or “UTC”"),
        ("Europe/Dublin", "Greenwich Mean Time", "Europe/Dublin or 20:00 UTC"),
        ("Australia/Sydney", "est", "Australia/Sydney or 20:00 in America/New_York"),
        ("UTC+08:00", "pst", "America/Los_Angeles"),
        (BERLIN, "mst", "“Denver” or “Phoenix”"),
    ],
)
def test_a_word_that_could_be_two_zones_is_asked_about(zone, word, readings):
    with pytest.raises(Refusal, match=readings):
        offered(f"sat 8pm {word}", zone)


def test_zones_that_agree_on_the_day_need_no_question():
    assert offered("12 jan 8pm gmt", "Europe/London") == "12 20:00"
    assert offered("12 jan 8pm mst") == "12 22:00"


@pytest.mark.parametrize(
    ("word", "utc"),
    [("est", "06:30"), ("eastern standard time", "06:30"), ("edt", "05:30"), ("eastern daylight", "05:30")],
)
def test_the_zone_word_picks_between_the_two_half_past_ones(word, utc):
    now = at("2026-10-30 12:00", NEW_YORK)
    assert parse_when(f"sun 1:30am {word}", NEW_YORK, now) == at(f"2026-11-01 {utc}", "UTC")


def test_my_time_needs_a_zone():
    with pytest.raises(ZoneNeeded):
        parse_when("8pm my time", None, at(WEDNESDAY_NOON, "UTC"))


@pytest.mark.parametrize(
    ("text", "zone"),
    [("10:30 est", NEW_YORK), ("sat 11:15", "Europe/London"), ("10:30 est", BERLIN), ("12:30", NEW_YORK)],
)
def test_late_morning_is_asked_about_where_people_count_to_twelve(text, zone):
    with pytest.raises(Refusal, match=r"Write 1.:..am or 1.:..pm"):
        offered(text, zone, "2026-07-15 20:00")


@pytest.mark.parametrize("text", ["sat 1030", "sat 10h30", "2026-07-18 10:30", "sat 10:30 utc-4"])
def test_late_morning_is_read_when_written_on_the_full_clock(text):
    assert offered(text) == "18 10:30"


@pytest.mark.parametrize(
    ("text", "now", "advice"),
    [
        ("next thursday 8pm", WEDNESDAY_NOON, "Write 16 jul or 23 jul"),
        ("next sunday 8pm", "2026-07-18 12:00", "Write 19 jul or 26 jul"),
        ("next tuesday 8pm", "2026-07-19 12:00", "Write 21 jul or 28 jul"),
        ("next wed or thu 8pm", WEDNESDAY_NOON, "Write 16 jul or 23 jul"),
    ],
)
def test_next_is_asked_about_within_the_week(text, now, advice):
    with pytest.raises(Refusal, match=advice):
        offered(text, now=now)
