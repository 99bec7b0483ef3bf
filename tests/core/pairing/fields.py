"""Large fields, made from a seed."""

import random
from itertools import repeat

from msgspec.structs import replace

from core.pairing import pair_round
from core.tournament import Bye, Game, Outcome, Player
from tests.core.pairing.events import POINT_SYSTEMS, event, play


def played_out(size, rounds, results="><=", weights=(38, 34, 25), pair=pair_round, **settings):
    """An event after so many rounds, with about one game in thirty forfeited unless all are drawn."""
    dice, tournament = random.Random(size), event(size, **settings)
    for _ in range(rounds):
        drawn = repeat("=") if results == "=" else dice.choices([*results, "+-"], [*weights, 3], k=size // 2)
        tournament = play(tournament, pair(tournament), drawn)
    return tournament


def with_leaders_who_have_met(tournament, count):
    """Adds leaders who have played a round robin. It takes the earliest rounds, which the others sat out."""
    first, extra = len(tournament.players) + 1, count - 1
    games = [replace(game, round=game.round + extra) for game in tournament.games]
    byes = [replace(bye, round=bye.round + extra) for bye in tournament.byes]
    seats = list(range(first, first + count))
    for number in range(1, extra + 1):
        boards = zip(seats[: count // 2], reversed(seats), strict=False)
        games += [Game(number, *pair, Outcome.DRAW, Outcome.DRAW) for pair in boards]
        seats.insert(1, seats.pop())
    rounds = tournament.rounds + extra
    byes += [Bye(number, seat, Outcome.FULL_BYE) for seat in seats for number in range(count, rounds + 1)]
    players = (*tournament.players, *(Player(seat, "Leader") for seat in sorted(seats)))
    return replace(tournament, players=players, games=tuple(games), byes=tuple(byes), rounds=rounds)


def large_seeded_rounds(seed, sizes=(60, 150), rounds=9):
    """An event before each round, with drops, late entries, byes, forfeits and forbidden pairs."""
    dice = random.Random(seed)
    size = dice.randint(*sizes)
    tournament = event(
        size,
        points=dice.choice(POINT_SYSTEMS[:4]),
        colours=dice.random() < 0.9,
        forbidden=tuple(tuple(dice.sample(range(1, size + 1), 2)) for _ in range(dice.choice([0, 3 * size]))),
    )
    weights = [dice.choice([10, 30]), dice.choice([0, 15, 200]), 10, 1, 1]
    for number in range(1, rounds + 1):
        players = [replace(it, withdrawn=True) if dice.random() < 0.01 else it for it in tournament.players]
        players += [Player(len(players) + late, "Latecomer") for late in range(1, dice.randint(1, 4))]
        booked = [
            Bye(number, player.number, dice.choice([Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE]))
            for player in players
            if not player.withdrawn and dice.random() < 0.02
        ]
        tournament = replace(tournament, players=tuple(players), byes=(*tournament.byes, *booked))
        yield tournament
        results = dice.choices([">", "=", "<", "+-", "~"], weights, k=len(players))
        tournament = play(tournament, pair_round(tournament), results)
