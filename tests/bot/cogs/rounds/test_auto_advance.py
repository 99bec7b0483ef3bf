"""Rounds that are drafted and published without a moderator."""

from datetime import UTC, datetime

import pytest

from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.times import START


@pytest.mark.slow
async def test_the_weekly_slot_holds_across_a_change_of_the_clocks(sim, club):
    await club.wait(int(datetime(2026, 3, 23, 18, tzinfo=UTC).timestamp()) - START)  # Monday, 19:00 in Berlin
    await club.play_round(await club.start(auto_advance="mon 19:00", timezone="berlin"))
    await club.wait(WEEK - HOUR - 1)
    assert club.offering("draft") and not club.announced(2)
    await club.wait(1)
    assert club.announced(2)
    assert sim.env.now() == datetime(2026, 3, 30, 17, tzinfo=UTC)


@pytest.mark.slow
async def test_the_league_never_advances_over_a_dispute_and_goes_on_when_that_clears(club):
    await club.start(auto_advance="results", review_time="off")
    await club.play("Bob", "Dan")
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat")
    await club.wait(2 * WEEK)
    assert club.said("Ann vs Cat: disputed") and not club.announced(2)
    await club.mod("mod result", player="Ann", result="win")
    assert club.announced(2)


async def test_a_draft_under_review_follows_changes_and_can_be_stopped(club):
    await club.play_round(await club.start(6, auto_advance="results"))
    await club.do("Fay", "drop")
    await club.wait(HOUR)
    assert club["Fay"].mention not in club.announced(2)[0].content
    await club.undo()
    await club.wait(WEEK)
    assert not club.announced(2)


async def test_a_round_that_cannot_be_drafted_is_handed_to_the_moderators_once(club):
    await club.start(2, rounds=2, auto_advance="results")
    await club.do("Ann", "drop")
    await club.wait(WEEK)
    assert len(club.offering("pair")) == 1


async def test_a_review_that_ends_while_the_bot_is_off_runs_on(sim, club):
    await club.play_round(await club.start(auto_advance="results"))
    await sim.restart(after=DAY)
    assert not club.announced(2)
    await club.wait(15 * MINUTE)
    assert club.announced(2)
