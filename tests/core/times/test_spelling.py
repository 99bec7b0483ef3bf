from core.times import spell_short
from tests.core.times.clocks import BERLIN, at


def test_a_moment_is_spelled_shortly_in_the_given_zone():
    assert spell_short(at("2026-01-03 18:00", "UTC"), BERLIN) == "Sat 3 Jan 19:00"
    assert spell_short(at("2026-09-30 19:00", "UTC"), "UTC+05:30") == "Thu 1 Oct 00:30"
