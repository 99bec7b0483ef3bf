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
    assert f"<t:{january(3, 15)}:F>" in text(match) and "arrive" not in offered(match)
    await club.wait(2 * DAY + 14 * HOUR)
    assert "arrive" in offered(await club.do("Ann", "match"))


async def test_a_new_offer_says_that_it_replaces_the_old(club):
    await club.do("Ann", "schedule", when="sat 7pm or sun 3pm", timezone="Berlin")
    assert "replaces" not in text(card(club))
    assert "replaces" in text(await club.do("Ann", "schedule", when="mon 8pm"))
    [live] = club.offering("accept")
    assert "replaces" in text(live)


async def test_an_offset_is_not_shown_with_its_sign_turned(club):
    await club.do("Cat", "schedule", when="fri 7pm", timezone="UTC+2")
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


async def test_without_a_zone_the_labels_name_no_day_and_point_at_the_message(club):
    await club.do("Ann", "schedule", when="sat 7pm or tue 18:00-21:00", timezone="New York")
    for shown in (card(club), await club.do("Cat", "match")):
        assert f"**Time 1:** <t:{january(4, 0)}:F>\n**Time 2:** <t:{january(6, 23)}:F>" in text(shown)
        assert {it.label: int(it.arguments["time"]) for it in doing(shown, "accept")} == {
            "Time 1": january(4, 0),
            "Time 2": january(6, 23),
            "1 hour after time 2": january(7, 0),
            "2 hours after time 2": january(7, 1),
        }


async def test_an_offer_after_a_counter_offer_is_the_opponents_move(club):
    for who, day in (("Ann", "sat"), ("Cat", "sun"), ("Ann", "mon")):
        await club.do(who, "schedule", when=f"{day} 7pm", timezone="UTC")
    assert text(await club.do("Cat", "match")).startswith("Your move")
    assert text(await club.do("Ann", "match")).startswith("Cat's move")


@pytest.mark.parametrize("way", ["button", "menu", "offered back"])
async def test_a_time_with_no_room_before_the_deadline_is_agreed_only_after_a_question(club, way):
    """The deadline is midnight on Wednesday, and a game needs two hours."""
    typed = "wed 16:00-23:59" if way == "menu" else "wed 23:00"
    assert "no room" in text(await club.do("Ann", "schedule", when=typed, timezone="UTC"))
    if way == "offered back":
        asked = await club.do("Cat", "schedule", when="wed 23:00", timezone="UTC")
    else:
        asked = await doing(card(club), "accept")[-1].use(club["Cat"])
    assert "no room" in text(asked) and (await club.league()).games[1].agreed is None
    await club.press("Cat", "agree", asked)
    assert (await club.league()).games[1].agreed.time == january(7, 23)
    assert "no room" in text(club.pings("Ann")[-1])


async def test_a_time_with_just_enough_room_is_agreed_at_once(club):
    assert "no room" not in text(await club.do("Ann", "schedule", when="wed 22:00", timezone="UTC"))
    await club.press("Cat", "accept")
    assert (await club.league()).games[1].agreed.time == january(7, 22)


async def test_times_after_a_deadline_that_was_brought_forward_are_not_on_offer(club):
    await club.do("Ann", "schedule", when="sat 7pm or wed 7pm", timezone="UTC")
    await club.mod("round extend", until="mon 20:00")
    assert times(await club.do("Cat", "match")) == [january(3, 19)]


async def test_after_the_deadline_the_card_leads_to_more_time_and_only_then_to_offers(club):
    stale = await club.do("Ann", "match")
    await club.wait(7 * DAY + HOUR)
    for shown in (await club.do("Ann", "match"), club.thread_of("Ann").history()[0]):
        assert "overdue" in text(shown) and "agree a time" not in text(shown)
        assert offered(shown)[:2] == ["ask_result", "more_time"] and "ask_time" not in offered(shown)
    refusal = await club.press("Ann", "ask_time", stale)
    assert "deadline has passed" in text(refusal) and offered(refusal) == ["match"]
    await club.from_match("Ann", "more_time")
    assert offered(await club.do("Ann", "match"))[:2] == ["ask_result", "ask_call"]
    await club.from_match("Cat", "more_time")
    assert offered(await club.do("Ann", "match"))[0] == "ask_time"
