"""Changing a league's days, by every way in. Round 1 comes out on Thursday 1 January."""

import pytest

from bot.demo.controls import find
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.forms import send
from tests.support.reading import reply, text
from tests.support.times import START

WEEKLY = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00", "rounds": 5}
MONDAY_NOON = START + 4 * DAY + 12 * HOUR


def shows(answer, start, length):
    """Three rounds of that length, a week apart."""
    starts = range(start, start + 3 * WEEK, WEEK)
    return all(f"<t:{at}:f> to <t:{at + length}:f>" in text(answer) for at in starts)


async def by_command(club, deadline):
    return await club.mod("league set", setting="deadline", value=deadline)


async def by_its_form(club, deadline):
    section = await club.mod("league set", setting="deadline")
    form = await club.press("Morgan", "ask_setting", section, name="deadline")
    return await send(club.moderator, form, deadline=deadline)


async def by_the_set_up_card(club, deadline):
    card = await club.press("Morgan", "set_up", await club.mod("league panel"))
    return await send(
        club.moderator, await club.press("Morgan", "ask_part", card, part="days"), deadline=deadline
    )


@pytest.mark.parametrize("change", [by_command, by_its_form, by_the_set_up_card])
async def test_short_rounds_are_asked_about_and_the_other_day_can_move_along(club, change):
    await club.start(2, **WEEKLY)
    before = await club.league()
    question = await change(club, "Tuesday 20:00")
    assert "1 day 8 hours" in text(question) and shows(question, MONDAY_NOON, 32 * HOUR)
    assert await club.league() == before
    answer = await club.press("Morgan", "set_days", question, with_remedy=1)
    assert shows(answer, MONDAY_NOON + 2 * DAY, 6 * DAY + 8 * HOUR)
    assert str((await club.league()).settings.auto_advance) == "Wednesday 12:00"


@pytest.mark.parametrize(
    ("deadline", "length"),
    [("Tuesday 20:00", "1 day 8 hours, one a week"), ("Monday 20:00", "7 days 8 hours, one every 2 weeks")],
)
async def test_once_confirmed_every_card_states_the_true_length(club, deadline, length):
    await club.start(2, **WEEKLY)
    await club.press("Morgan", "set_days", await by_command(club, deadline), with_remedy=0)
    set_up = await club.press("Morgan", "set_up", await club.mod("league panel"))
    for shown in (await club.rules(), text(await club.mod("league set", setting="deadline")), text(set_up)):
        assert length in shown


async def test_a_first_deadline_simply_works(club):
    await club.start(2, rounds=5)
    answer = await by_command(club, "Wednesday 23:59")
    assert f"<t:{START + WEEK}:f> to <t:{START + 2 * WEEK - MINUTE}:f>" in text(answer)
    assert str((await club.league()).settings.deadline) == "Wednesday 23:59"


async def test_a_length_that_the_days_cannot_give_has_nothing_to_confirm(club):
    await club.start(2, **WEEKLY)
    question = await club.mod("league set", setting="round_length", value="10d")
    assert "do not give 10 days" in text(question) and not find(reply(question), "set_days")


async def test_an_old_question_is_asked_again_if_the_days_have_changed_since(club):
    await club.start(2, **WEEKLY)
    question = await by_command(club, "Tuesday 20:00")
    await club.set(auto_advance="Monday 18:00")
    again = await club.press("Morgan", "set_days", question, with_remedy=0)
    assert "1 day 2 hours" in text(again) and str((await club.league()).settings.deadline) == "Sunday 23:59"
