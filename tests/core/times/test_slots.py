from datetime import datetime

import pytest

from core.errors import Refusal
from core.times import Slot


@pytest.mark.parametrize("text", ["mon 19:00", "Mondays at 7pm", "every monday evening at 7", "Monday 19:00"])
def test_reads_and_spells(text):
    assert Slot.parse(text) == Slot(0, 1140)
    assert str(Slot.parse(text)) == "Monday 19:00"


def test_every_hour_reads_back():
    slots = [Slot(weekday, hour * 60 + 5) for weekday in range(7) for hour in range(24)]
    assert [Slot.parse(str(slot)) for slot in slots] == slots


@pytest.mark.parametrize("text", ["", "mon", "19:00", "mon 7", "mon tue 7pm", "mon 7pm UTC", "mon midnight"])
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
