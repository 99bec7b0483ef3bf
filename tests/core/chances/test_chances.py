"""In and out, against trying every result with the full tie-breaks."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from core.chances import ANY, GIVEN, Race, Verdict, chances
from core.chances.bounds import by_points
from core.chances.proof import by_every_result
from core.pairing import pair_round
from core.scoring import standings
from core.tournament import Bye, Format, Game, Outcome, Points, Score
from tests.support.events import event, messy_event, with_players

W, D, L, FW, FL = Outcome.WIN, Outcome.DRAW, Outcome.LOSS, Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
ENDINGS = [(W, L), (D, D), (L, W), (FW, FL), (FL, FW), (FL, FL)]
SCORES = {W: [(2, 0), (2, 1)], D: [(1, 1), (0, 0)], L: [(0, 2), (1, 2)]}
ORDERS = [("BH", "SB"), ("DE", "BH/C1", "WIN"), ("H2H/PTS", "AOB"), ("OMW", "TPN"), ()]


def race_of(tournament, places, **fields):
    return Race((tournament,), places, frozenset(it.number for it in tournament.players), **fields)


def proven(race):
    verdicts = by_points(race)
    return by_every_result(race, verdicts), verdicts


def reopened(tournament, count):
    games = sorted(tournament.games, key=lambda it: it.round)
    opened = [Game(it.round, it.first, it.second) for it in games[-count:]]
    return replace(tournament, games=(*games[:-count], *opened), planned_rounds=tournament.rounds)


def finishes(tournament, scored=False):
    """Every way for it to end, with each player's next result."""
    waiting = [it for it in tournament.games if it.first_outcome is Outcome.OPEN]
    if not waiting:
        if tournament.rounds == tournament.planned_rounds:
            yield tournament, {}
            return
        paired = pair_round(tournament)
        byes = [Bye(paired.round, paired.bye, Outcome.PAIRING_BYE)] if paired.bye else []
        games = [Game(paired.round, *it) for it in paired.games]
        onward = replace(
            tournament, rounds=paired.round, games=(*tournament.games, *games), byes=(*tournament.byes, *byes)
        )
        yield from finishes(onward)
        return
    ways = [
        (*it, score and Score(*map(Fraction, score)))
        for it in ENDINGS
        for score in (scored and SCORES.get(it[0])) or [None]
    ]
    done = [it for it in tournament.games if it not in waiting]
    for results in product(ways, repeat=len(waiting)):
        games = [
            Game(it.round, it.first, it.second, *result) for it, result in zip(waiting, results, strict=True)
        ]
        firsts = {}
        for it in reversed(games):
            firsts |= {it.first: it.first_outcome, it.second: it.second_outcome}
        for finished, later in finishes(replace(tournament, games=(*done, *games))):
            yield finished, later | firsts


def brute_force(tournament, places, scored=False, among=None):
    seen = {}
    for finished, firsts in finishes(tournament, scored):
        table = [row for row in standings(finished) if among is None or row.number in among]
        for row in table:
            first, *_, last = 2 * [at for at, it in enumerate(table, 1) if it.rank == row.rank]
            fate = Verdict.IN if last <= places else Verdict.OUT if first > places else Verdict.OPEN
            own = W if firsts.get(row.number) is FW else firsts.get(row.number)
            for given in {ANY, own if own in GIVEN else ANY}:
                seen.setdefault((row.number, given), set()).add(fate)
    return {question: fates.pop() if len(fates) == 1 else Verdict.OPEN for question, fates in seen.items()}


@pytest.mark.parametrize("seed", range(20))
def test_the_last_games_get_the_exact_answer(seed):
    chance = Random(seed)
    tournament = replace(reopened(messy_event(seed), 3), tiebreaks=chance.choice(ORDERS))
    places = chance.randint(1, len(tournament.players) - 1)
    assert proven(race_of(tournament, places)) == (True, brute_force(tournament, places))


def test_five_games_get_it_too():
    tournament = reopened(
        event(10, "1 1-0 6, 2 1-0 7, 3 = 8, 4 0-1 9, 5 1-0 10", "1 = 2, 5 = 9, 3 = 4, 8 = 6, 7 = 10"), 5
    )
    assert proven(race_of(tournament, 3)) == (True, brute_force(tournament, 3))


@pytest.mark.parametrize("seed", range(6))
def test_bounded_scores_are_tried_and_others_prove_nothing_false(seed):
    chance = Random(seed)
    whole = messy_event(4 * seed + 3 * (seed % 2))
    games = (
        replace(it, score=Score(*map(Fraction, chance.choice(SCORES[it.first_outcome]))))
        if it.first_outcome.played
        else it
        for it in whole.games
    )
    order = chance.choice([("OMW", "GW", "OGW"), ("GD", "GF"), ("H2H/PTS", "H2H/DIFF", "GD"), ("OGW",)])
    tournament = reopened(replace(whole, games=tuple(games), tiebreaks=order), 2)
    scores = tuple(Score(*map(Fraction, it)) for own in SCORES.values() for it in own)
    for places in range(1, min(len(tournament.players), 4)):
        truth = brute_force(tournament, places, scored=True)
        assert proven(race_of(tournament, places, scores=scores)) == (True, truth)
        assert all(
            it in (Verdict.OPEN, truth[question])
            for question, it in proven(race_of(tournament, places))[1].items()
        )


@pytest.mark.parametrize("seed", range(20))
def test_points_alone_are_exact_for_a_last_round_of_any_size(seed):
    whole = messy_event(4 * seed)
    count = min(3, sum(it.round == whole.rounds for it in whole.games))
    tournament = replace(reopened(whole, count), tiebreaks=())
    assert by_points(race_of(tournament, 3)) == brute_force(tournament, 3)


@pytest.mark.parametrize("places", [1, 2, 4])
@pytest.mark.parametrize("points", ["1/0.5/0", "3/1/0"])
def test_rounds_to_come_prove_nothing_false(places, points):
    played = "1 1-0 2, 3 1-0 4, 5 U", "1 1-0 3, 2 1-0 5, 4 U", "1 1-0 5, 2 = 3"
    tournament = replace(reopened(event(5, *played, points=Points.parse(points)), 1), planned_rounds=4)
    truth, (exact, said) = brute_force(tournament, places), proven(race_of(tournament, places))
    assert not exact
    assert all(it in (Verdict.OPEN, truth.get(question, it)) for question, it in said.items())
    assert said[1, ANY] is (Verdict.IN if places > 1 else Verdict.OPEN)  # 2 and 3 cannot both catch up


def test_a_latecomer_who_could_catch_up_leaves_it_open():
    tournament = replace(event(2, "1 1-0 2"), planned_rounds=2)
    assert by_points(race_of(tournament, 2))[2, ANY] is Verdict.IN
    assert by_points(race_of(tournament, 2, newcomers=Fraction(1)))[2, ANY] is Verdict.OPEN


def test_the_last_place_between_groups_waits_for_the_other_group():
    rounds = "1 1-0 2", "1 1-0 3", "2 1-0 3"
    done = event(3, *rounds, format=Format.ROUND_ROBIN, tiebreaks=(), planned_rounds=3)
    other = reopened(event(6, "4 1-0 5", "4 1-0 6", "5 = 6", format=Format.ROUND_ROBIN, tiebreaks=()), 1)
    race = Race((done, replace(other, players=other.players[3:])), 3, frozenset(range(1, 7)), (2, 2))
    exact, said = proven(race)
    assert exact
    assert [said[it, ANY].value for it in range(1, 7)] == ["in", "open", "out", "in", "open", "open"]
    assert (said[5, W], said[5, D]) == (Verdict.OPEN, Verdict.OUT)


def test_estimates_follow_the_stated_model():
    final = with_players(reopened(event(2, "1 = 2", tiebreaks=()), 1), rating=[1800, 1600])
    found = chances(race_of(final, 1))
    expected = 5 / 6 / (1 + 10**-0.5) + 1 / 6 / 2  # a draw leaves it to lots
    assert found.players[1][ANY].chance == pytest.approx(expected, abs=0.04)
    assert found.players[1][D].chance == Fraction(1, 2)
    assert (found.players[1][W].verdict, found.players[1][L].verdict) == (Verdict.IN, Verdict.OUT)
    assert found == chances(race_of(final, 1))


def test_a_huge_field_gets_proofs_without_estimates():
    found = chances(race_of(replace(event(2000), planned_rounds=11), 8))
    assert (found.model.finishes, found.players[1][ANY].chance) == (0, None)


@pytest.mark.parametrize("seed", range(30))
def test_a_return_and_a_claimed_bye_get_the_exact_answer(seed):
    """Of seven, one has left and forfeited the last round, and one has its bye to claim."""
    chance, tournament = Random(seed), event(7, tiebreaks=Random(seed).choice(ORDERS), planned_rounds=3)
    for number in (1, 2, 3):
        paired = pair_round(tournament)
        games = [Game(number, *pair, *chance.choice(ENDINGS[:3])) for pair in paired.games]
        bye = Bye(number, paired.bye, Outcome.PAIRING_BYE)
        tournament = replace(
            tournament, rounds=number, games=(*tournament.games, *games), byes=(*tournament.byes, bye)
        )
    *earlier, left, one, _ = tournament.games
    forfeit, unclaimed = (
        replace(left, first_outcome=FL, second_outcome=FW),
        replace(bye, outcome=Outcome.ZERO_BYE),
    )

    def with_those(game, last_bye):
        games = (*earlier, game, Game(3, one.first, one.second), tournament.games[-1])
        return replace(tournament, games=games, byes=(*tournament.byes[:-1], last_bye))

    places, staying = chance.randint(1, 5), frozenset(range(1, 8)) - {left.first}
    ways = [
        brute_force(with_those(game, last_bye), places, among=among)
        for game, among in ((forfeit, staying), (Game(3, left.first, left.second), None))
        for last_bye in (bye, unclaimed)
    ]
    race = Race(
        (with_those(forfeit, unclaimed),),
        places,
        staying,
        returning=frozenset([left.first]),
        reopening=frozenset([forfeit]),
        claiming=frozenset([bye.player]),
    )
    exact, said = proven(race)
    assert exact
    for question in (question for question in ways[0] if question[0] in staying):
        fates = {way[question] for way in ways}
        assert said[question] is (fates.pop() if len(fates) == 1 else Verdict.OPEN)
