import pytest

from core.scoring import standings
from tests.support.events import messy_event
from tests.support.oracle import gacrux_standings

ORDERS = (
    "DE,BH,SB,WIN",
    "WIN,DE/P,BH/C1,BH/C2,BH/M1,BH/M2,SB/C1,SB/C2,SB/M1,BH/P,BH/C1/P,SB/P,SB/C1/P",
)


@pytest.mark.parametrize("seed", range(80))
def test_messy_events_rank_as_gacrux_ranks_them(seed):
    tournament = messy_event(seed)
    for order in ORDERS:
        codes = order.split(",")
        ours = {
            row.number: (row.rank, row.points, {code: value or 0 for code, value in row.values.items()})
            for row in standings(tournament, codes)
        }
        assert ours == gacrux_standings(tournament, codes)
