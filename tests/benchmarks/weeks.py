"""What a week costs its people: python -m tests.benchmarks.weeks [SEED]"""

import sys

from tests.support.other_weeks import OpenSeason, RoundRobinSeason
from tests.support.troubled_weeks import TroubledSeason
from tests.support.weeks import CLEAN, PLAYERS, Habits, Season, simulate

SHOWN = (
    *("games", "wrong forfeits, with a trace", "wrong forfeits, without any trace"),
    *("silent no-shows", "silent no-shows ruled by the clock", "weeks with over five messages there"),
)
OF_TROUBLE = (
    *("forfeits by the clock", "forfeits without a fair chance"),
    *("lone no-shows in an undisturbed week", "lone no-shows in an undisturbed week, ruled by the clock"),
)
OF_THE_RULE = (
    *("late rounds", "strike cards"),
    *("left with the rule's result, unplayed", "left with the rule's result, though played"),
)
WEEKLY = ("moderator actions", "pings to moderators", "pings to players", "messages in the league's channel")
RUNS = (
    ("Untidy players", Habits(), Season, ["late rounds"]),
    ("Untidy players, organiser and permissions", Habits(), TroubledSeason, OF_TROUBLE),
    ("Clean", CLEAN, Season, ["late rounds"]),
    ("Untidy players, round robin with a rule for unplayed games", Habits(), RoundRobinSeason, OF_THE_RULE),
    ("Untidy players, open play", Habits(), OpenSeason, ["played, and never counted"]),
)

if __name__ == "__main__":
    for name, habits, kind, more in RUNS:
        tally = simulate(200, habits, int(sys.argv[1]) if sys.argv[1:] else 0, kind)
        print(f"{name}: {tally['weeks']} weeks of {PLAYERS} players")
        for figure in (*SHOWN, *more):
            print(f"  {figure}: {tally[figure]}")
        for figure in WEEKLY:
            weekly = tally[figure] / tally["weeks"]
            print(f"  {figure}: {weekly:.2f} a week, {weekly / PLAYERS:.3f} a player")
