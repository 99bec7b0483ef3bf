"""Asking for a round off."""

import pytest

from tests.support.league import NAMES
from tests.support.points import HALF
from tests.support.reading import text


async def test_a_bye_can_be_taken_back_until_its_round_is_published(club):
    await club.open(4, rounds=3)
    await club.press("Ann", "take_back_bye", await club.do("Ann", "bye", round=1))
    await club.do("Bob", "bye", round=1)
    assert "is the last" in text(await club.do("Bob", "bye", round=3))
    assert "has 3 rounds" in text(await club.do("Bob", "bye", round=4))
    assert await club.next_round() == [("Ann", "Cat")]
    assert await club.points() == {"Dan": 1, "Bob": HALF, "Ann": 0, "Cat": 0}
    assert "already published" in text(await club.do("Bob", "bye", round=1, cancel=True))


@pytest.mark.parametrize(("off", "games"), [(1, 2), (2, 1), (4, 0)])
async def test_those_with_the_round_off_are_not_paired_and_everyone_is_told_once(club, off, games):
    await club.open(5, rounds=3)
    for name in NAMES[:off]:
        await club.do(name, "bye", round=1)
    assert len(await club.next_round()) == games
    assert all(len(club.pings(name)) == 1 for name in NAMES[:5])


async def test_pairing_says_why_when_nobody_is_left_to_pair(club):
    await club.open(5, rounds=3)
    for name in NAMES[:5]:
        await club.do(name, "bye", round=1)
    assert "Everyone has round 1 off" in text(await club.mod("round pair"))
    for name in NAMES[:5]:
        await club.do(name, "drop")
    assert "at least two" in text(await club.mod("round pair"))


async def test_shortening_the_league_frees_or_devalues_booked_byes(club):
    await club.open(rounds=5, requested_byes=1)
    await club.do("Ann", "bye", round=4)
    await club.do("Bob", "bye", round=3)
    await club.set(rounds=3)
    assert "taken back" in text(await club.do("Ann", "bye", round=4, cancel=True))
    assert "for no points" in text(await club.do("Bob", "player"))
