"""Offers of one time or several, and their cards. Ann plays Cat."""

from datetime import UTC, datetime

import pytest

from core.league.settings import DAY, HOUR
from tests.support.reading import doing, offered, text

SATURDAY_7PM_IN_BERLIN = int(datetime(2026, 1, 3, 18, tzinfo=UTC).timestamp())


def january(day, hour):
    return int(datetime(2026, 1, day, hour, tzinfo=UTC).timestamp())


def card(club):
    return club.card_for(club["Cat"], "accept")


def times(shown):
    return [int(it.arguments["time"]) for it in doing(shown, "accept")]


@pytest.fixture
async def club(club):
    await club.start()
    return club


async def test_the_zone_is_asked_for_once_and_the_reading_shown_back(club):
    form = await club.do("Ann", "schedule", when="sat 7pm")
    answer = text(await club["Ann"].submit_modal(form, {"when": "sat 7pm", "timezone": "berlin"}))
    assert "Saturday 3 January, 19:00" in answer and f"<t:{SATURDAY_7PM_IN_BERLIN}:F>" in answer
    assert "Friday 2 January, 19:30" in text(await club.do("Ann", "schedule", when="tomorrow 19:30"))
    answer = text(await club.do("Cat", "schedule", when=f"<t:{SATURDAY_7PM_IN_BERLIN + HOUR}:F>"))
    assert "agreed" not in answer and (await club.league()).games[1].agreed is None
    assert "after the game's deadline" in text(await club.do("Ann", "schedule", when="1 feb 19:00"))


async def test_the_opponent_sees_the_times_on_their_own_clock_and_taps_one(club):
    await club.do("Cat", "schedule", when="fri 7pm", timezone="New York")
    answer = await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    assert "13:00" in text(answer) and "09:00" in text(answer)
    saturday, sunday = doing(card(club), "accept")
    assert "ask_time" in offered(card(club))
    assert "Sat 3 Jan 13:00" in saturday.label and "Sun 4 Jan 09:00" in sunday.label
    assert f"<t:{january(4, 14)}:F>" in text(await sunday.use(club["Cat"]))
    assert "19:00 for Cat" in text(await club.do("Ann", "match"))


@pytest.mark.slow
async def test_a_span_is_a_menu_that_outlives_a_restart(sim, club):
    await club.do("Ann", "schedule", when="sat 12:00-18:00", timezone="Berlin")
    assert times(card(club)) == [january(3, hour) for hour in range(11, 17)]
    await sim.restart()
    await club["Cat"].select(card(club), [str(january(3, 15))])
    match = await club.do("Ann", "match")
    assert f"<t:{january(3, 15)}:F>" in text(match) and "arrive" in offered(match)


async def test_a_new_offer_says_that_it_replaces_the_old(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    assert "replaces" not in text(card(club))
    assert "replaces" in text(await club.do("Ann", "schedule", when="mon 8pm"))
    [live] = club.offering("accept")
    assert "replaces" in text(live)


async def test_an_offset_is_not_shown_with_its_sign_turned(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="UTC+2")
    label = doing(card(club), "accept")[0].label
    assert "19:00" in label and "-2" not in label


async def test_naming_the_opponents_time_after_a_counter_offer_says_that_it_is_agreed(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    await club.do("Cat", "schedule", when="mon 7pm", timezone="Berlin")
    answer = text(await club.do("Cat", "schedule", when="sun 3pm"))
    assert "agreed" in answer and "deadline" not in answer
    assert (await club.league()).games[1].agreed.time == january(4, 14)


async def test_match_does_not_offer_a_time_that_has_passed(club):
    await club.do("Ann", "schedule", when="fri 7pm or sun 3pm", timezone="Berlin")
    await club.wait(2 * DAY)
    assert times(await club.do("Cat", "match")) == [january(4, 14)]
