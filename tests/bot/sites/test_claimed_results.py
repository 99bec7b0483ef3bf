"""A result that was claimed after a player left the game counts, and the cards say how it came about."""

import pytest

from core.league.settings import HOUR
from tests.support.lichess import start_on


@pytest.mark.parametrize(
    ("players", "winner", "status", "said", "points"),
    [
        (("Ann", "Bob"), "black", "timeout", "Ann left the game, and Bob claimed the win.", 1),
        (("Ann", "Bob"), None, "timeout", "A player left the game, and the other claimed a draw.", 0.5),
        (("Bob", "Ann"), "black", "timeout", "Bob left the game, and Ann claimed the win.", 0),  # asked about
        (("Ann", "Bob"), "black", "outoftime", None, 1),
    ],
)
async def test_the_card_says_who_left(club, lichess, players, winner, status, said, points):
    await start_on(club, lichess)
    link = lichess.play(*players, winner, status=status)
    await club.wait(6 * HOUR)
    [card] = [message.content for message in club.messages() if link in message.content]
    assert said in card if said else "left" not in card
    assert (await club.points())["Bob"] == points
