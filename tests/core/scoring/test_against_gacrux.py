"""For a longer run: python -m tests.core.scoring.test_against_gacrux 2000"""

import sys
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.numbers import rounded
from core.scoring import standings
from tests.support.events import messy_event
from tests.support.oracle import gacrux_standings

# FB has lists of its own, since in gacrux it disturbs a BH or SB that comes after it.
ORDERS = (
    "DE,BH,SB,WIN",
    "BH/C1,BH,SB,DE,WIN",
    "WIN,DE/P,BH/C1,BH/C2,BH/M1,BH/M2,SB/C1,SB/C2,SB/M1,BH/P,BH/C1/P,SB/P,SB/C1/P",
    "KS,KS/L+1,KS/L-2,WON,BWG,BPG,REP,STD,PS/C2,PS/C1,PS,TPN/R",
    "FB/M1,FB/C1,FB/P,FB,TPN",
    "ARO/M2,ARO/C2,ARO/M1,ARO/C1,ARO,TPR,PTP,APRO,APPO,RTNG/R,RTNG",
)


def disagreements(tournament, orders=ORDERS):
    """(what, start number, ours, theirs) for each rank, score or value that differs."""
    for order in orders:
        theirs = gacrux_standings(tournament, order.split(","))
        for row in standings(tournament, [order]):
            rank, points, values = theirs[row.number]
            pairs = [(f"rank by {order}", row.rank, rank), ("points", row.points, points)]
            for code, value in row.values.items():
                pairs.append((code, value or 0 if code.startswith("DE") else value, values[code]))
            yield from ((what, row.number, ours, other) for what, ours, other in pairs if ours != other)


def average_disagreements(tournament):
    """gacrux rounds AOB and ranks on that, so only the values are compared, rounded as it rounds them."""
    for code in ("AOB", "AOB/F"):
        theirs = gacrux_standings(tournament, [code])
        for row in standings(tournament, [code]):
            ours, other = row.values[code], theirs[row.number][2][code]
            if (ours and Fraction(rounded(ours, 2 if tournament.rounds < 9 else 3))) != other:
                yield code, row.number, ours, other


@pytest.mark.parametrize("seed", range(40))
def test_messy_events_rank_as_gacrux_ranks_them(seed):
    tournament = messy_event(seed)
    assert [*disagreements(tournament), *average_disagreements(tournament)] == []


@pytest.mark.parametrize("seed", range(8))
def test_an_adjustment_moves_the_points_and_no_tiebreak(seed):
    tournament = messy_event(seed)
    first, second, *rest = tournament.players
    players = (replace(first, adjustment=Fraction(-1)), replace(second, adjustment=Fraction(1, 2)), *rest)
    assert list(disagreements(replace(tournament, players=players))) == []


if __name__ == "__main__":
    events, differing = Counter(), 0
    for seed in range(int(sys.argv[1])):
        tournament = messy_event(seed)
        events[tournament.format.value] += 1
        if found := [*disagreements(tournament), *average_disagreements(tournament)]:
            differing += 1
            print(f"seed {seed} ({tournament.format.value}): {len(found)} differences, first {found[0]}")
    print(f"{differing} events differ among {dict(events)}")
