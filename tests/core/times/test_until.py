import pytest

from core.errors import Refusal
from core.times import parse_until
from tests.core.times.clocks import BERLIN, WEDNESDAY_NOON, at

NOW = at(WEDNESDAY_NOON, BERLIN)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("12 jan", "2027-01-12"),
        ("12 jan 2027", "2027-01-12"),
        ("2026-08-12", "2026-08-12"),
        ("until Monday", "2026-07-20"),
        ("till tomorrow", "2026-07-16"),
        ("the 18th", "2026-07-18"),
        ("the 3rd", "2026-08-03"),
    ],
)
def test_a_day_alone_is_its_first_or_last_minute(text, day):
    assert parse_until(text, BERLIN, NOW, end_of_day=False) == at(f"{day} 00:00", BERLIN)
    assert parse_until(text, BERLIN, NOW, end_of_day=True) == at(f"{day} 23:59", BERLIN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("now", WEDNESDAY_NOON),
        ("2 weeks", "2026-07-29 12:00"),
        ("in 10 days", "2026-07-25 12:00"),
        ("3d", "2026-07-18 12:00"),
        ("36h", "2026-07-17 00:00"),
        ("16 weeks", "2026-11-04 12:00"),
        ("until fri 7pm", "2026-07-17 19:00"),
        ("20h tomorrow", "2026-07-16 20:00"),
    ],
)
@pytest.mark.parametrize("end_of_day", [False, True])
def test_a_length_or_a_time_is_exact(text, expected, end_of_day):
    assert parse_until(text, BERLIN, NOW, end_of_day=end_of_day) == at(expected, BERLIN)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "a day, a time or a length"),
        ("20h", "“in 20h” or “at 20h”"),
        ("wednesday", "15 jul or 22 jul"),
        ("monday evening", "no time of day"),
        ("14 jul", "passed"),
        ("12 jan 2028", "over a year"),
    ],
)
def test_a_doubtful_end_is_refused_with_advice(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse_until(text, BERLIN, NOW, end_of_day=True)


def test_a_day_without_a_midnight_starts_when_its_clocks_do():
    # Santiago goes from 00:00 to 01:00 on 6 September.
    assert parse_until("6 sep", "America/Santiago", NOW, end_of_day=False) == at("2026-09-06 04:00", "UTC")
