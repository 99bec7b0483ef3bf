"""An erasure within a series."""

from bot.series_ratings import series_of
from bot.web import series_page
from core.league.settings import DAY
from tests.support.disk import on_disk
from tests.support.reading import text
from tests.support.seasons import division, league_of, play_out, players
from tests.support.tables import block


async def test_the_others_keep_their_ratings_and_the_page_its_winner_and_count(sim, club):
    for name in ("Winter", "Spring"):
        own = await division(club, name, ["Ann", "Bob", "Cat"], format="round-robin", threads="off")
        await play_out(own, ["Ann", "Bob", "Cat"])
        await own.mod("league end")
        await club.wait(7 * DAY)
    head, winner, *others = map(str.split, block(await own.mod("ratings")))
    await own.erase("Ann")
    await sim.restart()
    assert "Ann" in winner and [*map(str.split, block(await own.mod("ratings")))] == [head, *others]
    series = await series_of(sim.bot.service, await league_of(own))
    page = series_page.as_html("Club", series, {1: "a", 2: "b"}).decode()
    assert page.count("Won by <b><bdi>Former player 2") == 2 and page.count("3 players") == 3
    assert "Ann" not in page and "These are the top" not in page


async def sections(club):
    top = await division(club, "Open", [], min_rating=1800, rounds=1)
    minor = await division(club, "Minor", [], max_rating=1799)
    for name in ("Ann", "Bob"):
        await top.do(name, "register", rating=2100)
    return top, minor


async def test_erasure_is_no_way_to_another_rating(club):
    top, minor = await sections(club)
    assert "division, rating" in text(await top.press("Ann", "ask_erase", await top.do("Ann", "privacy")))
    await top.erase("Ann")
    assert "only a moderator" in text(await minor.do("Ann", "register", rating=1300))
    await top.do("Ann", "register", rating=2100)
    assert (await players(top), await players(minor)) == ({"Ann", "Bob"}, set())


async def test_a_division_holds_until_the_whole_season_has_ended(sim, club):
    top, low = await division(club, "Top", ["Ann", "Bob"], rounds=1), await division(club, "Low", [])
    await play_out(top, ["Ann", "Bob"])
    await top.mod("league end")
    await top.erase("Ann")
    await club.wait(32 * DAY)
    await top.erase("Bob")
    for name in ("Ann", "Bob"):
        assert "Only a moderator can move you" in text(await low.do(name, "register"))
    await low.mod("mod add", member=club["Ann"])
    assert await players(low) == {"Ann"}
    await low.press("Morgan", "end", await low.mod("league end"))
    await club.wait(2 * DAY)
    assert b"barred" not in on_disk(sim)
