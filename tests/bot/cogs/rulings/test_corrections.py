"""Correcting a result, and adjusting a player's points."""

from fractions import Fraction

import pytest

from core.tournament import Game, Outcome, Player, Tournament
from tests.support.league import NAMES
from tests.support.oracle import gacrux_standings
from tests.support.reading import text
from tests.support.tables import table


@pytest.mark.slow
async def test_a_round_1_forfeit_is_corrected_in_round_4(sim, club):
    await club.open(8, rounds=5)
    games = []
    for number in range(1, 4):
        for first, second in await club.next_round():
            games.append(
                Game(number, NAMES.index(first) + 1, NAMES.index(second) + 1, Outcome.WIN, Outcome.LOSS)
            )
            if (number, first) == (1, "Ann"):
                await club.mod("mod forfeit", player=second)
            else:
                await club.play(first, second)
    await club.next_round()
    pairings, before = text(await club.mod("pairings")), await club.standings(round=3)

    asked = await club.mod("mod result", player="Eve", result="loss", round=1, reason="It was played")
    assert "Now: Ann wins by forfeit" in text(asked) and "ank changes" in text(asked)
    assert await club.standings(round=3) == before
    await sim.restart()
    await club.press("Morgan", "correct", asked)

    event = Tournament(players=tuple(Player(n, "") for n in range(1, 9)), games=tuple(games), rounds=3)
    assert {
        NAMES.index(name) + 1: (row["#"], row["Pts"], {code: row[code] for code in ("BH", "SB", "WIN")})
        for name, row in (await club.standings(round=3)).items()
    } == gacrux_standings(event, ["BH", "SB", "WIN"])
    assert text(await club.mod("pairings")) == pairings
    assert "It was played" in club.pings("Eve")[-1].content


async def test_a_correction_shows_who_moves_and_is_refused_if_the_game_has_changed(club):
    await club.play_round(await club.start())
    asked = await club.mod("mod result", player="Cat", result="win")
    assert "Cat: 3 → 1 (points 0 → 1)" in text(asked)
    await club.correct(player="Cat", result="draw")
    assert "already decided: Ann drew" in text(await club.press("Morgan", "correct", asked))


async def test_a_correction_mends_the_tables_already_posted(club):
    await club.play_round(await club.start())
    await club.next_round()
    await club.correct(player="Cat", result="win", round=1)
    [posted] = club.said("Standings after round 1")
    assert table(posted)["Cat"]["Pts"] == 1


async def test_an_adjustment_shows_with_its_reason_and_can_be_undone(club):
    await club.play_round(await club.start())
    await club.mod("mod adjust", player="Ann", points="-0,5", reason="Late twice")
    assert (await club.points())["Ann"] == Fraction(1, 2)
    assert "Ann: -0.5 by a moderator: Late twice" in text(await club.mod("standings"))
    await club.undo()
    assert (await club.points())["Ann"] == 1
