"""One rule at a time, worked by hand."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import repeat

import pytest

from core.errors import Refusal
from core.pairing import Pairing, pair_in_order, pair_round
from core.pairing.colours import ColourRecord, higher_has_white
from tests.core.pairing.events import adjusted, event, play

both_pairers = pytest.mark.parametrize("pair", [pair_round, pair_in_order])


def meetings(pairing):
    return {tuple(sorted(game)) for game in pairing.games}


def test_round_one_is_top_half_against_bottom_half_with_colours_alternating():
    assert pair_round(event(9)) == Pairing(round=1, games=((1, 5), (6, 2), (3, 7), (8, 4)), bye=9)


@both_pairers
def test_without_colours_the_higher_ranked_is_first(pair):
    assert pair(event(9, colours=False)).games == ((1, 5), (2, 6), (3, 7), (4, 8))
    assert pair(event(4, "1 < 3, 2 = 4", colours=False)).games == ((3, 2), (4, 1))


@both_pairers
def test_an_odd_groups_lowest_meets_the_next_groups_highest(pair):
    tournament = event(10, "1 > 6, 2 > 7, 3 > 8, 4 > 9, 5 > 10", colours=False)
    assert pair(tournament).games == ((1, 3), (2, 4), (5, 6), (7, 9), (8, 10))


@both_pairers
def test_the_last_two_are_not_left_a_rematch(pair):
    # 1 and 2 lead and have not met, but 3 and 4 have.
    tournament = event(4, "1 full, 2 full, 3 = 4", "1 > 3, 2 > 4")
    assert meetings(pair(tournament)) == {(1, 4), (2, 3)}


def test_a_field_that_draws_every_game_is_paired_without_rematches():
    tournament, seen = event(40), set()
    for _ in range(7):
        pairing = pair_round(tournament)
        assert sorted(player for game in pairing.games for player in game) == list(range(1, 41))
        assert not seen & meetings(pairing)
        seen |= meetings(pairing)
        tournament = play(tournament, pairing, repeat("="))


@pytest.mark.parametrize("size", [3, 5])
def test_byes_go_round_and_rematches_are_counted(size):
    tournament, rounds = event(size), []
    for _ in range(2 * size):
        rounds.append(pair_round(tournament))
        tournament = play(tournament, rounds[-1], repeat(">"))
    assert Counter(pairing.bye for pairing in rounds) == dict.fromkeys(range(1, size + 1), 2)
    # Every possible game is played before any is played again.
    assert sum(pairing.rematches for pairing in rounds) == size * (size - 1) // 2
    count = {3: "1 rematch", 5: "2 rematches"}[size]
    assert rounds[-1].warnings == (f"{count} could not be avoided.",)


@both_pairers
def test_those_who_dropped_or_asked_for_the_round_off_are_left_out(pair):
    assert meetings(pair(event(5, off=[2]))) == {(1, 4), (3, 5)}
    two_away = pair(event(5, off=[2], withdrawn=[5]))
    assert (two_away.games, two_away.bye) == (((1, 3),), 4)
    assert pair(event(5, off=[1, 2, 4, 5])) == Pairing(round=1, games=(), bye=3)
    for nobody in (event(5, off=range(1, 6)), event(5, withdrawn=range(1, 6)), event(0)):
        with pytest.raises(Refusal, match="nobody to pair in round 1"):
            pair(nobody)


@pytest.mark.parametrize(("result", "rematches"), [("=", 1), ("~", 1), ("+-", 0), ("--", 0), ("hh", 0)])
def test_what_counts_as_a_meeting(result, rematches):
    assert pair_round(event(2, f"1 {result} 2")).rematches == rematches


def test_a_postponed_game_is_a_draw_for_the_bye_too():
    # Counted as nothing, it would put 5 last.
    assert pair_round(event(5, "4 ~ 5, 1 > 2, 3 bye")).bye == 2


def test_the_bye_moves_up_to_save_a_rematch():
    # 3 is last and has had no bye, but 1 and 2 have met.
    assert pair_round(event(3, "1 > 2, 3 half", "1 half, 2 half", "2 half, 1 half")).bye == 2


@pytest.mark.parametrize(
    ("higher", "lower", "board", "white"),
    [
        ("WB", "B", 1, "lower"),  # fewer whites
        ("WBWBW", "WW", 1, "higher"),  # fewer whites would be a third running
        ("WWBB", "WB", 1, "higher"),  # so would Black for the other
        ("WBWW", "WW", 1, "lower"),  # a third running either way
        ("WB", "WBB", 1, "lower"),  # level: must beats alternating
        ("BWB", "BWB", 2, "higher"),  # level claims: the higher-ranked's due colour
        ("BW", "BW", 1, "lower"),
        ("", "B", 1, "lower"),
        ("", "", 1, "higher"),
        ("", "", 2, "lower"),
    ],
)
def test_who_has_white(higher, lower, board, white):
    records = [ColourRecord.of(had) for had in (higher, lower)]
    assert higher_has_white(*records, board) == (white == "higher")


def test_colours_outrank_top_half_against_bottom_half():
    # The winners 1 and 3 had White, 2 and 4 Black.
    pairing = pair_round(event(8, "1 > 5, 6 < 2, 3 > 7, 8 < 4"))
    assert meetings(pairing).isdisjoint({(1, 3), (2, 4), (5, 7), (6, 8)})
    assert [{first for first, _ in boards} for boards in (pairing.games[:2], pairing.games[2:])] == [
        {2, 4},
        {5, 7},
    ]


@both_pairers
def test_pairs_set_by_hand_keep_their_colours_and_the_rest_is_mended(pair):
    pairing = pair(event(7, colours=False), [(7, 2), (1, None)])
    assert (pairing.games, pairing.bye) == (((7, 2), (3, 5), (4, 6)), 1)


def test_rematches_set_by_hand_are_told_from_unavoidable_ones():
    pairing = pair_round(event(4, "1 > 3, 4 < 2"), [(1, 3)])
    assert (pairing.games, pairing.rematches) == (((1, 3), (2, 4)), 2)
    assert pairing.warnings == (
        "1 rematch could not be avoided, given what was set by hand.",
        "The pairs set by hand include 1 rematch.",
    )


@both_pairers
@pytest.mark.parametrize(
    ("tournament", "fixed", "reason"),
    [
        (event(4), [(1, 1)], "Player 1 is set by hand twice"),
        (event(4), [(1, 2), (3, 2)], "Player 2 is set by hand twice"),
        (event(5), [(1, None), (1, 2)], "Player 1 is set by hand twice"),
        (event(4), [(1, 9)], "no player number 9"),
        (event(4, off=[3]), [(1, 3)], "Player 3 is not in round 1"),
        (event(4, withdrawn=[3]), [(3, None)], "Player 3 is not in round 1"),
        (event(4), [(1, None)], "4 players, so there is no bye"),
        (event(5), [(1, None), (2, None)], "one bye, and 2 are set"),
        (event(4, "1 > 3, 4 ? 2"), [], r"1 game still open: Player 4 v Player 2 \(round 1\)\. "),
        (
            event(30, ",".join(f"{n} ? {n + 15}" for n in range(1, 16))),
            [],
            r"15 games still open: .*Player 10 v Player 25 \(round 1\); and 5 more\.",
        ),
        (event(4097), [], "At most 4096 players"),
        (event(2, *["1 = 2"] * 128), [], "at most 128 rounds"),
    ],
)
def test_what_cannot_be_paired_is_refused_with_its_reason(pair, tournament, fixed, reason):
    with pytest.raises(Refusal, match=reason):
        pair(tournament, fixed)


def test_weights_too_large_for_the_matching_are_refused():
    with pytest.raises(Refusal, match="too finely divided"):
        pair_round(adjusted(event(48), {1: 10**12, 2: Fraction(1, 10_000)}))


@both_pairers
def test_adjustments_count_in_the_scores(pair):
    tournament = adjusted(event(4, colours=False), {4: Fraction(1, 3), 3: Fraction(1, 4), 1: -1})
    assert pair(tournament).games == ((4, 3), (2, 1))


@both_pairers
def test_the_top_seed_can_start_with_black(pair):
    assert pair(event(6, top_seed_white=False)).games == ((4, 1), (2, 5), (6, 3))


@both_pairers
def test_forbidden_pairs_are_kept_apart(pair):
    assert meetings(pair(event(4, forbidden=((3, 1), (1, 2))))) == {(1, 4), (2, 3)}


def test_rematches_are_better_than_a_forbidden_pair():
    pairing = pair_round(event(4, "1 > 3, 2 > 4", forbidden=((1, 2), (1, 4))))
    assert (meetings(pairing), pairing.rematches) == ({(1, 3), (2, 4)}, 2)


def test_the_bye_moves_up_to_keep_a_forbidden_pair_apart():
    assert pair_round(event(3, forbidden=((1, 2),))).bye == 2


@both_pairers
@pytest.mark.parametrize(("fixed", "how"), [([], "Paired"), ([(1, 2)], "Set by hand")])
def test_a_forbidden_pair_that_meets_anyway_is_named(pair, fixed, how):
    pairing = pair(event(2, forbidden=((2, 1),)), fixed)
    assert pairing.games == ((1, 2),)
    assert pairing.warnings == (f"{how} although they must not meet: Player 1 v Player 2.",)


def test_the_fallback_does_not_claim_to_be_optimal():
    pairing = pair_in_order(event(4))
    assert not pairing.optimal
    assert "a better pairing may exist" in pairing.warnings[0]


def test_the_fallback_pairs_the_largest_field_without_the_matching_library():
    script = """
import sys
from core.pairing import pair_in_order
from core.tournament import Player, Tournament
pairing = pair_in_order(Tournament(players=tuple(Player(n, "") for n in range(1, 4096))))
print(len(pairing.games), pairing.bye, "rustworkx" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["2047", "4095", "False"]
