"""Whether the odd bye must be claimed, when the league goes on before the last game is settled."""

import pytest

from core.league.rules.no_shows import claims
from core.league.rules.registration import byes
from core.league.settings import DAY, WEEK
from tests.support.rules import START, Club


@pytest.mark.parametrize(
    ("story", "expected"),
    [("an offer", []), ("the deadline", ["Cat"]), ("a claim", ["Cat"]), ("an objection", [])],
)
def test_only_whoever_stands_to_forfeit_must_claim_it(story, expected):
    club = Club(5).next_round()
    club.offer("Ann", START + DAY)
    club.wait(WEEK if story == "the deadline" else DAY)
    if story in ("a claim", "an objection"):
        game = club.do("Ann", claims.claim, None)
    if story == "an objection":
        club.do("Cat", claims.object_to, game.id, game.claim.id)
    assert [name for name in ("Ann", "Cat") if byes.must_claim(club.league, club.id(name), 2)] == expected
