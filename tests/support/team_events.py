"""Team events for tests: written by hand, or generated with everything that can go wrong in a league."""

import random
from fractions import Fraction
from itertools import chain

from core.matches import match_of
from core.pairing import berger_rounds
from core.tournament import Board, Bye, Format, Outcome, Player, Points, Primary, Teams, Tournament
from tests.support.shared import SHARED

TEAM_EVENTS = SHARED / "team-events"
MATCH_POINTS = Points(Fraction(2), Fraction(1), Fraction(0), bye=Fraction(1))
RESULTS = {
    "1": (Outcome.WIN, Outcome.LOSS),
    "=": (Outcome.DRAW, Outcome.DRAW),
    "0": (Outcome.LOSS, Outcome.WIN),
    "+": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "x": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "h": (Outcome.HALF_BYE, Outcome.HALF_BYE),
    "?": (Outcome.OPEN, Outcome.OPEN),
    "p": (Outcome.POSTPONED, Outcome.POSTPONED),
}


def match(number, first, second, results):
    """`results` has a letter a board, from the first team's side. Team 3's board 2 is player 32."""
    boards = [Board(10 * first + at, 10 * second + at, *RESULTS[it]) for at, it in enumerate(results, 1)]
    return match_of(number, first, second, boards, Points())


def team_event(size, *matches, boards=None, primary=Primary.MATCH_POINTS, **fields):
    """Each match is (round, first, second, results)."""
    boards, numbers = boards or len(matches[0][3]), range(1, size + 1)
    rosters = tuple((team, tuple(range(10 * team + 1, 10 * team + boards + 1))) for team in numbers)
    people = tuple(Player(it, f"Player {it}") for _, roster in rosters for it in roster)
    usual = {
        "players": tuple(Player(it, f"Team {it}") for it in numbers),
        "games": tuple(match(*it) for it in matches),
        "rounds": max((it[0] for it in matches), default=0),
        "points": MATCH_POINTS,
        "teams": Teams(boards=boards, players=people, rosters=rosters, primary=primary),
    }
    return Tournament(**usual | fields)


def messy_team_event(seed):
    """With byes, withdrawals, rematches, forfeits, empty boards, reserves, substitutes and a transfer."""
    chance = random.Random(seed)
    swiss, boards = seed % 4 != 3, chance.choice([1, 2, 2, 3, 4, 4, 6, 8])
    size = chance.randint(5, 14) if swiss else chance.randint(3, 7)
    numbers = range(1, size + 1)
    rosters = {team: list(range(10 * team, 10 * team + boards + 1)) for team in numbers}
    people = tuple(Player(it, f"Player {it}") for it in (1, 2, 3, *chain(*rosters.values())))
    game_points = Points.parse(chance.choice(["1/0.5/0"] * 4 + ["2/1/0", "3/1/0"]))
    win = Fraction(chance.choice([2, 2, 3]))
    points = Points(win, Fraction(1), Fraction(0), bye=chance.choice([Fraction(1), win]))
    schedule = _swiss(chance, size) if swiss else _round_robin(chance, size)
    matches, byes = [], []
    for number, (pairs, resting) in enumerate(schedule, 1):
        if number == 3:
            rosters[1].append(rosters[2].pop(0))
        substitutes = [1, 2, 3]
        for first, second in pairs:
            line_ups = [_line_up(chance, rosters[team], boards, substitutes) for team in (first, second)]
            letters = chance.choice(["11==00" * 4 + "+-xh"] * 9 + ["+", "-", "x", "+++x"])
            played = [_board(*pair, chance.choice(letters)) for pair in zip(*line_ups, strict=True)]
            if not any(it.first_outcome.played for it in played):  # TRF needs a game in a drawn match
                played = [
                    _board(it.first, it.second, "=") if it.first_outcome is Outcome.HALF_BYE else it
                    for it in played
                ]
            matches.append(match_of(number, first, second, played, game_points))
        byes += [Bye(number, team, outcome) for team, outcome in resting]
    penalised = chance.randint(1, 3 * size)
    return Tournament(
        format=Format.SWISS if swiss else Format.ROUND_ROBIN,
        players=tuple(Player(it, f"Team {it}", adjustment=Fraction(-(it == penalised))) for it in numbers),
        games=tuple(matches),
        byes=tuple(byes),
        rounds=len(schedule),
        planned_rounds=len(schedule),
        points=points,
        teams=Teams(
            boards=boards,
            players=people,
            rosters=tuple((team, tuple(roster)) for team, roster in rosters.items()),
            game_points=game_points,
            primary=chance.choice([Primary.MATCH_POINTS, *Primary]),
            bye_game_points=chance.choice([None, boards * game_points.win]),
        ),
    )


def _swiss(chance, size):
    schedule, rounds, leaves = [], chance.randint(3, 7), chance.randint(2, 10)
    for number in range(1, rounds + 1):
        teams = chance.sample(range(1, size + (number < leaves)), size - (number >= leaves))
        kinds = Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE
        resting = [(teams.pop(), chance.choice(kinds))] if chance.random() < 0.3 else []
        resting += [(teams.pop(), Outcome.PAIRING_BYE)] if len(teams) % 2 else []
        schedule.append((list(zip(teams[::2], teams[1::2], strict=True)), resting))
    return schedule


def _round_robin(chance, size):
    rounds = berger_rounds(size, chance.choice([1, 1, 2]))
    return [(it, []) for it in rounds]


def _line_up(chance, roster, boards, substitutes):
    if chance.random() < 0.03:
        return [None] * boards
    players = sorted(chance.sample(roster, boards), key=roster.index)
    if chance.random() < 0.1:
        chance.shuffle(players)
    if chance.random() < 0.2:
        players[chance.randrange(boards)] = (
            substitutes.pop() if substitutes and chance.random() < 0.5 else None
        )
    return players


def _board(one, other, letter):
    if not (one and other):
        letter = "+" if one else "-" if other else "x"
    return Board(one, other, *RESULTS[letter])
