"""Tournaments for tests: written out like a results sheet, or made up from a seed."""

import random
from fractions import Fraction

from msgspec.structs import replace

from core.scoring import standings
from core.tournament import Bye, Format, Game, Outcome, Player, Points, Tournament

RESULTS = {
    "1-0": (Outcome.WIN, Outcome.LOSS),
    "0-1": (Outcome.LOSS, Outcome.WIN),
    "=": (Outcome.DRAW, Outcome.DRAW),
    "+-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-+": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "--": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "open": (Outcome.OPEN, Outcome.OPEN),
    "postponed": (Outcome.POSTPONED, Outcome.POSTPONED),
}
BYES = {"U": Outcome.PAIRING_BYE, "F": Outcome.FULL_BYE, "H": Outcome.HALF_BYE, "Z": Outcome.ZERO_BYE}


def event(size, *rounds, **fields):
    """Each round reads like "1 1-0 2, 3 = 4, 5 U", with the keys of RESULTS and BYES."""
    games, byes = [], []
    for number, text in enumerate(rounds, 1):
        for item in text.split(","):
            match item.split():
                case [first, result, second]:
                    games.append(Game(number, int(first), int(second), *RESULTS[result]))
                case [player, kind]:
                    byes.append(Bye(number, int(player), BYES[kind]))
                case _:
                    raise ValueError(item)
    players = tuple(Player(number, f"Player {number}") for number in range(1, size + 1))
    return Tournament(players=players, games=tuple(games), byes=tuple(byes), rounds=len(rounds), **fields)


# Every kind of unplayed round. Player 4 withdraws, and player 5 never comes back from a zero-point bye.
FIVE = event(5, "1 1-0 3, 2 1-0 4, 5 U", "1 = 2, 3 1-0 5, 4 U", "1 1-0 4, 2 H, 3 U, 5 Z", "1 +- 5, 2 1-0 3")


def column(tournament, code):
    """One tie-break's values, or the points, by start number."""
    rows = sorted(standings(tournament, [] if code == "points" else [code]), key=lambda row: row.number)
    return [row.points if code == "points" else row.values[code] for row in rows]


def numbers(text):
    return [None if word == "-" else Fraction(word) for word in text.split()]


def with_players(tournament, **fields):
    """with_players(tournament, rating=[1500, None]) gives each player the next value."""
    players = (
        replace(player, **{field: values[index] for field, values in fields.items()})
        for index, player in enumerate(tournament.players)
    )
    return replace(tournament, players=tuple(players))


def messy_event(seed):
    """A finished Swiss, or for one seed in four a round robin, with everything that goes wrong in one."""
    chance = random.Random(seed)
    points = Points.parse(chance.choice(["1/0.5/0", "1/0.5/0", "3/1/0", "2/1/0", "5/2/0", "3/2/1"]))
    if seed % 4 == 3:
        size = chance.randint(3, 9)
        rounds = _round_robin(chance, size, cycles=chance.randint(1, 2))
        tournament = event(size, *rounds, format=Format.ROUND_ROBIN, points=points)
    else:
        size = chance.randint(4, 20)
        tournament = event(size, *_swiss(chance, size, chance.randint(1, 8)), points=points)
    players = tuple(replace(player, rating=chance.randint(1400, 2600)) for player in tournament.players)
    return replace(tournament, players=players)


def large_swiss(size, rounds=9):
    """Paired by score, with 4% forfeits, 2% requested byes and 1% withdrawals a round. For benchmarks."""
    chance = random.Random(size)
    scores, sheets = dict.fromkeys(range(1, size + 1), Fraction(0)), []
    for _ in range(rounds):
        scores = {player: score for player, score in scores.items() if chance.random() > 0.01}
        items = {player: f"{player} {chance.choice('HZ')}" for player in scores if chance.random() < 0.02}
        field = sorted(scores.keys() - items.keys(), key=lambda player: (scores[player], chance.random()))
        if len(field) % 2:
            lowest = field.pop(0)
            items[lowest] = f"{lowest} U"
        for first, second in zip(field[::2], field[1::2], strict=True):
            [result] = chance.choices(["1-0", "0-1", "=", "+-", "-+"], [38, 32, 26, 2, 2])
            items[first] = f"{first} {result} {second}"
            for player, outcome in zip((first, second), RESULTS[result], strict=True):
                scores[player] += Points().of(outcome)
        sheets.append(",".join(items.values()))
    return event(size, *sheets)


def _game(chance, first, second):
    [result] = chance.choices(["1-0", "0-1", "=", "+-", "-+", "--"], [10, 8, 8, 2, 2, 1])
    return f"{first} {result} {second}"


def _swiss(chance, size, rounds):
    """Paired at random, so with rematches. Players 1 and 2 never miss a round, so each round has a game."""
    first, last = {}, {}
    for player in range(1, size + 1):
        first[player] = chance.randint(1, rounds) if player > 2 and chance.random() < 0.15 else 1
        last[player] = chance.randint(1, rounds) if player > 2 and chance.random() < 0.2 else rounds
    for number in range(1, rounds + 1):
        present = [player for player in first if first[player] <= number <= last[player]]
        away = [player for player in present if player > 2 and chance.random() < 0.1]
        present = [player for player in present if player not in away]
        chance.shuffle(present)
        items = [f"{player} {chance.choice('HHZZF')}" for player in away]
        if len(present) % 2:
            items.append(f"{present.pop()} U")
        items += [_game(chance, present[seat], present[seat + 1]) for seat in range(0, len(present), 2)]
        yield ",".join(items)


def _round_robin(chance, size, cycles):
    seats = list(range(1, size + 1)) + [None] * (size % 2)
    for _ in range(cycles * (len(seats) - 1)):
        pairs = zip(seats[: len(seats) // 2], reversed(seats), strict=False)
        yield ",".join(_game(chance, *chance.sample(pair, 2)) for pair in pairs if None not in pair)
        seats.insert(1, seats.pop())
