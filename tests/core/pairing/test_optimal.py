"""Whole events against brute force, and large fields against published totals."""

import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.formats import read_tournament
from core.pairing import pair_in_order, pair_round
from tests.core.pairing.events import seeded_rounds
from tests.core.pairing.oracle import Oracle, appearances, games_of
from tests.support.shared import SHARED, needs_shared


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_every_round_is_the_best_there_is(seed):
    for tournament in seeded_rounds(seed):
        oracle, pairing = Oracle(tournament), pair_round(tournament)
        best = oracle.fewest_faults()
        assert appearances(pairing) == sorted(oracle.players)
        assert oracle.faults(games_of(pairing)) == best
        assert pairing.rematches == best[1]
        assert bool(pairing.warnings) == any(best[:2])
        assert pairing.optimal
        halves = oracle.halves(pairing.bye)
        if oracle.faults(halves) == best:
            assert set(map(frozenset, games_of(pairing))) == set(map(frozenset, halves))
        for board, game in enumerate(pairing.games, start=1):
            higher = min(game, key=oracle.players.index)
            assert game[0] == (oracle.white(game, board) if tournament.colours else higher)


@pytest.mark.parametrize("seed", range(60, 80))
def test_the_rest_is_the_best_around_what_is_set_by_hand(seed):
    dice = random.Random(seed)
    for tournament in seeded_rounds(seed):
        oracle = Oracle(tournament)
        drawn = dice.sample(oracle.players, len(oracle.players))
        fixed = [(drawn.pop(), drawn.pop())] if len(drawn) > 1 else []
        if len(drawn) % 2 and dice.random() < 0.5:
            fixed.append((drawn.pop(), None))
        best, quick = pair_round(tournament, fixed), pair_in_order(tournament, fixed)
        assert oracle.faults(games_of(best)) == oracle.fewest_faults(fixed)
        for pairing in (best, quick):
            assert appearances(pairing) == sorted(oracle.players)
            assert set(fixed) <= set(games_of(pairing))
            assert pairing.rematches == oracle.faults(games_of(pairing))[1]


@pytest.mark.parametrize("seed", range(10))
def test_the_same_results_give_the_same_round_in_whatever_order_they_came(seed):
    for tournament in seeded_rounds(seed):
        backwards = replace(tournament, games=tournament.games[::-1], byes=tournament.byes[::-1])
        assert pair_round(backwards) == pair_round(tournament)


@needs_shared
@pytest.mark.parametrize(
    ("size", "players", "bye", "squared_gaps", "clashes"),
    [
        (32, 32, None, 23, 6),
        (128, 128, None, 14, 14),
        (512, 511, 502, 9, 27),
        (1024, 1021, 982, 10, 24),
        (2048, 2047, 2016, 7, 36),
    ],
)
def test_reference_fields_are_paired_with_the_expected_faults(size, players, bye, squared_gaps, clashes):
    tournament = read_tournament((SHARED / "pairing-inputs" / f"swiss-{size}.trf").read_bytes())
    pairing = pair_round(tournament)
    _, rematches, _, _, gaps, _, same_due, _ = Oracle(tournament).faults(games_of(pairing))
    assert len(set(appearances(pairing))) == len(appearances(pairing)) == players
    assert (pairing.round, pairing.bye, rematches, pairing.optimal) == (9, bye, 0, True)
    assert (gaps / Fraction(1, 2) ** 2, same_due) == (squared_gaps, clashes)
