"""Divisions side by side, through the bot."""

from core.league.settings import WEEK
from tests.support.league import NAMES, posts_in
from tests.support.reading import text
from tests.support.seasons import answer, division, league_of, play_out, season_of_teams

ORDER = NAMES[:8]


async def open_the_next(own):
    await own.press("Morgan", "open_season", await own.mod("league next"))


async def test_two_divisions_of_a_level_each_promote_one_and_take_one_of_the_relegated(club):
    top = await division(club, "Top", ORDER[:4], division=1, format="round-robin")
    east = await division(club, "East", ORDER[4:6], division=2, promote=1, rounds=1)
    west = await division(club, "West", ORDER[6:], division=2, promote=1, rounds=1)
    for own in (top, east, west):
        await play_out(own, ORDER)
    lines = text(await top.mod("standings")).splitlines()
    line = next(place for place, it in enumerate(lines) if "down" in it.lower() or "relegat" in it.lower())
    assert "Bob" in lines[line - 1] and "Cat" in lines[line + 1]
    await open_the_next(top)
    invited = [
        {it.name for it in (await league_of(own)).people.values()} - {"Morgan"} for own in (top, east, west)
    ]
    assert invited == [{"Ann", "Bob", "Eve", "Gus"}, {"Cat", "Fay"}, {"Dan", "Hal"}]


async def test_the_old_seasons_end_comes_before_the_invitation_and_a_silent_team_is_announced(club):
    top, _ = await season_of_teams(club)
    await open_the_next(top)
    said = [text(it) for it in posts_in(top.channel)]
    ended, invited = (
        next(n for n, it in enumerate(said) if words in it) for words in ("has ended", "you have a place")
    )
    assert ended < invited
    for who in ("A1", "A2"):
        await answer(top, who)
    await top.wait(2 * WEEK)
    assert "C" in text(top.said("none of their players accepted")[-1])
