from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Refusal
from core.times import ZoneNeeded, spell, spell_short
from tests.core.times.clocks import BERLIN, parse_when


def utc(text):
    return int(datetime.fromisoformat(text + "Z").timestamp())


NOW = utc("2026-01-03 14:00")  # Saturday, 3pm in Berlin


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sat 7pm", "2026-01-03 18:00"),
        ("sat 3pm", "2026-01-10 14:00"),
        ("next sat 7pm", "2026-01-10 18:00"),
        ("next tue 6:15 pm", "2026-01-06 17:15"),
        ("tomorrow 19:30", "2026-01-04 18:30"),
        ("tomorrow morning at 9", "2026-01-04 08:00"),
        ("day after tomorrow 07:30", "2026-01-05 06:30"),
        ("tonight 8", "2026-01-03 19:00"),
        ("tonight 10:30", "2026-01-03 21:30"),
        ("tonight 1am", "2026-01-04 00:00"),
        ("this evening at 6", "2026-01-03 17:00"),
        ("midnight", "2026-01-03 23:00"),
        ("Friday at 20h", "2026-01-09 19:00"),
        ("Thurs. @ 730 P.M.", "2026-01-08 18:30"),
        ("fri at 19", "2026-01-09 18:00"),
        ("19.30", "2026-01-03 18:30"),
        ("10:30", "2026-01-04 09:30"),
        ("noon sunday", "2026-01-04 11:00"),
        ("mon 12am", "2026-01-04 23:00"),
        ("mon 12pm", "2026-01-05 11:00"),
        ("in 2 hours", "2026-01-03 16:00"),
        ("in half an hour", "2026-01-03 14:30"),
        ("in 1 day 2 hours", "2026-01-04 16:00"),
        ("in 1d 12h", "2026-01-05 02:00"),
        ("in 2 days at 20h", "2026-01-05 19:00"),
        ("12 jan 18:00", "2026-01-12 17:00"),
        ("7 pm Jan 12th, 2026", "2026-01-12 18:00"),
        ("at 19 jan 12", "2026-01-12 18:00"),
        ("12 jan 7 pm", "2026-01-12 18:00"),
        ("Monday 12 January, 18:00", "2026-01-12 17:00"),
        ("25/1 18:00", "2026-01-25 17:00"),
        ("1/25 18:00", "2026-01-25 17:00"),
        ("1 july 18:00", "2026-07-01 16:00"),
        ("2027-01-02 18:00", "2027-01-02 17:00"),
        ("2026-01-12T18:00-05:00", "2026-01-12 23:00"),
        ("sat 7pm UTC", "2026-01-03 19:00"),
        ("7pm (EST) sunday", "2026-01-05 00:00"),
        ("sun 7pm new york time", "2026-01-05 00:00"),
        ("sun 7pm UTC+5:30", "2026-01-04 13:30"),
        ("1 july 18:00 CET", "2026-07-01 16:00"),
        ("<t:1767484800:F>", "2026-01-04 00:00"),
    ],
)
def test_a_typed_time_is_read_in_the_writers_zone(text, expected):
    assert parse_when(text, BERLIN, NOW) == utc(expected)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "no time of day"),
        ("saturday", "no time of day"),
        ("in 3 days", "no time of day"),
        ("today 2pm", "passed"),
        ("this morning 9", "passed"),
        ("31 dec 18:00", "passed"),
        ("0001-01-01 00:00", "passed"),
        ("<t:1767225600:F>", "passed"),
        ("2027-01-12 18:00", "over a year"),
        ("29 feb 18:00", "over a year"),
        ("<t:99999999999999999999>", "over a year"),
        ("01/02 18:00", "2 January or 1 February"),
        ("sat 7", "7am or 7pm"),
        ("sat 11", "11am or 11pm"),
        ("sat 7:30", "7:30am or 7:30pm"),
        ("sat 17", "a date or an hour"),
        ("12 jan 18", "Either number"),
        ("sat midnight", "two days"),
        ("friday night 1am", "two days"),
        ("tonight 9am", "not in the night"),
        ("tue 12 jan 18:00", "Monday 12 January, not a Tuesday"),
        ("tomorrow 12 jan 18:00", "twice"),
        ("30 feb 18:00", "no such date"),
        ("25:00", "not a time of day"),
        ("13am", "not a time of day"),
        ("sat 7pm IST", "Asia/Kolkata"),
        ("tomorrow 7pm auckland", "Sunday 4 January in Pacific/Auckland"),
        ("sat or sun 7pm", "could not read"),
        ("not sat 7pm", "could not read"),
        ("last sat 7pm", "could not read"),
        ("sat 7pm next week", "could not read"),
        ("10:00 -11:00", "could not read"),
        ("12.01 18:00", "could not read"),
        ("7pm christmas", "could not read"),
        ("7pm UTC+2 EST", "could not read"),
        ("banana", "could not read"),
        pytest.param("1 " * 500_000, "too long", id="long"),
    ],
)
def test_a_bad_time_is_refused_with_advice(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse_when(text, BERLIN, NOW)


def test_asks_for_a_zone_only_when_it_would_help():
    with pytest.raises(ZoneNeeded):
        parse_when("sat 7pm", None, NOW)
    with pytest.raises(Refusal, match="could not read"):
        parse_when("banana", None, NOW)
    for text in ("in 5h", "sat 8pm CET", "<t:1767466800>"):
        assert parse_when(text, None, NOW) == utc("2026-01-03 19:00")


def test_today_is_the_writers():
    assert parse_when("today 7pm", "Pacific/Auckland", NOW) == utc("2026-01-04 06:00")


def test_a_date_runs_into_next_year():
    assert parse_when("12 jan 18:00", BERLIN, utc("2026-12-20 12:00")) == utc("2027-01-12 17:00")


def test_clocks_going_forward():
    saturday = utc("2026-03-28 18:00")
    assert parse_when("tomorrow 7pm", BERLIN, saturday) == utc("2026-03-29 17:00")
    assert parse_when("in 24 hours", BERLIN, saturday) == utc("2026-03-29 18:00")
    with pytest.raises(Refusal, match="Sunday 29 March, skipping 02:30"):
        parse_when("sun 2:30am", BERLIN, saturday)
    assert parse_when("sun 2:30am", BERLIN, utc("2026-03-29 12:00")) == utc("2026-04-05 00:30")


def test_clocks_going_back():
    saturday = utc("2026-10-24 17:00")
    assert parse_when("tomorrow 7pm", BERLIN, saturday) == utc("2026-10-25 18:00")
    assert parse_when("sun 02:30", BERLIN, saturday) == utc("2026-10-25 00:30")
    assert parse_when("sun 02:30", BERLIN, utc("2026-10-25 00:45")) == utc("2026-10-25 01:30")


def test_a_moment_is_spelled_in_the_given_zone():
    assert spell(utc("2026-01-03 18:00"), BERLIN) == "Saturday 3 January, 19:00"
    assert spell(utc("2026-01-03 19:00"), "UTC+05:30") == "Sunday 4 January, 00:30"


def test_a_moment_is_spelled_shortly_in_the_given_zone():
    assert spell_short(utc("2026-01-03 18:00"), BERLIN) == "Sat 3 Jan 19:00"
    assert spell_short(utc("2026-09-30 19:00"), "UTC+05:30") == "Thu 1 Oct 00:30"


WORDS = "sat next in at tonight night 0 7 12 19 pm 7pm 19:30 jan 1/13 0000-00-00 9999-12-31 days h utc+14 ٣ ²"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join))
def test_any_text_is_refused_or_within_the_year(text):
    with suppress(Refusal):
        assert NOW < parse_when(text, BERLIN, NOW) <= NOW + 366 * 86400
