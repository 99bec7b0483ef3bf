"""An export keeps a league's place in its series, and its bans."""

import json

import pytest

from core.league import archive
from core.league.careers.summary import who_is
from storage import leagues
from tests.bot.cogs.files.test_exports import take_out
from tests.bot.cogs.files.test_people import end, preview
from tests.support.archive import bring_in
from tests.support.reading import reply, text
from tests.support.visitors import another_server


async def seasons(sim, club):
    home = (await club.league()).home
    return [
        [league.id for league in season] for season in await leagues.seasons(sim.bot.service.reader, home)
    ]


async def one_game_season(club, winner, loser):
    await club.start(2, series="Club", division=2, rounds=1)
    await club.play(winner, loser)
    await club.mod("league end")
    [data] = await take_out(club, "json")
    await club.wait(60)
    return data


async def test_seasons_keep_their_order_whichever_is_imported_first(sim, club):
    first, second = await one_game_season(club, "Ann", "Bob"), await one_game_season(club, "Bob", "Ann")
    away = await another_server(sim, club, "Ann", "Bob")
    asked = await preview(away, second)
    assert "In the series **Club**, division 2" in text(asked)
    await away.press("Morgan", "bring_in", asked)
    await bring_in(away, first)
    assert await seasons(sim, away) == [[4], [3]]
    ratings = text(await away.mod("ratings"))
    assert ratings.index("Bob") < ratings.index("Ann")  # of one win each, the later counts for more


async def test_a_ban_holds_even_for_somebody_who_is_not_in_the_server_yet(sim, club):
    earlier = await one_game_season(club, "Ann", "Bob")
    await club.open(3, series="Club")
    await club.mod("mod drop", player="Ann", ban=True)
    await end(club)
    [later] = await take_out(club, "json")
    assert (await club.league()).home.bans[0][1].encode() not in later

    away = await another_server(sim, club, "Bob")
    await bring_in(away, later)
    away.members["Ann"] = away.guild.add_member(club["Ann"].user, roles=[away.guild.roles["Members"]])
    await bring_in(away, earlier)  # in which she played
    await away.open(0, series="Club")
    assert "banned" in text(await away.do("Ann", "register"))


async def test_a_running_league_cannot_bring_a_banned_player_in(sim, club):
    elsewhere = await (await another_server(sim, club, "Ann")).open(2, series="Club")
    [running] = await take_out(elsewhere, "json")
    await club.open(2, series="Club")
    await club.mod("mod drop", player="Ann", ban=True)
    await end(club)
    assert "Ann is banned from Club" in text(await bring_in(club, running))


async def test_an_export_and_its_import_name_the_ban_that_they_cannot_hold(sim, club):
    await club.open(2, series="Club")
    await club.mod("mod drop", player="Ann", ban=True)
    await club.erase("Ann")
    answer = reply(await club.mod("league export", format="json"))
    data = await answer.attachments[0].read()
    assert "leaves out that of Former player 2" in text(answer)
    assert json.loads(data)["bans"] == {} and (await club.league()).home.bans[0][1].encode() not in data
    away = await another_server(sim, club, "Bob")
    assert "can join afresh: Former player 2" in text(await preview(away, data))


async def test_a_copy_that_takes_a_leagues_place_keeps_the_ban_of_an_erased_player(club):
    await club.open(2, series="Club")
    await club.mod("mod drop", player="Ann", ban=True)
    await club.erase("Ann")
    await end(club)
    [data] = await take_out(club, "json")
    asked = await preview(club, data)
    assert "takes the place of Winter" in text(asked) and "afresh" not in text(asked)
    await club.press("Morgan", "bring_in", asked)
    await club.open(0, series="Club")
    assert "banned" in text(await club.do("Ann", "register"))


@pytest.mark.parametrize("series", ["Club", "CLUB"])
async def test_a_file_lets_no_moderator_into_another_series(sim, club, series):
    await one_game_season(club, "Ann", "Bob")
    club.member("Ref", [club.guild.create_role("Refs", mentionable=True)])
    await club.open(0, moderator_role="Refs")
    file = {"settings": {}, "players": [{"name": "Bob", "status": "disqualified"}], "series": series}
    file |= {"season": 2**40, "bans": {"1": str(club["Bob"].id)}}
    asked = await club.do("Ref", "league import", file=("it.json", json.dumps(file).encode()))
    assert "is left out" in text(asked) and "needs Manage Server" in text(asked)
    await club.press("Ref", "bring_in", asked)
    assert (await club.league()).home.series is None


async def test_a_copy_never_counts_beside_its_original(sim, club):
    await club.start(2, series="Club", rounds=1)
    [unplayed] = await take_out(club, "json")
    await club.play("Ann", "Bob")
    await club.mod("league end")
    [played] = await take_out(club, "json")

    asked = await preview(club, played)
    assert "takes the place of Winter" in text(asked)
    await club.press("Morgan", "bring_in", asked)
    assert await seasons(sim, club) == [[2]]
    asked = await preview(club, unplayed)
    assert "would count twice" in text(asked)
    await club.press("Morgan", "bring_in", asked)
    assert (await club.league()).home.series is None


async def test_an_erased_player_is_still_one_player_across_the_seasons(sim, club):
    for _ in range(2):
        await one_game_season(club, "Bob", "Ann")
    await club.erase("Ann")
    away = await another_server(sim, club, "Bob")
    for league in (1, 2):
        await bring_in(away, archive.export(await sim.bot.service.league(league), "json").data)
    earlier, later = [await sim.bot.service.league(league) for league in (3, 4)]
    assert who_is(earlier, 1) == who_is(later, 1) != who_is(later, 2)


async def test_a_copy_is_numbered_and_can_be_renamed_though_it_has_ended(club):
    await bring_in(club, await one_game_season(club, "Ann", "Bob"))
    assert "**Winter (2)** in" in text(await club.mod("league list"))
    await club.set(name="Restored")
    listed = text(await club.mod("league list"))
    assert "**Restored** in" in listed and "**Winter** in" in listed


@pytest.mark.parametrize("erased", [False, True])
async def test_a_ban_from_no_series_holds_in_the_next_season_of_a_copy(club, erased):
    await club.open(3, rounds=1)
    await club.mod("mod drop", player="Ann", ban=True)
    if erased:
        await club.erase("Ann")
    await club.play_round(await club.next_round())
    await club.mod("league end")
    [data] = await take_out(club, "json")
    await bring_in(club, data)
    await club.press("Morgan", "open_season", await club.mod("league next"))
    assert "banned" in text(await club.do("Ann", "register"))
    await club.press("Morgan", "lift_ban", await club.mod("mod add", member=club["Ann"]))
    assert "You are in" in text(await club.do("Ann", "register"))
