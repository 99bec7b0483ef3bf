import pytest

from core.scoring import standings
from core.tournament import Format
from tests.core.scoring.tables import ranks
from tests.support.events import event, numbers, with_players


def test_a_leader_nobody_could_catch_is_placed_though_the_others_never_met():
    tournament = event(3, "1 1-0 2, 3 F", "1 1-0 3, 2 F", "2 F, 3 F")
    assert ranks(tournament, "DE") == {1: 1, 2: 2, 3: 2}
    assert [row.values["DE"] for row in standings(tournament, ["DE"])] == [1, 2, 2]


def test_nobody_is_placed_from_the_bottom():
    table = standings(event(3, "1 1-0 2, 3 F", "2 1-0 3"), ["DE"])
    assert [(row.rank, row.values["DE"]) for row in table] == [(1, None)] * 3


def test_a_smaller_group_starts_again():
    # The table is 2, 1½, 1½, 1, and byes level the points. Player 3 beat player 2.
    rounds = ("1 1-0 3, 2 1-0 4", "1 = 2, 3 = 4", "1 = 4, 3 1-0 2", "2 H, 3 H, 4 F")
    assert ranks(event(4, *rounds), "DE") == {1: 1, 3: 2, 2: 3, 4: 4}


def test_a_pair_that_met_twice_adds_its_average():
    # Added up, 1 would lead on 2. Averaged, each has 1, and the table separates nobody.
    tournament = event(3, "1 1-0 2, 3 F", "1 1-0 2", "2 1-0 3", "3 1-0 1, 2 F")
    assert ranks(tournament, "DE") == {1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize(
    ("kind", "code", "rank"),
    [(Format.SWISS, "DE", 1), (Format.SWISS, "DE/P", 2), (Format.ROUND_ROBIN, "DE", 2)],
)
def test_a_forfeit_counts_only_in_a_round_robin_or_when_asked_for(kind, code, rank):
    assert ranks(event(2, "1 +- 2", "2 F", format=kind), code) == {1: 1, 2: rank}


def test_an_open_game_is_not_a_meeting_even_in_a_round_robin():
    tournament = event(4, "1 1-0 2, 3 1-0 4", "2 1-0 3", "1 open 3", format=Format.ROUND_ROBIN)
    assert ranks(tournament, "DE") == {1: 1, 2: 1, 3: 1, 4: 4}


def test_listed_again_it_splits_the_group_that_is_left():
    tournament = event(3, "2 1-0 1, 3 H", "1 F, 3 H")
    assert ranks(tournament, "DE", "WIN") == {1: 1, 2: 1, 3: 3}
    assert ranks(tournament, "DE", "WIN", "DE") == {2: 1, 1: 2, 3: 3}


def test_averages_in_thirds_compare_exactly():
    # Player 1 has ⅔ + ⅙ + 1. Player 2 has 0 + ⅚ and has not met player 4, so could reach just as much.
    games = ["1 1-0 2", "1 -- 2", "1 1-0 2", "1 0-1 4", "1 = 4", "1 0-1 4", "1 1-0 3", "3 1-0 4"]
    games += ["2 1-0 3", "2 1-0 3", "2 = 3"]
    tournament = with_players(event(4, *games), adjustment=numbers("0 1 2 1"))
    assert ranks(tournament, "DE/P") == {1: 1, 2: 1, 3: 1, 4: 1}
