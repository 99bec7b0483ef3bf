"""Tournaments to pair: written as results sheets, or played out from a seed."""

import random
from fractions import Fraction

from msgspec.structs import replace

from core.pairing import pair_round
from core.tournament import Bye, Game, Outcome, Player, Points, Tournament

RESULTS = {
    ">": (Outcome.WIN, Outcome.LOSS),
    "=": (Outcome.DRAW, Outcome.DRAW),
    "<": (Outcome.LOSS, Outcome.WIN),
    "+-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-+": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "--": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "hh": (Outcome.HALF_BYE, Outcome.HALF_BYE),
    "~": (Outcome.POSTPONED, Outcome.POSTPONED),
    "?": (Outcome.OPEN, Outcome.OPEN),
}
BYES = {"bye": Outcome.PAIRING_BYE, "full": Outcome.FULL_BYE, "half": Outcome.HALF_BYE}
POINT_SYSTEMS = [
    Points(),
    Points.parse("3/1/0"),
    Points.parse("3/2/1"),
    Points(bye=Fraction(1, 2)),
    Points.parse("99.9999/33.3331/0.0001"),
]


def event(size, *rounds, withdrawn=(), off=(), **settings):
    """Each round reads like "1 > 3, 4 = 2, 5 bye", White first. Those `off` sit out the next one."""
    games, byes = [], [Bye(len(rounds) + 1, player, Outcome.HALF_BYE) for player in off]
    for number, sheet in enumerate(rounds, start=1):
        for entry in sheet.split(","):
            match entry.split():
                case first, result, second:
                    games.append(Game(number, int(first), int(second), *RESULTS[result]))
                case player, kind:
                    byes.append(Bye(number, int(player), BYES[kind]))
    players = tuple(Player(n, f"Player {n}", withdrawn=n in withdrawn) for n in range(1, size + 1))
    return Tournament(players=players, games=tuple(games), byes=tuple(byes), rounds=len(rounds), **settings)


def adjusted(tournament, points):
    players = (replace(it, adjustment=Fraction(points.get(it.number, 0))) for it in tournament.players)
    return replace(tournament, players=tuple(players))


def play(tournament, pairing, results):
    games = [
        Game(pairing.round, *pair, *RESULTS[result])
        for pair, result in zip(pairing.games, results, strict=False)
    ]
    byes = [Bye(pairing.round, pairing.bye, Outcome.PAIRING_BYE)] if pairing.bye else []
    return replace(
        tournament,
        rounds=pairing.round,
        games=(*tournament.games, *games),
        byes=(*tournament.byes, *byes),
    )


def seeded_rounds(seed):
    """A small event before each of its rounds, with drops, late entries, byes and forfeits."""
    dice = random.Random(seed)
    tournament = event(dice.randint(3, 9), points=dice.choice(POINT_SYSTEMS), colours=dice.random() < 0.8)
    if seed % 3 == 0:
        forbidden = tuple(tuple(dice.sample(range(1, 10), 2)) for _ in range(6))
        tournament = adjusted(replace(tournament, forbidden=forbidden), {2: Fraction(-1, 4), 3: 1})
    for number in range(1, dice.randint(5, 10)):
        # The top seed always plays, so there is always a round to pair.
        top, *rest = tournament.players
        rest = [replace(player, withdrawn=True) if dice.random() < 0.03 else player for player in rest]
        if len(rest) < 9 and dice.random() < 0.2:
            rest.append(Player(rest[-1].number + 2, "Latecomer"))
        booked = [
            Bye(number, player.number, dice.choice([Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE]))
            for player in rest
            if not player.withdrawn and dice.random() < 0.06
        ]
        tournament = replace(tournament, players=(top, *rest), byes=(*tournament.byes, *booked))
        yield tournament
        results = dice.choices([">", "=", "<", "+-", "-+", "--", "hh", "~"], [9, 6, 9, 1, 1, 1, 1, 1], k=5)
        tournament = play(tournament, pair_round(tournament), results)
