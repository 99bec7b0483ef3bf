import pytest

from core.errors import Refusal
from core.pairing import pair_dutch, pair_in_order, pair_round, reasons
from core.tournament import Primary
from tests.support.team_events import team_event


@pytest.mark.parametrize("pairer", [pair_round, pair_in_order])
def test_teams_are_paired_on_game_points_where_those_lead(pairer):
    matches = (1, 1, 5, "1111"), (1, 2, 6, "1xxx"), (1, 3, 7, "1111"), (1, 4, 8, "1xxx")
    event = team_event(8, *matches, primary=Primary.GAME_POINTS)
    pairing = pairer(event)
    assert [set(it) for it in pairing.games[:2]] == [{1, 3}, {2, 4}]
    assert reasons(event, pairing.games, None) == []
    assert "(4)" in reasons(event, [(1, 2)], None)[0]
    assert reasons(team_event(8, *matches), [(1, 2)], None) == []


def test_only_played_matches_count_for_colours_and_rematches():
    event = team_event(4, (1, 1, 3, "11"), (1, 2, 4, "++"))
    assert pair_round(event).games[0] == (2, 1)
    assert pair_round(event, [(2, 4)]).rematches == 1  # that of 1 and 3


def test_a_postponed_board_is_a_draw_and_the_others_keep_their_results():
    event = team_event(4, (1, 1, 2, "00p"), (1, 3, 4, "111"))
    assert set(pair_round(event).games[0]) == {2, 3}


def test_an_open_match_and_the_dutch_engine_are_refused():
    with pytest.raises(Refusal, match="1 match still open"):
        pair_round(team_event(2, (1, 1, 2, "1?")))
    with pytest.raises(Refusal, match="team event"):
        pair_dutch(team_event(2, (1, 1, 2, "11")))
