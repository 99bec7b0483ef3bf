"""Seeing how a file was read, correcting that, and taking an import back."""

import io

import pytest
from openpyxl import Workbook

from bot.demo.controls import find
from tests.support.reading import reply, text

GAMES = "Round,White,Black,Result\n1,Ann,Bob,1-0\n1,Cy,Di,0-1\n2,Ann,Di,\n2,Bob,Cy,\n"


async def upload(club, content, name="file.csv"):
    return await club.mod(
        "league import", file=(name, content if isinstance(content, bytes) else content.encode())
    )


async def assign(club, card, index, role):
    return await club.press(
        "Morgan", "column", await club.press("Morgan", "ask_column", card, index=index), role=role
    )


async def test_the_preview_names_the_columns_and_spells_out_the_first_games(club):
    shown = text(await upload(club, "Week,Visitor,Score,Home,Score\n1,Reds,7,Blues,3\n"))
    assert all(it in shown for it in ("Reds beat Blues 7-3", "“Visitor”", "“Week”"))


async def test_headings_in_any_language_are_assigned_from_menus(club):
    card = await upload(
        club,
        "Kierros,Pvm,Koti,Maalit,Vieras,Maalit,Yleisö\n1,la,Reds,7,Blues,3,120\n1,su,Golds,0,Greens,1,80\n",
    )
    for index, role in (
        (0, "round"),
        (4, "first"),
        (2, "first"),
        (4, "second"),
        (3, "first_score"),
        (5, "second_score"),
    ):
        card = await assign(club, card, index, role)
    assert "Reds beat Blues 7-3" in text(card)
    back = await club.press(
        "Morgan", "column", await club.press("Morgan", "ask_column", card, index=0), role=""
    )
    await club.press("Morgan", "bring_in", back)
    assert await club.points() == {"Reds": 1, "Greens": 1, "Blues": 0, "Golds": 0}


async def test_another_sheet_is_picked_from_a_menu(club):
    book, file = Workbook(), io.BytesIO()
    for sheet, winner in ((book.active, "Ann"), (book.create_sheet("100% Open"), "Zed")):
        for row in (("Round", "White", "Black", "Result"), (1, winner, "Bob", "1-0")):
            sheet.append(row)
    book.save(file)
    card = await upload(club, file.getvalue(), "book.xlsx")
    assert "Ann beat Bob" in text(card)
    assert "Zed beat Bob" in text(await club.press("Morgan", "sheet", card, name="100%25 Open"))


@pytest.mark.parametrize("existing", [False, True])
async def test_an_import_with_results_is_undone_and_done_again(club, existing):
    if existing:
        await club.open(2, rounds=5)
    done = await club.press("Morgan", "bring_in", await upload(club, GAMES))
    await club.mod("mod link", player="Cy", member=club["Cat"])
    await club.press("Morgan", "undo", await club.press("Morgan", "ask_undo", done))
    league = await club.league()
    assert (league.round, league.games, len(league.active_entries())) == (0, {}, 2 * existing)
    assert league.settings.rounds == (5 if existing else None) and not club.pings("Cat")
    await club.press("Morgan", "bring_in", await upload(club, GAMES.replace("1-0", "0-1")))
    assert await club.points() == {"Bob": 1, "Di": 1, "Ann": 0, "Cy": 0}


async def test_it_cannot_be_undone_once_something_has_been_played(club):
    done = await club.press("Morgan", "bring_in", await upload(club, GAMES))
    await club.mod("mod result", player="Ann", result="win")
    assert not find(reply(await club.press("Morgan", "ask_undo", done)), "undo")
    await club.undo()
    await club.undo()
    assert not (await club.league()).round


@pytest.mark.slow
async def test_a_finished_league_with_its_knockout_is_undone_too(sim, club):
    await club.play_round(await club.start(rounds=1, tiebreaks="TPN"))
    await club.mod("league cut", size=2)
    await club.play("Ann", "Bob")
    await club.mod("league end")
    with sim.env.time_context():
        data = await reply(await club.mod("league export", format="json")).attachments[0].read()
    await club.press("Morgan", "bring_in", await upload(club, data))
    await club.undo()
    league = await sim.bot.service.league(2)
    assert (league.ended, league.round, league.cut) == (False, 0, None)
    await sim.restart()
    assert await sim.bot.service.league(2) == league


async def test_exported_standings_are_next_seasons_roster(sim, club):
    await club.open(0)
    await club.do("Ann", "register", rating=1850)
    await club.mod("mod add", name="Guest")
    with sim.env.time_context():
        data = await reply(await club.mod("league export", format="csv")).attachments[0].read()
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.press("Morgan", "bring_in", await upload(club, data))
    league = await sim.bot.service.league(2)
    found = [(league.name(it.id), it.rating, league.player(it.id).account) for it in league.active_entries()]
    assert found == [("Ann", 1850, club["Ann"].id), ("Guest", None, None)]


async def test_a_rosters_in_game_names_reach_old_and_new_players(club):
    await club.open(1)
    roster = f"Name,Username,Discord ID\nAnn,annchess,{club['Ann'].mention}\nZed,zed99,\n"
    await club.press("Morgan", "bring_in", await upload(club, roster))
    league = await club.league()
    assert [league.player(it).game_name for it in league.entries] == ["annchess", "zed99"]
