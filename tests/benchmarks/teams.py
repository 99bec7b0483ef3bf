"""Ranking teams against gacrux: python -m tests.benchmarks.teams [FILE.trf]

Each starts from a freshly parsed event in its own form, and computes every value and rank.
"""

import pickle
import sys
from pathlib import Path

from core.formats import read_tournament
from core.scoring import TEAM_TIEBREAKS, standings
from tests.benchmarks.timing import machine, race, verdict
from tests.support.oracle import gacrux_event, gacrux_rank
from tests.support.team_events import TEAM_EVENTS

ORDERS = TEAM_TIEBREAKS, ("EDET/P", "EMGSB/C1/P", "BH:MP/C1/P", "MPvGP"), ("MPvGP", "EDEBT", "BC", "TBR")


def compare(data, codes):
    event, parsed = read_tournament(data), pickle.dumps(gacrux_event(data.decode()))

    def theirs(fresh):
        return gacrux_rank(fresh, event, codes, "MPTS")

    ranks = {it["cid"]: it["rank"] for it in theirs(pickle.loads(parsed))}
    assert {row.number: row.rank for row in standings(event, codes)} == ranks
    ours, other = race(
        {
            "Roundkeeper": (lambda: read_tournament(data), lambda fresh: standings(fresh, codes)),
            "gacrux": (lambda: pickle.loads(parsed), theirs),
        },
        repeats=15,
    ).values()
    print(
        f"{','.join(codes):36}{ours * 1e3:6.2f} ms, gacrux {other * 1e3:6.1f} ms  {verdict(other / ours, 20)}"
    )


if __name__ == "__main__":
    print(machine())
    for order in ORDERS:
        compare(Path(*sys.argv[1:] or [TEAM_EVENTS / "fide-sample-50.trf"]).read_bytes(), order)
