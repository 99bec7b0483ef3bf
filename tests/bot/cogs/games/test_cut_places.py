"""My match between the last round and the cut."""

import pytest

from tests.support.league import NAMES
from tests.support.reading import offered, text


async def test_it_says_who_is_through_and_only_they_and_the_next_can_decline(club):
    """By start number, the table is Ann, Bob, Eve who had the bye, Cat and Dan."""
    await club.play_round(await club.start(5, rounds=1, tiebreaks="TPN", cut_size=2))
    for who, said, can_decline in (
        ("Bob", "You are through to the top 2", True),
        ("Eve", "**You are next in line", True),
        ("Dan", "You did not make the top 2", False),
    ):
        card = await club.do(who, "match")
        assert text(card).startswith(said) and ("leave" in offered(card)) == can_decline
    await club.do("Bob", "drop")
    assert "staying out" in text(await club.do("Bob", "match"))
    assert "You are through" in text(await club.do("Eve", "match"))


async def test_it_promises_nothing_while_a_result_is_in_question(club):
    await club.play_round(await club.start(rounds=1, tiebreaks="TPN", cut_size=2))
    await club["Cat"].submit_modal(await club.from_match("Cat", "ask_amend"), {"verdict": "win"})
    assert text(await club.do("Bob", "match")).startswith("You are through to the top 2, as things stand")
    assert text(await club.do("Ann", "match")).startswith("Your move: answer a correction")


@pytest.mark.parametrize("boards", [1, 2])
async def test_a_teams_players_learn_whether_it_is_through_and_cannot_decline_for_it(club, boards):
    await club.open(6, boards=boards, rounds=1, tiebreaks="TPN", cut_size=2)
    await club.press("Morgan", "make_teams", await club.mod("mod balance", size=2))
    await club.mod("round pair")
    await club.mod("round publish")
    league = await club.league()
    for game in league.open_games():
        await club.mod("mod result", player=league.name(game.first), result="draw")
    cards = [await club.do(who, "match") for who in NAMES[:6]]
    assert sum("Your team is through" in text(card) for card in cards) == 4
    assert sum("Your team is next in line" in text(card) for card in cards) == 2
    assert not any("leave" in offered(card) for card in cards)
