"""A Swiss stage: its length, its pairs and its byes."""

import pytest

from core.league.results import Verdict
from core.league.rules.registration import byes, leaving
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.mark.parametrize(("players", "rounds"), [(0, 1), (2, 1), (3, 2), (4, 2), (5, 3), (8, 3), (9, 4)])
def test_left_alone_the_rounds_are_log2_of_the_field_rounded_up(players, rounds):
    assert Club(players).league.stage.rounds == rounds


def test_round_one_fixes_the_number_of_rounds():
    club = Club(4).next_round()
    club.join("Eve")
    assert club.league.stage.round_name(1) == "Round 1 of 2"


def test_round_one_pairs_the_top_half_with_the_bottom_half_and_the_last_seed_has_the_bye():
    club = Club(9).next_round()
    assert club.pairs() == {"Ann-Eve", "Bob-Fay", "Cat-Gus", "Dan-Hal"}
    assert club.names(club.league.stage.without_a_game(1)) == ["Ivy"]
    assert club.points()["Ivy"] == 1


def test_ratings_decide_the_seeds():
    club = Club(3)
    club.join("Bob", rating=1500)
    club.join("Cat", rating=1900)
    assert club.next_round().outcome("Ann") is Outcome.PAIRING_BYE


def test_winners_meet_winners():
    club = Club().next_round()
    club.play("Ann")
    club.play("Dan")
    assert club.next_round().pairs() == {"Ann-Dan", "Bob-Cat"}


@pytest.mark.parametrize(
    ("verdict", "rematches"), [(Verdict.WIN, 1), (Verdict.FORFEIT_WIN, 0), (Verdict.UNPLAYED_DRAW, 0)]
)
def test_only_a_played_game_is_a_meeting(verdict, rematches):
    club = Club(2, rounds=2).next_round()
    club.rule("Ann", verdict)
    assert club.draft().rematches == rematches


def test_nobody_has_a_second_bye_before_all_have_had_one():
    club = Club(3, rounds=3)
    for _ in range(3):
        club.next_round().finish_round()
    had = [entry for it in club.league.rounds.values() for entry in it.byes]
    assert sorted(club.names(had)) == ["Ann", "Bob", "Cat"]


def test_a_leaver_and_a_player_with_the_round_off_are_not_paired():
    club = Club(rounds=3)
    club.do("Ann", leaving.drop)
    club.do("Bob", byes.request, 1)
    assert club.next_round().pairs() == {"Cat-Dan"}


def test_the_same_seed_shuffles_the_same_way():
    first, again, other = (Club(9, seed, seeding="shuffle").next_round().pairs() for seed in (1, 1, 2))
    assert first == again != other
