"""Working out chances: python -m tests.benchmarks.chances"""

from time import process_time

from msgspec.structs import replace

from core.chances import Race, chances
from core.pairing import pair_round
from core.tournament import Game
from tests.benchmarks.timing import machine
from tests.core.pairing.fields import played_out

TARGET = 3  # seconds, for 64 players with two rounds to pair


def timed(label, event, rounds, cut=8, target=None):
    race = Race((replace(event, planned_rounds=rounds),), cut, frozenset(it.number for it in event.players))
    began = process_time()
    found = chances(race)
    took = process_time() - began
    verdict = f"({'meets' if took <= target else 'MISSES'} {target} s)" if target else ""
    print(f"{took:6.2f} s  {found.model.finishes:5} finishes  exact: {found.exact!s:5}  {label} {verdict}")


def with_open_games(event, count):
    """The top boards of its last round."""
    last = [it for it in event.games if it.round == event.rounds][:count]
    return replace(
        event, games=tuple(Game(it.round, it.first, it.second) if it in last else it for it in event.games)
    )


def main():
    print(machine())
    pair_round(played_out(8, 1))  # imports the matcher
    timed("64 players, two rounds to pair", played_out(64, 4), 6, target=TARGET)
    timed(
        "64 players, a round under way and one to pair",
        with_open_games(played_out(64, 5), 32),
        6,
        target=TARGET,
    )
    for players, rounds in ((16, 4), (64, 6), (256, 8)):
        timed(f"{players} players, five games left", with_open_games(played_out(players, rounds), 5), rounds)
    for players in (256, 1024, 4096):
        timed(f"{players} players, two rounds to pair", played_out(players, 5), 7)


if __name__ == "__main__":
    main()
