import random
import subprocess
import sys
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament
from core.pairing import DutchUnavailable, pair_dutch
from core.tournament import Bye, Game, Outcome, Player, Points
from tests.support.events import RESULTS, event, large_swiss
from tests.support.oracle import trf_text
from tests.support.shared import SHARED, needs_shared


def command_line(path):
    """gacrux's own answer, with 0 for the bye's opponent."""
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", path, "-p", "-m", "dutch", "-dT"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return {tuple(map(int, line.split())) for line in lines[1:] if line}


def pairs(pairing):
    return {*pairing.games, *([(pairing.bye, 0)] if pairing.bye else [])}


@needs_shared
@pytest.mark.parametrize("size", [32, 128])
@pytest.mark.slow
def test_reference_inputs_match_the_command_line(size):
    path = SHARED / "pairing-inputs" / f"swiss-{size}.trf"
    assert pairs(pair_dutch(read_tournament(path.read_bytes()))) == command_line(path)


@pytest.mark.parametrize(("size", "points"), [(21, "1/0.5/0"), (30, "3/1/0")])
@pytest.mark.slow
def test_made_up_events_match_the_command_line(tmp_path, size, points):
    made = replace(large_swiss(size, rounds=4), points=Points.parse(points), planned_rounds=5)
    path = tmp_path / "event.trf"
    path.write_text(trf_text(made).replace("142 4", "142 5\n152 W"))
    assert pairs(pair_dutch(made)) == command_line(path)


def test_round_1_is_top_half_against_bottom_half():
    pairing = pair_dutch(event(7))
    assert (pairing.round, pairing.games, pairing.bye) == (1, ((1, 4), (5, 2), (3, 6)), 7)
    assert pairing.warnings == ()
    assert pair_dutch(event(4, top_seed_white=False)).games == ((3, 1), (2, 4))


def test_start_numbers_may_have_gaps():
    players = tuple(Player(number, "Ana") for number in (3, 10, 11, 40))
    made = replace(event(0, "3 1-0 11, 40 0-1 10"), players=players)
    assert pair_dutch(made).games == ((10, 3), (11, 40))


def test_those_who_have_left_or_booked_a_bye_sit_out():
    made = event(6)
    players = (replace(made.players[0], withdrawn=True), *made.players[1:])
    byes = (Bye(1, 3, Outcome.HALF_BYE), Bye(2, 4, Outcome.HALF_BYE))
    assert pair_dutch(replace(made, players=players, byes=byes)).games == ((2, 5), (6, 4))


def test_forbidden_pairs_are_kept_apart():
    assert pair_dutch(event(4, forbidden=((3, 1),))).games == ((1, 4), (3, 2))


def test_adjustments_count():
    made = event(5)
    players = (replace(made.players[0], adjustment=Fraction(-3)), *made.players[1:])
    pairing = pair_dutch(replace(made, players=players))
    assert (pairing.bye, {frozenset(game) for game in pairing.games}) == (
        1,
        {frozenset((2, 4)), frozenset((3, 5))},
    )


def test_a_postponed_game_counts_as_a_draw():
    drawn, postponed = (event(8, f"1 {result} 5, 6 0-1 2, 3 = 7, 8 1-0 4") for result in ("=", "postponed"))
    assert pair_dutch(postponed) == pair_dutch(drawn)


def test_an_open_game_is_no_reason_to_change_pairer():
    with pytest.raises(Refusal, match="still open") as refused:
        pair_dutch(event(4, "1 open 3, 4 = 2"))
    assert not isinstance(refused.value, DutchUnavailable)


def test_pairs_set_by_hand_stand_and_the_rest_are_paired():
    pairing = pair_dutch(event(7), [(2, 1), (3, None)])
    assert (pairing.games, pairing.bye) == (((2, 1), (4, 6), (7, 5)), 3)
    assert pair_dutch(event(3), [(3, 2)]).bye == 1
    assert pair_dutch(event(2, "1 = 2"), [(1, 2)]).rematches == 1


@pytest.mark.parametrize(
    ("made", "said"),
    [
        (event(513), "at most 512 players"),
        (event(2, "1 = 2"), "no legal Dutch pairing"),
        (event(1, "1 U"), "no legal Dutch pairing"),
        (event(2, forbidden=((1, 2),)), "no legal Dutch pairing"),
        (event(4, points=Points(draw=Fraction(3333, 10_000))), "point system"),
    ],
)
def test_it_says_why_it_cannot_pair_and_offers_the_default(made, said):
    with pytest.raises(DutchUnavailable, match=f"{said}.*default pairer"):
        pair_dutch(made)


def test_without_the_extra_it_points_to_the_default_pairer(monkeypatch):
    monkeypatch.setitem(sys.modules, "gacrux.pairingdutch", None)
    with pytest.raises(DutchUnavailable, match=r"not installed.*default pairer"):
        pair_dutch(event(4))


@pytest.mark.parametrize("seed", range(12))
def test_whole_events_keep_the_absolute_rules(seed):
    chance = random.Random(seed)
    made = event(chance.randint(14, 21), points=Points.parse(chance.choice(["1/0.5/0", "3/1/0", "3/2/1"])))
    made = replace(made, forbidden=((1, 2), (3, 10)), colours=seed % 2 == 0)
    barred, had_bye = set(made.forbidden), set()
    for number in range(1, 6):
        away, leaver = chance.sample(made.players, 2)
        players = tuple(replace(it, withdrawn=True) if it is leaver else it for it in made.players)
        made = replace(made, players=players, byes=(*made.byes, Bye(number, away.number, Outcome.HALF_BYE)))
        pairing = pair_dutch(made)
        seated = sorted(player for pair in pairs(pairing) for player in pair if player)
        assert seated == [it.number for it in players if not it.withdrawn and it is not away]
        assert barred.isdisjoint(tuple(sorted(game)) for game in pairing.games)
        assert pairing.bye not in had_bye

        results = [RESULTS[chance.choice(["1-0", "0-1", "="] * 3 + ["--"])] for _ in pairing.games]
        games = [Game(number, *game, *result) for game, result in zip(pairing.games, results, strict=True)]
        byes = [Bye(number, pairing.bye, Outcome.PAIRING_BYE)] if pairing.bye else []
        barred.update(tuple(sorted((it.first, it.second))) for it in games if it.first_outcome.played)
        had_bye.update(bye.player for bye in byes)
        made = replace(made, rounds=number, games=(*made.games, *games), byes=(*made.byes, *byes))
