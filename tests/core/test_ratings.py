"""Glicko-2, against Glickman's example."""

from math import isfinite
from random import Random

import pytest

from core.ratings import Rating, bounded, glicko2, idle

PLAYER = Rating(1500, 200, 0.06)


def test_glickmans_example():
    games = [(Rating(1400, 30, 0.06), 1), (Rating(1550, 100, 0.06), 0), (Rating(1700, 300, 0.06), 0)]
    after = glicko2(PLAYER, games)
    assert (after.rating, after.deviation) == pytest.approx((1464.0507, 151.5165), abs=0.0001)
    assert after.volatility == pytest.approx(0.059996, abs=0.0000005)


def test_an_idle_period_only_widens_the_deviation_and_never_past_a_newcomers():
    assert glicko2(PLAYER, []) == pytest.approx((1500, 200.2714, 0.06), abs=0.0001)
    assert idle(PLAYER, 3) == pytest.approx(glicko2(glicko2(glicko2(PLAYER, []), []), []))
    assert idle(PLAYER, 10_000).deviation == glicko2(Rating(), []).deviation == 350


def test_a_deviation_above_110_is_provisional():
    assert Rating(deviation=110.1).provisional and not Rating(deviation=110).provisional


@pytest.mark.parametrize("gap", [0, 3400, 10**6])
def test_an_upset_of_any_size_raises_the_winner(gap):
    after = glicko2(Rating(100), [(Rating(100 + gap, 30), 1)])
    assert all(map(isfinite, after)) and after.rating > 100


def test_wild_results_never_throw_a_rating_far():
    chance, player = Random(1), Rating()
    for _ in range(300):
        opponent = Rating(chance.choice([100, 1500, 3500]), chance.choice([30, 350]))
        games = [(opponent, chance.choice([0, 1]))] * chance.choice([1, 3, 60])
        player = bounded(player, glicko2(player, games))
        assert abs(player.rating) < 10_000 and player.volatility <= 0.1
