"""Ending a league that has something left to play."""

import pytest

from tests.support.reading import text


async def from_the_panel(club):
    return await club.press("Morgan", "ask_end", await club.mod("league panel"))


@pytest.mark.parametrize("end", [from_the_panel, lambda club: club.mod("league end")])
@pytest.mark.parametrize(
    ("settings", "unplayed"),
    [({"rounds": 1, "cut_size": 2}, "The top 2"), ({"rounds": 3}, "2 rounds would not be played")],
)
async def test_it_asks_first_and_names_who_would_win(club, end, settings, unplayed):
    await club.play_round(await club.start(2, **settings))
    question = await end(club)
    assert unplayed in text(question) and "Ann wins" in text(question)
    assert not (await club.league()).ended and not club.said("has ended")
    await club.press("Morgan", "end", question)
    assert club.said("has ended")


async def test_a_league_that_is_played_out_ends_at_one_tap(club):
    await club.play_round(await club.start(2, rounds=1))
    await from_the_panel(club)
    assert (await club.league()).ended
