"""Usual times, as typed and as moments."""

from datetime import UTC, datetime
from random import Random

import pytest

from core.errors import Refusal
from core.times.usual import LONGEST, MOST_SPANS, free_between, merged, parse_usual, spell_usual

DAY = 24 * 60


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("weekdays 19-23, sun 10-18", "Mon-Fri 19:00-23:00, Sun 10:00-18:00"),
        ("Mon-Fri 7-11pm", "Mon-Fri 19:00-23:00"),
        ("monday to wednesday 19:30 to 22:00", "Mon-Wed 19:30-22:00"),
        ("Tue, Thu 18–22; Sat 9am-1pm", "Tue Thu 18:00-22:00, Sat 09:00-13:00"),
        ("sat 10-13, 15-18", "Sat 10:00-13:00, Sat 15:00-18:00"),
        ("weekends 11-2pm", "Sat Sun 11:00-14:00"),
        ("fri 22-2", "Fri 22:00-02:00"),
        ("sun 9pm-1am", "Sun 21:00-01:00"),
        ("19-23", "Mon-Sun 19:00-23:00"),
        ("7pm-midnight on weekdays", "Mon-Fri 19:00-24:00"),
        ("weekdays after 6pm", "Mon-Fri 18:00-24:00"),
        ("weekday evenings, sunday all day", "Mon-Fri 18:00-23:00, Sun 00:00-24:00"),
        ("weekday evenings 20-22, sat afternoon", "Mon-Fri 20:00-22:00, Sat 12:00-18:00"),
        ("Saturdays and Sundays 1400-1800", "Sat Sun 14:00-18:00"),
        ("fri-mon 19h-22h", "Mon Fri-Sun 19:00-22:00"),
        ("sat evening and sun 14-16", "Sat 18:00-23:00, Sun 14:00-16:00"),
        ("weekdays 6pm+", "Mon-Fri 18:00-24:00"),
        ("wed 18-20, wed 19-22", "Wed 18:00-22:00"),
    ],
)
def test_it_is_read_as_people_type_it(typed, meant):
    assert spell_usual(parse_usual(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("weekdays 7-11", "morning or evening"),
        ("sat after 7", "morning or evening"),
        ("weekdays", "days and then their hours"),
        ("sat 19-23, sun", "days and then their hours"),
        ("not mondays 19-23", "could not read “not”"),
        ("mon 19-25", "not a time of day"),
        ("mon 19-23 " * 40, "too long"),
        ("daily 13-14, 15-16, 17-18", "14 spans"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_usual(typed)


def test_whatever_is_shown_reads_back():
    chance = Random(0)
    for _ in range(500):
        edges = sorted(
            chance.sample(range(0, 7 * DAY + 1, chance.choice([30, 60, 720])), 2 * chance.randint(1, 7))
        )
        usual = tuple(merged(zip(edges[::2], edges[1::2], strict=True)))
        assert len(usual) <= MOST_SPANS and len(shown := spell_usual(usual)) <= LONGEST
        assert parse_usual(shown) == usual, shown


def test_it_follows_the_clock_change():
    def utc(day, hour):
        return int(datetime(2026, 3, day, hour, tzinfo=UTC).timestamp())

    free = free_between(parse_usual("weekends 19-21"), "Europe/Berlin", utc(27, 0), utc(31, 0))
    assert free == [(utc(28, 18), utc(28, 20)), (utc(29, 17), utc(29, 19))]
