"""A real club tournament, replayed through the slash commands."""

import json
from fractions import Fraction

import pytest

from core.formats import read_tournament
from core.tournament import Outcome
from tests.support.haste import in_haste  # noqa: F401
from tests.support.reading import text
from tests.support.shared import EVENTS, needs_shared

pytestmark = pytest.mark.slow


@needs_shared
async def test_a_real_club_event_with_half_byes_replays_to_its_reference_table(club):
    event = read_tournament((EVENTS / "club-15-half-byes.trf").read_bytes())
    expected = json.loads((EVENTS / "club-15-half-byes.expected.json").read_text())
    await club.open(0, rounds=7, colours="on")
    for player in event.players:
        await club.do(f"p{player.number}", "register", rating=player.rating)

    for number in range(1, 8):
        for bye in (bye for bye in event.byes if bye.round == number):
            if bye.outcome is Outcome.HALF_BYE:
                assert "worth a draw" in text(await club.do(f"p{bye.player}", "bye", round=number))
        games = [game for game in event.games if game.round == number]
        present = {side for game in games for side in (game.first, game.second)}
        present |= {
            bye.player for bye in event.byes if bye.round == number and bye.outcome is not Outcome.ZERO_BYE
        }
        for absent in {player.number for player in event.players} - present:
            await club.mod("mod bye", player=f"p{absent}", worth="nothing")
        for game in games:
            await club.mod("round set", first=f"p{game.first}", second=f"p{game.second}")
        await club.mod("round publish")
        for game in games:
            if game.first_outcome.played:
                await club.play(f"p{game.first}", f"p{game.second}", game.first_outcome.value)
            else:
                loser = game.first if game.first_outcome is Outcome.FORFEIT_LOSS else game.second
                await club.mod("mod forfeit", player=f"p{loser}")

    shown = await club.standings()
    for number, values in expected["values"].items():
        row = shown[f"p{number}"]
        assert [row[code] for code in ("Pts", "BH", "SB", "WIN")] == [
            Fraction(values[code]) for code in ("PTS", "BH", "SB", "WIN")
        ]
        assert row["#"] == expected["orders"]["BH,SB,WIN"][number]
