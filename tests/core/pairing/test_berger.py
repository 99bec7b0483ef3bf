from collections import Counter
from itertools import combinations, permutations

import pytest
from gacrux.berger import bergertables

from core.errors import Refusal
from core.pairing import berger_rounds

SIZES = range(2, 65)


def written(rounds):
    return " / ".join(" ".join(f"{white}-{black}" for white, black in games) for games in rounds)


def colours(rounds, player):
    return "".join("wb"[game.index(player)] for games in rounds for game in games if player in game)


def test_six_players_follow_the_handbook():
    assert (
        written(berger_rounds(6, 1)) == "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"
    )


def test_whoever_would_meet_the_missing_player_is_free():
    assert written(berger_rounds(5, 1)) == "2-5 3-4 / 5-3 1-2 / 3-1 4-5 / 1-4 2-3 / 4-2 5-1"


def test_a_double_swaps_the_first_cycles_last_two_rounds():
    assert written(berger_rounds(4, 2)) == "1-4 2-3 / 2-4 3-1 / 4-3 1-2 / 4-1 3-2 / 3-4 2-1 / 4-2 1-3"


def test_tables_match_gacrux():
    for size in SIZES[1:]:
        tables = [games.values() for games in bergertables(size)["pairing"].values()]
        assert berger_rounds(size, 1) == [
            [(game["white"], game["black"]) for game in games if max(game.values()) <= size]
            for games in tables
        ]


def test_everyone_meets_once_or_once_with_each_colour():
    for size in SIZES:
        players = range(1, size + 1)
        single, double = berger_rounds(size, 1), berger_rounds(size, 2)
        assert sorted(tuple(sorted(game)) for games in single for game in games) == [
            *combinations(players, 2)
        ]
        assert sorted(game for games in double for game in games) == [*permutations(players, 2)]
        assert all(len(set(sum(games, ()))) == size - size % 2 for games in double)


def test_the_top_half_of_an_even_field_has_the_extra_white():
    for size in SIZES:
        whites = Counter(white for games in berger_rounds(size, 1) for white, _ in games)
        for player in range(1, size + 1):
            assert whites[player] == (size - 1) // 2 + (size % 2 == 0 and player <= size // 2)


@pytest.mark.parametrize("cycles", [1, 2])
def test_nobody_has_a_colour_three_times_running(cycles):
    for size in range(2, 25):
        rounds = berger_rounds(size, cycles)
        for player in range(1, size + 1):
            assert "www" not in colours(rounds, player) and "bbb" not in colours(rounds, player), size


@pytest.mark.parametrize(
    ("players", "cycles", "words"), [(1, 1, "2 to 64"), (65, 1, "2 to 64"), (4, 3, "twice")]
)
def test_sizes_out_of_range_are_refused(players, cycles, words):
    with pytest.raises(Refusal, match=words):
        berger_rounds(players, cycles)
