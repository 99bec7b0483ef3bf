import pytest
from msgspec.structs import replace

from core.pairing import crowding, reasons
from core.tournament import Points
from tests.support.events import event


@pytest.mark.parametrize(("players", "rounds"), [(2, 2), (4, 4), (5, 6), (8, 8)])
def test_more_rounds_than_opponents_make_rematches_certain(players, rounds):
    assert "certain" in crowding(players, rounds)
    assert "round robin" in crowding(players, rounds)


@pytest.mark.parametrize(("players", "rounds"), [(5, 5), (6, 4), (6, 5), (8, 6), (8, 7), (10, 9)])
def test_fields_that_reach_dead_ends_are_warned(players, rounds):
    assert "may well need rematches" in crowding(players, rounds)


@pytest.mark.parametrize(("players", "rounds"), [(0, 3), (3, 3), (4, 3), (8, 5), (10, 7), (16, 9), (None, 5)])
def test_roomy_fields_are_not(players, rounds):
    assert crowding(players, rounds) is None


def test_a_field_too_large_for_a_round_robin_is_not_offered_one():
    assert crowding(70, 70).endswith("Choose fewer rounds.")


def test_a_new_league_is_told_how_many_players_it_needs():
    assert "at least 9 players" in crowding(None, 7)
    assert crowding(8, 7) and not crowding(9, 7)


def test_a_first_bye_is_explained():
    assert reasons(event(3), [(1, 2)], 3) == [
        "Player 3 has the bye, as the lowest-ranked player who has not had one."
    ]
    assert reasons(event(3), [(1, 2)], None) == []


def test_an_earlier_bye_is_passed_over():
    tournament = event(3, "1 = 2, 3 U", points=Points(bye=0))
    assert reasons(tournament, [(3, 1)], 2) == [
        "Player 2 has the bye, as the lowest-ranked player who has not had one.",
        "Passed over for having had a bye or a forfeit win: Player 3.",
        "Player 1 (0.5) is paired down, and Player 3 (0) up.",
    ]


def test_the_bye_moves_up_to_save_a_rematch():
    assert reasons(event(3, "1 = 2, 3 Z"), [(3, 1)], 2)[:2] == [
        "Player 2 has the bye, as the next in line.",
        "Passed over to avoid a rematch, or to keep a pair set by hand: Player 3.",
    ]


def test_a_second_bye_is_explained():
    tournament = event(3, "1 1-0 2, 3 U", "3 0-1 1, 2 U", "2 1-0 3, 1 U")
    assert reasons(tournament, [(2, 1)], 3)[0].endswith("lowest-ranked player with the fewest byes so far.")


def test_the_dutch_bye_goes_by_score_alone():
    assert reasons(event(3), [(1, 3)], 2, dutch=True) == [
        "Player 2 has the bye by the Dutch rules, on the lowest score of anyone who has not had one."
    ]


def test_scores_include_adjustments():
    tournament = event(4, "1 1-0 2, 3 = 4")
    players = (replace(tournament.players[0], adjustment=-1), *tournament.players[1:])
    assert reasons(replace(tournament, players=players), [(3, 1)], None) == [
        "Player 3 (0.5) is paired down, and Player 1 (0) up."
    ]


def test_rematches_then_forbidden_pairs_then_scores():
    tournament = event(4, "1 1-0 2, 3 -- 4", "2 postponed 1, 3 Z, 4 Z", forbidden=((3, 4),))
    assert reasons(tournament, [(4, 3), (2, 1)], None) == [
        "Player 2 and Player 1 meet again: they were paired in rounds 1 and 2.",
        "Player 4 and Player 3 meet, though they were to be kept apart.",
        "Player 1 (1.5) is paired down, and Player 2 (0.5) up.",
    ]
