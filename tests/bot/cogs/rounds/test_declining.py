"""A qualifier declines the cut, or is passed over."""

import pytest

from tests.support.reading import text
from tests.support.tables import block


@pytest.fixture
async def final_table(club):
    """Ann, Bob, Cat, Dan, with the line under Bob."""
    await club.play_round(await club.start(rounds=1, tiebreaks="TPN", cut_size=2))
    return await club.standings()


async def finalists(club):
    await club.press("Morgan", "cut", await club.mod("league panel"))
    league = await club.league()
    return [league.name(it) for it in league.stage.seeds]


@pytest.mark.parametrize("how", ["card", "command", "moderator"])
async def test_the_next_one_moves_up_and_the_table_stays(club, final_table, how):
    if how == "card":
        await club.press("Ann", "drop", await club.press("Ann", "leave", await club.do("Ann", "match")))
    else:
        await (club.do("Ann", "drop") if how == "command" else club.mod("mod drop", player="Ann"))
    assert await club.standings() == final_table
    lines = block(await club.mod("standings"))
    assert "Cat" in lines[3] and "top 2" in lines[4]
    assert await finalists(club) == ["Bob", "Cat"]
    assert "Ann" in text(await club.do("Ann", "why"))


async def test_it_can_be_taken_back(club, final_table):
    await club.press("Ann", "take_back", await club.do("Ann", "drop"))
    await club.mod("mod drop", player="Bob")
    await club.undo()
    assert await finalists(club) == ["Ann", "Bob"]


async def test_nobody_who_is_erased_is_seeded(club, final_table):
    await club.erase("Bob")
    assert await finalists(club) == ["Ann", "Cat"]
