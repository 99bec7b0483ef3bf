"""Every list and text in an archive has a limit, and namesakes keep their numbers."""

import json
from fractions import Fraction

import pytest

from core.errors import Refusal
from core.league import archive
from core.league.archive.checks import read_checked
from core.league.rules.archive import bring_in
from core.league.rules.registration import entries
from core.league.rules.rulings.decisions import adjust
from tests.support.rules import Club

ADJUSTMENT = {"points": "1", "round": 0, "reason": "x"}
GAME = {"first": 1, "second": 2}
ROUNDS_OFF = {number: {"outcome": "zero-bye", "requested": False} for number in range(1, 101)}


def players(count=1, **own):
    return {"players": [{"name": "Ann", **own}] * count}


def rounds(**played):
    return players(2) | {"rounds": [{"games": [], **played}]}


@pytest.mark.parametrize(
    ("file", "named"),
    [
        (players(adjustments=[ADJUSTMENT] * 201), "201 adjustments for one player, and the limit is 200"),
        (players(51, adjustments=[ADJUSTMENT] * 200), "10,200 adjustments, and the limit is 10,000"),
        (players(501, bookings=ROUNDS_OFF), "50,100 rounds off"),
        (players(team={"members": [1] * 25}), "25 members"),
        (players(team={"members": [], "line_ups": {1: [None] * 13}}), "13 boards in one line-up"),
        (players(101, team={"members": [], "line_ups": dict.fromkeys(ROUNDS_OFF, ())}), "10,100 line-ups"),
        (players(decklist="x" * 8001), "8,001 characters"),
        (players() | {"name": "x" * 8001}, "8,001 characters"),
        (players() | {"seed_order": [1] * 4097}, "4,097 seeds"),
        (players() | {"apart": [[1, 2]] * 100_001}, "100,001 pairs"),
        (players() | {"bans": dict.fromkeys(range(4097), "1")}, "4,097 bans"),
        (players() | {"cut": {"seeds": [], "after": 0, "gone": [*range(4097)]}}, "4,097 players in its cut"),
        (players() | {"settings": {"tiebreaks": ["BH"] * 101}}, "101 items"),
        (rounds(replaced=[GAME] * 4097), "4,097 games"),
        (rounds(byes=dict.fromkeys(range(4097), "zero-bye")), "4,097 byes"),
        (rounds(matches=[GAME] * 4097), "4,097 matches"),
        (rounds(matches=[GAME | {"boards": [[1, 2]] * 13}]), "13 boards in one match"),
        (rounds(games=[GAME | {"evidence": ["x"] * 101}]), "101 pieces of evidence for one game"),
        (rounds(games=[GAME | {"evidence": ["x"] * 100}] * 1001), "100,100 pieces of evidence"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_long_a_list_is_refused_by_name(file, named):
    with pytest.raises(Refusal, match=named):
        read_checked(json.dumps(file).encode())


def test_neither_repeated_imports_nor_commands_pass_the_limit_of_adjustments():
    club, full = Club(1), read_checked(json.dumps(players(adjustments=[ADJUSTMENT] * 200)).encode())
    club.mod(bring_in, full)
    with pytest.raises(Refusal, match="200 for one player"):
        club.mod(bring_in, full)
    with pytest.raises(Refusal, match="200 for one player"):
        club.mod(adjust, 1, Fraction(1), "One more")


def test_namesakes_keep_their_numbers_through_a_file():
    club, other = Club(3), Club(0)
    club.mod(entries.edit, 1, entries.Details(name="Cat"))
    club.mod(entries.edit, 2, entries.Details(name="Cat"))
    other.mod(bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert other.names([1, 2, 3]) == ["Cat (2)", "Cat (3)", "Cat"]


def test_namesakes_without_numbers_get_the_free_ones():
    club = Club(0)
    file = {"players": [{"name": name} for name in ("Ann", "Ann (3)", "ann", "Ann")]}
    club.mod(bring_in, read_checked(json.dumps(file).encode()))
    assert club.names([1, 2, 3, 4]) == ["Ann", "Ann (3)", "ann (2)", "Ann (4)"]
