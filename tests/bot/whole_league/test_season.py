"""A whole league, checked against FIDE's tie-break checker."""

import random

import pytest

from core.tournament import Bye, Game, Outcome, Player, Points, Tournament
from tests.support.haste import in_haste  # noqa: F401
from tests.support.league import NAMES
from tests.support.oracle import gacrux_standings
from tests.support.reading import text
from tests.support.tables import table

pytestmark = pytest.mark.slow

OUTCOMES = {
    "win": (Outcome.WIN, Outcome.LOSS),
    "loss": (Outcome.LOSS, Outcome.WIN),
    "draw": (Outcome.DRAW, Outcome.DRAW),
    "forfeit-win": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "double-forfeit": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "unplayed-draw": (Outcome.HALF_BYE, Outcome.HALF_BYE),
    "half-point": (Outcome.HALF_BYE, Outcome.ZERO_BYE),
}
PLAYED = ["win", "loss", "draw"]
CODES = ["BH", "SB", "WIN"]


async def test_the_table_equals_gacrux_after_every_round(club):
    chance, points = random.Random(0), "3/1/0"
    number = {name: place for place, name in enumerate(NAMES, 1)}
    rulings = list(OUTCOMES)[3:]
    games, byes, playing = [], [], set(NAMES[:8])
    await club.open(8, rounds=5, points=points, colours="on")

    for round_number in range(1, 6):
        if round_number == 2:
            await club.do("Ivy", "register")
            playing.add("Ivy")
        if round_number == 5:
            await club.do("Cat", "drop")
            playing.remove("Cat")
        pairs = await club.next_round()
        for name in playing - {name for pair in pairs for name in pair}:
            byes.append(Bye(round_number, number[name], Outcome.PAIRING_BYE))
        for board, (first, second) in enumerate(pairs):
            result = rulings.pop() if board == 1 and rulings else chance.choice(PLAYED)
            if result in PLAYED:
                await club.report(first, result)
                await club.press(second, "confirm")
            else:
                await club.mod("mod result", player=first, result=result)
            games.append(Game(round_number, number[first], number[second], *OUTCOMES[result]))

        event = Tournament(
            players=tuple(Player(number[name], name) for name in NAMES[: 8 if round_number == 1 else 9]),
            games=tuple(games),
            byes=tuple(byes),
            rounds=round_number,
            points=Points.parse(points),
        )
        shown = table(club.channel.last_message)
        assert {
            number[name]: (row["#"], row["Pts"], {code: row[code] for code in CODES})
            for name, row in shown.items()
        } == gacrux_standings(event, CODES)

    assert "Final standings" in text(club.channel.last_message)
    assert "has been played" in text(await club.mod("round pair"))
