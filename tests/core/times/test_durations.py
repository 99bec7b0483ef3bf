import pytest

from core.errors import Refusal
from core.times import parse_duration, spell_duration


@pytest.mark.parametrize(
    ("text", "seconds", "spelled"),
    [
        ("7d", 604_800, "7 days"),
        ("1 Week", 604_800, "7 days"),
        ("50m", 3000, "50 minutes"),
        ("50 min", 3000, "50 minutes"),
        ("36h", 129_600, "1 day 12 hours"),
        ("1h30m", 5400, "1 hour 30 minutes"),
        ("1.5 hours", 5400, "1 hour 30 minutes"),
        ("1,5h", 5400, "1 hour 30 minutes"),
        ("an hour and 1 minute", 3660, "1 hour 1 minute"),
        ("90s", 90, "1 minute 30 seconds"),
        ("0h", 0, "0 minutes"),
    ],
)
def test_reads_and_spells(text, seconds, spelled):
    assert parse_duration(text) == seconds
    assert spell_duration(seconds) == spelled
    assert parse_duration(spelled) == seconds


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("7", "a unit"),
        ("1h30", "“30” a unit"),
        ("", "not a length"),
        ("-1h", "not a length"),
        ("1 month", "not a length"),
        ("1h 2h", "not a length"),
        ("1,000 minutes", "not a length"),
        ("53 weeks", "over a year"),
    ],
)
def test_a_bad_duration_is_refused_with_advice(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse_duration(text)
