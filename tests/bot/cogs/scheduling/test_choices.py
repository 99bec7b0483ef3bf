"""Offers of several times, and their cards. Ann plays Cat."""

from datetime import UTC, datetime

import pytest

from bot.demo.simulation import labels
from core.league.settings import DAY
from tests.support.reading import text


def january(day, hour):
    return int(datetime(2026, 1, day, hour, tzinfo=UTC).timestamp())


def card(club):
    return club.card_for(club["Cat"], "Offer another time")


def menu(message):
    return message.components[0].children[0].options


@pytest.fixture
async def club(club):
    await club.start()
    return club


async def test_the_opponent_sees_the_times_on_their_own_clock_and_taps_one(club):
    await club.do("Cat", "schedule", when="fri 7pm", timezone="New York")
    answer = await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    assert "13:00" in text(answer) and "09:00" in text(answer)
    saturday, sunday, _ = labels(card(club))
    assert "Sat 3 Jan 13:00" in saturday and "Sun 4 Jan 09:00" in sunday
    assert f"<t:{january(4, 14)}:F>" in text(await club.press("Cat", sunday, card(club)))
    assert "19:00 for Cat" in text(await club.do("Ann", "match"))


@pytest.mark.slow
async def test_a_span_is_a_menu_that_outlives_a_restart(sim, club):
    await club.do("Ann", "schedule", when="sat 12:00-18:00", timezone="Berlin")
    assert [int(it.value) for it in menu(card(club))] == [january(3, hour) for hour in range(11, 17)]
    await sim.restart()
    await club["Cat"].select(card(club), [str(january(3, 15))])
    assert f"Agreed time: <t:{january(3, 15)}:F>" in text(await club.do("Ann", "match"))


async def test_a_new_offer_says_that_it_replaces_the_old(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    assert "replaces" not in text(card(club))
    assert "replaces" in text(await club.do("Ann", "schedule", when="mon 8pm"))
    [live] = [it for it in club.said("offers to play") if labels(it)]
    assert "replaces" in text(live)


async def test_an_offset_is_not_shown_with_its_sign_turned(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="UTC+2")
    assert "19:00" in labels(card(club))[0] and "-2" not in labels(card(club))[0]


async def test_naming_the_opponents_time_after_a_counter_offer_says_that_it_is_agreed(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    await club.do("Cat", "schedule", when="mon 7pm", timezone="Berlin")
    answer = text(await club.do("Cat", "schedule", when="sun 3pm"))
    assert "it is agreed" in answer and "deadline" not in answer


async def test_match_does_not_offer_a_time_that_has_passed(club):
    await club.do("Ann", "schedule", when="fri 7pm or sun 3pm", timezone="Berlin")
    await club.wait(2 * DAY)
    shown = labels((await club.do("Cat", "match")).response.message)
    assert [it[:3] for it in shown if "Jan" in it] == ["Sun"]
