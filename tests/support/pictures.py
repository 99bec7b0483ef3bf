"""Large leagues to draw."""

from core.league.model import Basis, Cut, Decision, Entry, Game, Lots, Round
from core.league.records import Home, Person
from core.league.results import Result
from core.league.settings import Settings
from core.league.state import League
from core.tournament import Outcome


def large(size, rounds, cut=0):
    """In each round the first half beats the second, which then moves up a seat."""
    league = League(id=1, home=Home("Open", 1, 1), settings=Settings(rounds=rounds), round=rounds)
    for number in range(1, size + 1):
        league.keep(Person(number, f"Player {number}"))
        league.entries[number] = Entry(number, number, None, Lots(number, number), 1)
    won, half = Decision(Result(Outcome.WIN, Outcome.LOSS), Basis.AGREED), size // 2
    for number in range(1, rounds + 1):
        games = range((number - 1) * half + 1, number * half + 1)
        for seat, game in enumerate(games):
            league.put_game(Game(game, number, seat + 1, half + 1 + (seat + number) % half, decision=won))
        league.rounds[number] = Round(number, tuple(games))
    league.cut = Cut(tuple(range(1, cut + 1)), rounds, frozenset()) if cut else None
    return league
