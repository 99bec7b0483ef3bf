"""Imports, bans and undo, around an erasure."""

from tests.bot.cogs.files.test_exports import take_out
from tests.support.archive import bring_in
from tests.support.disk import on_disk
from tests.support.reading import offered, text
from tests.support.seasons import players
from tests.support.tables import block
from tests.support.visitors import another_server


async def two_seasons(club):
    files = []
    for _ in range(2):
        await club.start(["Chiyo", "Bob"], series="Club", rounds=1)
        await club.play("Chiyo", "Bob")
        await club.mod("league end")
        files += await take_out(club, "json")
        await club.wait(60)
    return files


async def bobs_rating(club):
    return next(line.split() for line in block(await club.mod("ratings")) if "Bob" in line)


async def test_an_erasure_finds_the_guest_that_an_import_made(sim, club):
    files, away = await two_seasons(club), await another_server(sim, club, "Bob")
    for data in files:
        await bring_in(away, data)
    rating, [exported] = await bobs_rating(away), await take_out(away, "json")
    [mark] = {person.stranger for person in (await away.league()).people.values()} - {""}
    assert mark.encode() not in exported
    await club.erase("Chiyo")
    assert b"Chiyo" not in on_disk(sim) and await bobs_rating(away) == rating


async def test_older_exports_move_no_rating(sim, club):
    first, second = await two_seasons(club)
    rating = await bobs_rating(club)
    await club.erase("Chiyo")
    [newer] = await take_out(club, "json")
    await bring_in(club, first)
    assert await bobs_rating(club) == rating
    for later in (second, newer):
        away = await another_server(sim, club, "Bob")
        await bring_in(away, first)
        await bring_in(away, later)
        assert await bobs_rating(away) == rating


async def test_commands_mean_the_latest_season_whichever_was_imported_last(sim, club):
    files, away = await two_seasons(club), await another_server(sim, club, "Chiyo", "Bob")
    for data in reversed(files):
        await bring_in(away, data)
    assert "open_season" in offered(await away.mod("league next"))
    assert "The latest season is" in text(await away.mod("league next", league="league:4"))


async def test_a_ban_holds_in_the_league_that_gave_it_until_it_is_lifted(club):
    await club.start(["Ann", "Bob", "Cat", "Dan"], rounds=3, series="Club")
    for name in ("Ann", "Bob"):
        await club.mod("mod drop", player=name, ban=True)
    await club.erase("Bob")
    for name in ("Ann", "Bob"):
        refused = await club.mod("mod add", member=club[name])
        assert "banned" in text(refused)
        await club.press("Morgan", "lift_ban", refused)
        await club.mod("mod add", member=club[name])
        assert name in await players(club)


async def test_undo_says_that_an_erasure_is_final(club):
    await club.start(["Ann", "Bob", "Cat", "Dan"], rounds=3)
    await club.mod("mod drop", player="Ann")
    dropped = (await club.league()).log_length
    await club.erase("Ann")
    for entry in (dropped, dropped + 1):
        said = text(await club.mod("mod undo", entry=entry))
        assert "is final" in said and "mod result" in said


async def test_the_standings_keep_an_erased_players_number(club):
    await club.start(["Ann", "Bob", "Cat", "Dan"], rounds=3)
    for name in ("Ann", "Bob"):
        await club.erase(name)
    shown = "\n".join(block(await club.mod("standings")))
    assert "… 2" in shown and "… 3" in shown
