"""Whoever publishes a round in a holiday is asked first. It is Thursday 1 January."""

import pytest

from bot.demo.controls import controls
from core.league.settings import DAY, WEEK
from tests.support.reading import reply, text
from tests.support.times import START

PAUSE_END = START + 19 * DAY


async def paused(club, **settings):
    await club.play_round(await club.start(**settings))
    await club.mod("league pause", until="20 jan")


async def from_the_panel(club):
    return await club.press(
        "Morgan", "publish", await club.press("Morgan", "pair", await club.mod("league panel"))
    )


async def by_command(club):
    await club.mod("round pair")
    return await club.mod("round publish")


async def top_4_from_the_panel(club):
    return await club.press("Morgan", "cut", await club.mod("league panel"))


@pytest.mark.parametrize(
    ("settings", "publish", "confirm"),
    [
        ({"rounds": 3}, from_the_panel, "publish_in_pause"),
        ({"rounds": 3}, by_command, "publish_in_pause"),
        ({"format": "round-robin"}, lambda club: club.mod("round publish"), "publish_in_pause"),
        ({"rounds": 3}, lambda club: club.press_id("Morgan", "rk:publish_now:1:2"), "publish_in_pause"),
        ({"rounds": 1, "cut_size": 4}, top_4_from_the_panel, "cut_in_pause"),
        ({"rounds": 1}, lambda club: club.mod("league cut", size=4), "cut_in_pause"),
    ],
)
async def test_every_way_asks_first_and_undo_brings_the_pause_back(club, settings, publish, confirm):
    await paused(club, **settings)
    question = await publish(club)
    assert f"<t:{PAUSE_END}:" in text(question) and f"<t:{START + WEEK}:" in text(question)
    assert next(controls(reply(question))).does == "cancel"
    league = await club.league()
    assert (league.round, league.paused_until) == (1, PAUSE_END)

    answer = await club.press("Morgan", confirm, question)
    league = await club.league()
    assert (league.round, league.paused_until, league.rounds[2].deadline) == (2, 0, START + WEEK)

    preview = await club.press("Morgan", "ask_undo", answer)
    assert f"paused until <t:{PAUSE_END}:" in text(preview)
    await club.press("Morgan", "undo", preview)
    league = await club.league()
    assert (league.round, league.paused_until) == (1, PAUSE_END) and len(club.said("is paused")) == 1


async def test_a_pause_that_has_changed_since_is_asked_about_again(club):
    await paused(club, rounds=3)
    question = await by_command(club)
    await club.mod("league pause", until="27 jan")
    again = await club.press("Morgan", "publish_in_pause", question)
    assert f"<t:{PAUSE_END + WEEK}:" in text(again) and (await club.league()).round == 1
