"""Divisions of one season: who gets into which, and running them together."""

import pytest

from storage import leagues
from tests.support.forms import send
from tests.support.reading import text
from tests.support.seasons import division, league_of, play_out, players


@pytest.fixture
async def sections(club):
    return await division(club, "Open", [], min_rating=1800), await division(
        club, "Minor", [], max_rating=1799
    )


async def test_a_sign_up_goes_to_the_division_of_its_rating(sections):
    top, minor = sections
    said = await send(minor["Ann"], await minor.do("Ann", "register"), name="Ann", rating="2200")
    assert "You are in Open" in text(said)
    await top.do("Bob", "register", rating=0)
    assert (await players(top), await players(minor)) == ({"Ann"}, {"Bob"})


async def test_a_rating_cannot_be_changed_by_leaving_and_joining(sections):
    top, minor = sections
    await top.do("Ann", "register", rating=2200)
    assert "only a moderator" in text(await top.do("Ann", "register", rating=1900))
    await top.do("Ann", "drop")
    for own in sections:
        assert "only a moderator" in text(await own.do("Ann", "register", rating=1700))
    await top.mod("mod edit", player="Ann", rating=1700)
    await minor.do("Ann", "register")
    assert await players(minor) == {"Ann"}


async def test_without_another_division_the_limit_refuses_and_a_moderator_overrides(club):
    await club.open([], max_rating=1800)
    assert "up to 1800" in text(await club.do("Ann", "register", rating=2200))
    assert "outside the league's limits" in text(await club.mod("mod add", member=club["Ann"], rating=2200))


async def test_a_person_plays_in_one_division(club):
    first, second = await division(club, "First", ["Ann", "Bob"]), await division(club, "Second", [])
    assert "already in First" in text(await second.do("Ann", "register"))
    assert "already in First" in text(await second.mod("mod add", member=club["Ann"]))
    await first.next_round()
    await first.do("Ann", "drop")
    assert "Only a moderator" in text(await second.do("Ann", "register"))
    await second.mod("mod add", member=club["Ann"])
    assert "already in Second" in text(await first.undo())
    await club.open(["Bob"])
    assert "also has Bob" in text(await club.mod("league set", setting="series", value="club"))


async def test_one_card_fills_pairs_and_publishes_them_all(club):
    first, second = await division(club, "First", []), await division(club, "Second", [])
    for rating, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1500):
        await first.do(name, "register", rating=rating)
    shown = await first.press("Morgan", "divisions", await first.mod("league panel"))
    shown = await first.press("Morgan", "fill", await first.press("Morgan", "ask_fill", shown))
    assert (await players(first), await players(second)) == ({"Cat", "Dan"}, {"Ann", "Bob"})
    assert second.pings("Ann")
    await first.press("Morgan", "publish_all", await first.press("Morgan", "pair_all", shown))
    assert first.announced(1)
    assert second.announced(1)


async def test_ended_leagues_fall_into_the_seasons_that_they_ran_in(sim, club):
    async def played(*names):
        own = [await division(club, it, [f"{it}1", f"{it}2"], series="off") for it in names]
        for it in own:
            await it.next_round()
        await club.wait(3600)
        for it in own:
            await it.press("Morgan", "end", await it.mod("league end"))
        await club.wait(3600)
        return own

    old, new = await played("A", "B"), await played("C")
    for it in (*new, *old):
        await it.set(series="Club")
    seasons = await leagues.seasons(sim.bot.service.reader, (await league_of(new[0])).home)
    assert [[it.home.name for it in season] for season in seasons] == [["A", "B"], ["C"]]


async def test_joining_a_series_takes_a_moderator_of_it_and_like_copies_no_place(club):
    await division(club, "First", [], division=1, public_page="on")
    role = club.guild.create_role("Judges", mentionable=True)
    await club.open([], moderator_role="Judges")
    judge = club.member("Judy", roles=[role])
    assert "whole series" in text(await club.run(judge, "league set", setting="series", value="Club"))
    club.channel = club.guild.create_text_channel("copy")
    await club.mod("league create", name="Copy", like="First")
    home = (await league_of(club)).home
    assert (home.series, home.division, home.public_page) == (None, None, False)


async def test_a_ban_covers_the_series_outlasts_an_erasure_and_can_be_lifted(club):
    first = await division(club, "First", ["Ann", "Bob"])
    await play_out(first, ["Ann", "Bob"])
    await first.press("Morgan", "ban", await first.mod("mod drop", player="Ann", disqualify=True))
    await first.mod("league end")
    stored = await first.do("Ann", "privacy")
    assert "a ban from its series" in text(stored)
    assert "until the ban is lifted" in text(await first.press("Ann", "ask_erase", stored))
    await first.erase("Ann")
    later = await division(club, "Later", [])
    assert "banned" in text(await later.do("Ann", "register"))
    await later.press("Morgan", "lift_ban", await later.mod("mod add", member=club["Ann"]))
    await later.do("Ann", "register")
    assert await players(later) == {"Ann"}


async def test_a_ban_in_a_first_season_holds_in_the_next_unless_it_is_lifted(club):
    await club.open(rounds=1)
    for name in ("Ann", "Bob"):
        assert "banned from **Winter**" in text(await club.mod("mod drop", player=name, ban=True))
    await club.erase("Bob")
    await club.press("Morgan", "lift_ban", await club.mod("mod add", member=club["Bob"]))
    await club.play_round(await club.next_round())
    await club.press("Morgan", "open_season", await club.mod("league next"))
    assert "banned" in text(await club.do("Ann", "register"))
    assert "You are in" in text(await club.do("Bob", "register"))


async def test_each_class_has_a_table_and_a_winner(club):
    await club.open([], format="round-robin", categories="u2000 and U1600")
    ratings = {"Ann": 2100, "Bob": 1999, "Cat": 1600, "Dan": 1599, "Eve": 0}
    for name, rating in ratings.items():
        await club.do(name, "register", rating=rating)
    await play_out(club, ["Eve", "Ann", "Bob", "Cat", "Dan"])
    assert list(await club.standings(category="U2000")) == ["Bob", "Cat", "Dan"]
    await club.mod("league end")
    assert club.said("has ended.*Best U1600: Dan. Best U2000: Bob")


async def test_promotion_is_a_line_in_the_table_and_a_goal_for_the_chances(club):
    low = await division(club, "Low", ["Ann", "Bob", "Cat", "Dan"], promote=2, chances="on", rounds=3)
    await low.play_round(await low.next_round())
    shown = await low.do("Ann", "standings")
    assert "─ promotion ─" in text(shown)
    assert "Can I make promotion?" in text(await low.press("Ann", "chances", shown))


async def test_a_limit_in_one_division_holds_ratings_in_the_others(club):
    top, _ = await division(club, "Open", []), await division(club, "Minor", [], max_rating=1799)
    await top.do("Ann", "register", rating=2200)
    assert "only a moderator" in text(await top.do("Ann", "register", rating=1500))


async def test_a_report_in_the_wrong_division_leads_to_the_players_own_game(club):
    top = await division(club, "Top", ["Ann", "Bob"])
    low = await division(club, "Low", ["Cat", "Dan"])
    await low.next_round()
    refused = await top.do("Cat", "report", result="win")
    assert "not in Top" in text(refused)
    assert "you vs **Dan**" in text(await top.press("Cat", "match", refused))


async def test_publishing_them_all_asks_before_it_ends_a_pause(club):
    first = await division(club, "First", ["Ann", "Bob"], rounds=2)
    second = await division(club, "Second", ["Cat", "Dan"], rounds=2)
    for own in (first, second):
        await own.play_round(await own.next_round())
    await second.mod("league pause", until="2 weeks")
    shown = await first.press("Morgan", "divisions", await first.mod("league panel"))
    question = await first.press("Morgan", "publish_all", await first.press("Morgan", "pair_all", shown))
    assert "End the pause" in text(question) and not second.announced(2)
    await first.press("Morgan", "publish_all", question)
    assert first.announced(2) and second.announced(2)
