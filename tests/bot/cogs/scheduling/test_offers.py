"""Offering a time to play."""

from datetime import UTC, datetime

from core.league.settings import HOUR
from tests.support.reading import text

SATURDAY_7PM_IN_BERLIN = int(datetime(2026, 1, 3, 18, tzinfo=UTC).timestamp())


async def test_the_zone_is_asked_for_once_and_the_reading_shown_back(club):
    await club.start()
    form = await club.do("Ann", "schedule", when="sat 7pm")
    answer = text(await club["Ann"].submit_modal(form, {"when": "sat 7pm", "timezone": "berlin"}))
    assert "Saturday 3 January, 19:00" in answer and f"<t:{SATURDAY_7PM_IN_BERLIN}:F>" in answer
    assert "Friday 2 January, 19:30" in text(await club.do("Ann", "schedule", when="tomorrow 19:30"))
    answer = text(await club.do("Cat", "schedule", when=f"<t:{SATURDAY_7PM_IN_BERLIN + HOUR}:F>"))
    assert "agreed" not in answer and (await club.league()).games[1].agreed is None
    assert "after the game's deadline" in text(await club.do("Ann", "schedule", when="1 feb 19:00"))
