from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Refusal
from core.times import ZoneNeeded, parse_times, parse_until
from tests.core.times.clocks import BERLIN, NEW_YORK, WEDNESDAY_NOON, at, offered

NOW = at(WEDNESDAY_NOON, NEW_YORK)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sat 7pm, 8pm or 9pm", "18 19:00, 18 20:00, 18 21:00"),
        ("sat or sun 7pm or 8pm", "18 19:00, 18 20:00, 19 19:00, 19 20:00"),
        ("7pm or 8pm sat or 3pm sun", "18 19:00, 18 20:00, 19 15:00"),
        ("fri 7pm, sat or sun 2-6pm", "17 19:00, 18 14:00-18 18:00, 19 14:00-19 18:00"),
        ("sat 11 or 1pm", "18 11:00, 18 13:00"),
        ("tonight 11pm or 1am", "15 23:00, 16 01:00"),
        ("sat 7pm utc or sun 3pm", "18 15:00, 19 11:00"),
        ("sat 7pm, sun 3pm, pst", "18 22:00, 19 18:00"),
        ("sun 3pm\nsat 7pm or 19:00", "18 19:00, 19 15:00"),
        ("sat 3pm est / 9pm cet", "18 15:00"),
        ("now or 8pm", "15 12:05, 15 20:00"),
    ],
)
def test_several_times_share_what_is_said_once(text, expected):
    assert offered(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("18th or 19th aug 7pm", "18/08, 19/08"), ("aug 30th or 2nd 7pm", "30/08, 02/09")],
)
def test_a_month_is_shared(text, expected):
    assert offered(text, shown="%d/%m") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sat 18 jul 7pm", "18 19:00"),
        ("sat, 18 july, 7pm", "18 19:00"),
        ("7pm july 18, 2026", "18 19:00"),
        ("jul 18 - 7pm", "18 19:00"),
        ("in 1 hour and 30 minutes", "15 13:30"),
        ("in 1 hour, 30 minutes", "15 13:30"),
        ("in 1,5h", "15 13:30"),
        ("8pm -5", "15 21:00"),
        ("19:00 -0500", "15 20:00"),
        ("2026-07-18T19:00-05:00", "18 20:00"),
    ],
)
def test_commas_and_dashes_within_one_time_do_not_part_it(text, expected):
    assert offered(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sat between 2 and 6pm", "18 14:00-18 18:00"),
        ("2-6pm sat", "18 14:00-18 18:00"),
        ("sat 8-22", "18 08:00-18 22:00"),
        ("sat 10:00-23:00", "18 10:00-18 23:00"),
        ("sat 20:00-24:00", "18 20:00-19 00:00"),
        ("sat night 10-2", "18 22:00-19 02:00"),
        ("sat 2pm to sun 2pm", "18 14:00-19 14:00"),
        ("sat 2-6pm -5", "18 15:00-18 19:00"),
        ("sat 2pm utc-6pm utc", "18 10:00-18 14:00"),
        ("in 2-3 hours", "15 14:00-15 15:00"),
    ],
)
def test_each_end_of_a_span_says_how_to_read_the_other(text, expected):
    assert offered(text) == expected


def test_a_span_that_has_begun_starts_now():
    assert offered("wed 10am-2pm") == offered("now-2pm") == "15 12:00-15 14:00"
    assert offered("tue 22:00-01:00", now="2026-07-15 00:30") == "15 00:30-15 01:00"
    assert offered("wed 9-11am") == "22 09:00-22 11:00"


def test_a_span_follows_the_clocks():
    [(start, end)] = parse_times("sat 22:00-04:00", BERLIN, at("2026-10-23 12:00", BERLIN))
    assert end - start == 7 * 3600


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("4pm -6", "Write 4pm UTC-6, or 4pm to 18:00"),
        ("8pm-5", "Write 8pm UTC-5, or 8pm to 05:00"),
        ("2026-07-18 19:00-05:00", "UTC-05:00"),
        ("25/7 2026", "like 20:26"),
        ("sat 7-9", "7am or 7pm"),
        ("sat 14:00-6", "6am or 6pm"),
        ("sat 7pm or sun 3", "3am or 3pm"),
        ("sat 11pm or 1am", "19 jul 01:00 for the night after"),
        ("sat 7pm or 8pm or 9pm sun", "which day goes with which time"),
        ("sat 7pm or sun", "no time of day"),
        ("sat morning or sun 7pm", "not in the morning"),
        ("18-19 july 7pm", "days or of hours"),
        ("sat 7pm est or 8pm or 9pm cet", "several time zones"),
        ("today 11am or 3pm", "passed"),
        ("sat 7pm or not sun 3pm", "could not read “not”"),
        ("sat in 10h30", "could not read"),
        ("sat 2pm - sun 6pm", "24 hours"),
        ("mon-sun 7pm or 8pm", "10 times"),
        ("7pm, " * 11, "10 times"),
        pytest.param("7pm or " * 100_000, "too long", id="long"),
    ],
)
def test_a_doubtful_offer_is_refused_with_advice(text, advice):
    with pytest.raises(Refusal, match=advice):
        offered(text)


def test_ten_times_are_allowed():
    assert (
        len(parse_times(" or ".join(f"{day} august 14:00-18:00" for day in range(1, 11)), BERLIN, NOW)) == 10
    )


def test_a_zone_is_needed_unless_one_is_named():
    with pytest.raises(ZoneNeeded):
        parse_times("sat 2-6pm or sun 3pm", None, NOW)
    assert len(parse_times("sat 2-6pm or sun 3pm CET", None, NOW)) == 2


WORDS = (
    "sat next in or , - to now tonight 0 7 12 19 24:00 7pm 10:30 -4 -05:00 1900 jan 31st 99th 1/13 "
    "0001-01-01 9999-12-31 2h days utc gmt ist between and midnight <t:99999999999999> <t:1784394000> ٣"
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join))
def test_any_text_is_refused_or_within_the_limits(text):
    with suppress(Refusal):
        spans = parse_times(text, NEW_YORK, NOW)
        assert spans == sorted(set(spans))
        assert 1 <= len(spans) <= 10
        assert all(NOW <= start <= end <= start + 86400 and end > NOW for start, end in spans)
    with suppress(Refusal):
        assert NOW <= parse_until(text, NEW_YORK, NOW, end_of_day=True) <= NOW + 366 * 86400
