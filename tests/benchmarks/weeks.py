"""What a week costs its people: python -m tests.benchmarks.weeks [SEED]"""

import sys

from tests.support.weeks import CLEAN, PLAYERS, Habits, simulate

SHOWN = (
    *("games", "wrong forfeits, with a trace", "wrong forfeits, without any trace"),
    *("silent no-shows", "silent no-shows ruled by the clock", "late rounds"),
)

if __name__ == "__main__":
    for name, habits in (("Untidy", Habits()), ("Clean", CLEAN)):
        tally = simulate(200, habits, int(sys.argv[1]) if sys.argv[1:] else 0)
        print(f"{name}: {tally['weeks']} weeks of {PLAYERS} players")
        for figure in SHOWN:
            print(f"  {figure}: {tally[figure]}")
        for figure in ("moderator actions", "pings to moderators", "pings to players"):
            weekly = tally[figure] / tally["weeks"]
            print(f"  {figure}: {weekly:.2f} a week, {weekly / PLAYERS:.3f} a player")
