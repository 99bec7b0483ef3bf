from datetime import datetime

import pytest

from core.errors import Refusal
from core.times import Slot, days_later
from tests.core.times.clocks import BERLIN, at


@pytest.mark.parametrize("text", ["mon 19:00", "Mondays at 7pm", "every monday evening at 7", "Monday 19:00"])
def test_reads_and_spells(text):
    assert Slot.parse(text) == Slot(0, 1140)
    assert str(Slot.parse(text)) == "Monday 19:00"


def test_every_hour_reads_back():
    slots = [Slot(weekday, hour * 60 + 5) for weekday in range(7) for hour in range(24)]
    assert [Slot.parse(str(slot)) for slot in slots] == slots


@pytest.mark.parametrize("text", ["", "mon", "19:00", "mon 7", "mon 7pm UTC", "mon midnight"])
def test_a_bad_slot_is_refused(text):
    with pytest.raises(Refusal):
        Slot.parse(text)


@pytest.mark.parametrize(
    ("slot", "moment", "expected"),
    [
        ("mon 19:00", "2026-01-05 17:59:59", "2026-01-05 18:00"),
        ("mon 19:00", "2026-01-05 18:00", "2026-01-12 18:00"),
        ("mon 00:30", "2026-01-04 23:00", "2026-01-04 23:30"),
        # Berlin goes from 02:00 to 03:00 on 29 March, and from 03:00 to 02:00 on 25 October.
        ("mon 19:00", "2026-03-23 18:00", "2026-03-30 17:00"),
        ("mon 19:00", "2026-10-19 17:00", "2026-10-26 18:00"),
        ("sun 02:30", "2026-03-28 12:00", "2026-03-29 01:30"),
        ("sun 02:30", "2026-03-29 01:30", "2026-04-05 00:30"),
        ("sun 02:30", "2026-10-24 12:00", "2026-10-25 00:30"),
        ("sun 02:30", "2026-10-25 00:30", "2026-11-01 01:30"),
        ("sun 02:30", "2026-10-25 01:10", "2026-11-01 01:30"),
    ],
)
def test_the_next_slot_after_a_moment_is_in_local_time(slot, moment, expected):
    start, end = (int(datetime.fromisoformat(text + "Z").timestamp()) for text in (moment, expected))
    assert Slot.parse(slot).after(start, "Europe/Berlin") == end


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Sunday 23:59", "Sunday 23:59"),
        ("sundays at 11:59pm", "Sunday 23:59"),
        ("every Monday 1900", "Monday 19:00"),
        ("Sunday 24:00", "Monday 00:00"),
        ("Sunday 11:59am", "Sunday 11:59am"),
    ],
)
def test_a_deadline_is_read_as_people_write_it(text, shown):
    assert str(Slot.parse(text)) == shown


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Sunday midnight", "Sunday 23:59 .* or Sunday 00:00"), ("Sunday 11:59", "11:59am or 11:59pm")],
)
def test_a_deadline_that_could_be_hours_off_is_asked_about(text, advice):
    with pytest.raises(Refusal, match=advice):
        Slot.parse(text)


@pytest.mark.parametrize(
    ("start", "days", "hours"), [("2026-03-23", 7, 167), ("2026-10-19", 7, 169), ("2026-03-30", -7, -167)]
)
def test_days_later_keeps_the_wall_clock(start, days, hours):
    moment = at(f"{start} 19:00", BERLIN)
    assert days_later(moment, days, BERLIN) - moment == hours * 3600
