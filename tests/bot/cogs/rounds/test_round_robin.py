"""The rounds of a round robin."""

import pytest

from tests.support.reading import text


async def test_a_round_robin_follows_the_berger_tables(club):
    assert await club.start(6, format="round-robin") == [("Ann", "Fay"), ("Bob", "Eve"), ("Cat", "Dan")]
    assert "Cat vs Fay" in text(await club.do("Ann", "pairings", round=5))
    assert list((await club.standings())["Ann"]) == ["#", "Pts", "W-D-L", "H2H", "WIN"]
    assert "already paired. To let somebody in" in text(await club.do("Zed", "register"))
    assert "no rounds off" in text(await club.do("Ann", "bye", round=2))


@pytest.mark.slow
async def test_a_double_round_robin_of_three_has_a_free_round_worth_nothing(club):
    await club.open(3, format="double-round-robin")
    for _ in range(6):
        await club.play_round(await club.next_round())
    assert "Final standings" in text(club.channel.last_message)
    assert await club.points() == {"Ann": 2, "Bob": 2, "Cat": 2}
    assert len(club.said(": no game")) == 6


async def test_a_later_fixture_can_be_reported_early_but_needs_the_opponents_word(club):
    await club.start(4, format="round-robin", confirm_hours=0)
    await club.do("Ann", "report", result="win", game="Bob")
    assert (await club.points())["Ann"] == 0
    await club.press("Bob", "confirm")
    assert (await club.points())["Ann"] == 1
    assert "2 games" in text(await club.mod("mod queue"))
    other = await club.from_match("Ann", "match", game_id=6)
    assert await club.game_on(other) == (3, "Cat", "Ann")


async def test_a_round_robin_leaver_forfeits_or_is_struck_out(club):
    await club.start(4, format="round-robin")
    await club.play("Ann", "Dan")
    await club.do("Dan", "drop")
    assert await club.points() == {"Ann": 1, "Bob": 1, "Cat": 1, "Dan": 0}
    await club.press("Morgan", "strike_out", await club.mod("mod drop", player="Dan", strike_out=True))
    assert await club.points() == {"Ann": 0, "Bob": 0, "Cat": 0}
    await club.undo()
    assert (await club.points())["Ann"] == 1
