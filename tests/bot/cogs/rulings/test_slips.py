"""The Undo button under /drop, /concede and /league end. Ann plays Cat."""

import pytest

from core.league.settings import MINUTE
from tests.support.reading import text


@pytest.mark.parametrize("command", ["drop", "concede"])
async def test_the_answer_says_what_happened_and_undo_works_after_nine_minutes(club, command):
    await club.start(rounds=3)
    answer = await club.do("Ann", command)
    assert "Cat" in text(answer) and "forfeit" in text(answer)
    assert (await club.points())["Cat"] == 1
    await club.wait(9 * MINUTE)
    await club.press("Ann", "take_back", answer)
    assert (await club.points())["Cat"] == 0
    assert "taken it back" in text(club.pings("Cat")[-1])


@pytest.mark.slow
async def test_undo_outlives_a_restart_but_not_eleven_minutes(sim, club):
    await club.start()
    first, second = await club.do("Ann", "concede"), await club.do("Bob", "drop")
    await sim.restart(after=MINUTE)
    await club.press("Ann", "take_back", first)
    await club.wait(10 * MINUTE)
    assert "moderator" in text(await club.press("Bob", "take_back", second))
    assert await club.points() == {"Ann": 0, "Bob": 0, "Cat": 0, "Dan": 1}


async def test_an_early_end_says_so_and_undo_takes_the_crown_back(club):
    await club.play_round(await club.start(2, rounds=2))
    answer = await club.press("Morgan", "end", await club.mod("league end"))
    assert "1 of 2" in text(answer) and "Ann" in text(answer)
    crowning = club.messages()[-1].id
    await club.press("Morgan", "take_back", answer)
    assert not [it for it in club.messages() if it.id == crowning and "Ann" in text(it)]
    assert await club.next_round()


async def test_an_end_is_not_undone_into_a_channel_that_has_a_new_league(sim, club):
    await club.open(2)
    answer = await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring")
    await club.press("Morgan", "take_back", answer)
    assert (await sim.bot.service.league(1)).ended


async def test_whoever_got_the_seat_is_told_that_they_wait_again(club):
    await club.open(3, player_cap=2)
    await club.press("Ann", "take_back", await club.do("Ann", "drop"))
    assert "waitlist" in text(club.pings("Cat")[-1])
