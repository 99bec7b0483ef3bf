"""Ranking a league with and without a rulebook's scoring: python -m tests.benchmarks.rulebooks

From the league's state to its table. Each league has the same games, and only the results that it asks for.
"""

from fractions import Fraction
from itertools import count
from random import Random

from msgspec.structs import replace

from core.league.model import Basis, Decision
from core.league.results import Verdict, read_tallies
from core.tournament import Score
from tests.benchmarks.timing import machine, race
from tests.support.pictures import large
from tests.support.rules import Club

LEAGUES = {
    "chess, without scores": {"preset": "chess"},
    "goals": {"preset": "football", "tiebreaks": "WIN, GD, GF"},
    "all of it": {
        "preset": "football",
        "points_per_score": 1,
        "tallies": "Tries",
        "bonuses": "Tries at least 4: +1; lost by at most 7: +1",
        "tiebreaks": "WIN, GD, Tries difference",
    },
}
_REVISIONS = count(1)


def league_of(typed, size, rounds=9):
    league, chance = large(size, rounds), Random(0)
    league.settings = settings = replace(Club(0, **typed).league.settings, rounds=rounds)
    for game in league.games:
        score = Score(*(Fraction(chance.randrange(50)) for _ in "ab"))
        tries = f"{chance.randrange(6)}-{chance.randrange(6)}"
        result = Verdict.of(score).result(str(score) if settings.require_score else None)
        if "tallies" in typed:
            result = replace(result, tallies=read_tallies(tries, settings.tallies))
        league.update_game(game, decision=Decision(result, Basis.AGREED))
    return league


def contender(league):
    """A new revision each time, which the cache of tables has not seen."""
    return lambda: replace(league, revision=next(_REVISIONS)), lambda it: it.stage.table()


if __name__ == "__main__":
    print(machine())
    for size in (64, 512, 2048):
        times = race({name: contender(league_of(typed, size)) for name, typed in LEAGUES.items()}, repeats=15)
        print(f"\n{size} players, 9 rounds")
        for name, taken in times.items():
            print(f"  {name:24}{taken * 1e3:8.2f} ms{times['all of it'] / taken:6.1f}x")
