"""Correcting last season after the next has opened."""

import pytest

from tests.support.reading import offered, text
from tests.support.seasons import answer, division, league_of, play_out, players, season_of_teams

UPSET = "who should have gone up or down"


async def played(club):
    top = await division(club, "Top", ["Ann", "Bob"], rounds=1)
    low = await division(club, "Low", ["Cat", "Dan"], rounds=1, promote=1)
    for own in (top, low):
        await play_out(own, ["Ann", "Bob", "Cat", "Dan"])
    return top, low


@pytest.fixture
async def season(club):
    """Cat went up and Bob down, and everybody has signed up again."""
    top, low = await played(club)
    await top.press("Morgan", "open_season", await top.mod("league next"))
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await answer(top, name)
    return top, low


async def test_the_preview_says_so_and_offers_the_swap_and_so_does_its_undo(season):
    top, low = season
    preview = await low.mod("mod result", player="Dan", result="win", league="Low")
    assert UPSET in text(preview) and "Dan → Top · season 2" in text(preview)
    done = await low.press("Morgan", "swap_divisions", preview)
    assert "Dan beat Cat" in text(done) and "swap_divisions" not in offered(done)
    assert (await players(top), await players(low)) == ({"Ann", "Dan"}, {"Bob", "Cat"})
    assert top.said("table was corrected.*Top") and top.said("Promoted to it: Dan\\.")
    await low.press("Morgan", "swap_divisions", await low.press("Morgan", "ask_undo", done))
    assert await players(top) == {"Ann", "Cat"}


async def test_confirming_alone_moves_nobody_and_offers_the_swap_again(season):
    top, low = season
    done = await low.correct(player="Dan", result="win", league="Low")
    assert await players(top) == {"Ann", "Cat"}
    await low.press("Morgan", "swap_divisions", done)
    assert await players(top) == {"Ann", "Dan"}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mod adjust", {"points": "-2", "reason": "Cheated"}),
        ("mod drop", {"ban": True}),
        ("mod drop", {"disqualify": True, "forfeit_games": True}),
    ],
)
async def test_any_other_change_to_the_table_does_too(season, command, options):
    top, low = season
    shown = await low.mod(command, player="Cat", league="Low", **options)
    assert UPSET in text(shown)
    await low.press("Morgan", "swap_divisions", shown)
    assert await players(top) == {"Ann", "Dan"}


async def test_once_round_1_is_out_it_is_only_said(season):
    top, low = season
    early = await low.mod("mod result", player="Dan", result="win", league="Low")
    await top.next_round()
    late = await low.mod("mod result", player="Dan", result="win", league="Low")
    assert UPSET in text(late) and "too late" in text(late) and "swap_divisions" not in offered(late)
    done = text(await low.press("Morgan", "swap_divisions", early))
    assert "Dan beat Cat" in done and "Nobody was moved" in done
    assert await players(top) == {"Ann", "Cat"}


async def test_teams_swap_with_their_players_and_their_open_invitations(club):
    top, low = await season_of_teams(club)
    await top.press("Morgan", "open_season", await top.mod("league next"))
    await answer(low, "D2")
    shown = await low.mod("mod adjust", player="D", points="5", reason="Appeal", league="Low")
    await low.press("Morgan", "swap_divisions", shown)
    for name in ("D1", "C1"):
        await answer(low, name)
    rosters = [
        {league.name(team.id): [*map(league.name, league.members(team.id))] for team in league.competitors()}
        for league in (await league_of(top), await league_of(low))
    ]
    assert rosters == [{"A": [], "D": ["D1", "D2"]}, {"B": [], "C": ["C1"]}]


async def test_a_players_correction_that_is_upheld_after_the_season_offers_it(club):
    top, low = await played(club)
    await low["Dan"].submit_modal(await low.from_match("Dan", "ask_amend"), {"verdict": "win"})
    card = await low.mod("mod queue")
    await top.press("Morgan", "open_season", await top.mod("league next"))
    upheld = await low.press("Morgan", "settle", card, upheld=1)
    assert UPSET in text(upheld) and "swap_divisions" in offered(upheld)
