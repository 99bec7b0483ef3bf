"""The bracket after a top cut."""

import pytest

from core.league import ranks
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.stages.brackets import seed_order
from tests.support.rules import Club


def after_cut(size, players=8):
    """A round robin ranks Ann first, Bob second and so on, without a tie. Then the top are cut."""
    club = Club(players, format="round-robin")
    while not club.league.played_out:
        club.next_round().finish_round()
    club.mod(knockout.cut, size)
    return club


@pytest.mark.parametrize("places", [2, 4, 8, 16, 64])
def test_the_best_seeds_meet_the_worst_and_the_top_two_are_in_different_halves(places):
    order = seed_order(places)
    assert sorted(order) == list(range(1, places + 1))
    assert {first + second for first, second in zip(order[::2], order[1::2], strict=True)} == {places + 1}
    assert order.index(1) < places // 2 <= order.index(2)


@pytest.mark.parametrize(
    ("size", "pairs", "byes", "name"),
    [
        (2, {"Ann-Bob"}, [], "Final"),
        (3, {"Bob-Cat"}, ["Ann"], "Semi-finals"),
        (6, {"Cat-Fay", "Dan-Eve"}, ["Ann", "Bob"], "Quarter-finals"),
        (8, {"Ann-Hal", "Bob-Gus", "Cat-Fay", "Dan-Eve"}, [], "Quarter-finals"),
    ],
)
def test_the_bracket_is_the_next_power_of_two_with_byes_for_the_top_seeds(size, pairs, byes, name):
    club = after_cut(size)
    stage = club.league.stage
    assert club.pairs(8) == pairs
    assert (club.names(stage.without_a_game(8)), stage.round_name(8)) == (byes, name)


def test_the_bracket_is_not_reseeded_after_an_upset():
    club = after_cut(8)
    club.play("Hal")
    assert club.finish_round().next_round().pairs() == {"Dan-Hal", "Bob-Cat"}


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    club = after_cut(8)
    club.rule("Dan", Verdict.DOUBLE_FORFEIT)
    assert club.finish_round().next_round().pairs() == {"Bob-Cat"}
    assert club.names(club.league.stage.without_a_game(9)) == ["Ann"]


def test_the_placing_goes_by_progress_then_by_the_table_and_games_score_no_points():
    club = after_cut(4, players=6)
    club.play("Dan")
    club.play("Cat")
    club.next_round().play("Dan")
    assert list(club.points().items()) == [
        ("Dan", 2),
        ("Cat", 3),
        ("Ann", 5),
        ("Bob", 4),
        ("Eve", 1),
        ("Fay", 0),
    ]


@pytest.mark.parametrize(("verdict", "winners"), [(Verdict.WIN, ["Bob"]), (Verdict.DOUBLE_FORFEIT, [])])
def test_only_the_final_makes_a_winner(verdict, winners):
    club = after_cut(2)
    assert ranks.winners(club.league) == []
    club.rule("Bob", verdict)
    assert club.names(ranks.winners(club.league)) == winners


def test_a_correction_after_the_cut_changes_the_table_but_not_the_seeds():
    club = after_cut(2, players=4)
    club.rule("Cat", Verdict.WIN, round=1)  # against Bob
    assert (club.points()["Bob"], club.points()["Cat"]) == (1, 2)
    assert club.names(club.league.stage.seeds) == ["Ann", "Bob"]


@pytest.mark.parametrize(("name", "why"), [("Ann", "bye"), ("Eve", "out of"), ("Hal", "did not make")])
def test_a_player_without_a_game_is_told_why(name, why):
    club = after_cut(6)
    if name == "Eve":
        club.finish_round().next_round()
    assert why in club.league.stage.why_no_game(club.id(name))
