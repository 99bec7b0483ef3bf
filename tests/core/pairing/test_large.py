"""The reduced field against all pairs, and what happens when the budget runs out."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from core.pairing import pair_round, search, swiss
from core.pairing.matching import Budget
from core.tournament import Points
from tests.core.pairing.events import adjusted, event
from tests.core.pairing.fields import large_seeded_rounds, played_out, with_leaders_who_have_met
from tests.core.pairing.oracle import Oracle, appearances, games_of


def by_all_pairs(tournament):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "SMALL_FIELD", len(tournament.players))
        return pair_round(tournament)


def assert_optimal(tournament):
    oracle, pairing = Oracle(tournament), pair_round(tournament)
    assert pairing.optimal
    assert appearances(pairing) == sorted(oracle.players)
    assert oracle.faults(games_of(pairing)) == oracle.faults(games_of(by_all_pairs(tournament)))


@pytest.mark.parametrize("seed", range(12))
def test_whole_events_equal_all_pairs(seed):
    for tournament in large_seeded_rounds(seed):
        assert_optimal(tournament)


@pytest.mark.parametrize(("leaders", "rounds"), [(2, 1), (8, 0), (8, 2), (20, 0), (20, 1), (20, 5)])
def test_leaders_who_have_all_met(leaders, rounds):
    assert_optimal(with_leaders_who_have_met(played_out(201, rounds), leaders))


@pytest.mark.parametrize("size", [52, 120])
def test_more_rounds_than_the_field_can_hold(size):
    assert_optimal(played_out(size, 55))


def test_scores_spread_thin():
    assert_optimal(played_out(200, 12, points=Points.parse("5/2/0")))
    assert_optimal(adjusted(played_out(200, 3), {number: f"{number}/100" for number in range(200)}))


@pytest.mark.parametrize("allowed", [range(0), range(150, 151), range(70, 75)])
def test_a_player_who_may_meet_almost_nobody(allowed):
    forbidden = tuple((1, other) for other in range(2, 201) if other not in allowed)
    assert_optimal(replace(played_out(200, 2), forbidden=forbidden))


def test_the_same_results_give_the_same_round_in_whatever_order_they_came():
    for tournament in large_seeded_rounds(99, sizes=(300, 300), rounds=6):
        backwards = replace(tournament, games=tournament.games[::-1], byes=tournament.byes[::-1])
        assert pair_round(backwards) == pair_round(tournament)


def test_round_one_of_the_largest_field_is_top_half_against_bottom_half():
    pairing = pair_round(event(4095, colours=False))
    assert (pairing.games, pairing.bye) == (tuple((n, n + 2047) for n in range(1, 2048)), 4095)


@pytest.mark.parametrize("seconds", [0, 0.005])  # enough for no attempt, and for the first alone
def test_past_the_budget_the_round_is_legal_and_says_it_is_not_proven(monkeypatch, seconds):
    tournament = with_leaders_who_have_met(played_out(201, 1), 20)
    monkeypatch.setattr(swiss, "Budget", lambda: Budget(seconds))
    pairing = pair_round(tournament)
    assert appearances(pairing) == list(range(1, 222))
    assert (pairing.optimal, pairing.rematches) == (False, 0)
    assert "not proven optimal" in pairing.warnings[0]


def test_past_the_budget_the_bye_still_keeps_a_forbidden_pair_apart(monkeypatch):
    monkeypatch.setattr(swiss, "Budget", lambda: Budget(0))
    pairing = pair_round(event(61, forbidden=tuple((1, other) for other in range(2, 62))))
    assert (pairing.bye, pairing.optimal, len(pairing.warnings)) == (1, False, 1)


def test_forbidden_pairs_that_cannot_be_kept_are_as_few_as_possible():
    # 40 who must not meet each other have 20 others to play, which leaves 10 games among themselves.
    tournament = event(60, forbidden=tuple(combinations(range(1, 41), 2)))
    pairing = pair_round(tournament)
    assert Oracle(tournament).faults(games_of(pairing))[0] == 10
    assert pairing.warnings[0].endswith("; and 5 more.")
