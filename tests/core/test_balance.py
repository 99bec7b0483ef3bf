import pytest

from core.balance import deal
from core.errors import Refusal
from tests.benchmarks.balance import field, snake, spread


@pytest.mark.parametrize(("boards", "teams"), [(1, 5), (2, 1), (3, 4), (6, 33), (12, 256)])
def test_each_team_has_one_player_of_each_band_and_the_surplus_is_left_out(boards, teams):
    ratings = field(boards, boards * teams + 3)
    squads, ranked = deal(ratings, boards, teams), sorted(ratings[: boards * teams], reverse=True)
    assert sorted(it for squad in squads for it in squad) == list(range(boards * teams))
    for board, band in enumerate(zip(*squads, strict=True)):
        assert sorted((ratings[it] for it in band), reverse=True) == ranked[board * teams :][:teams]
    assert spread(ratings, squads) <= spread(ratings, snake(ratings, boards, teams))
    assert deal(ratings, boards, teams) == squads


def test_an_even_deal_is_found_where_a_snake_draft_misses_it():
    ratings = [900, 800, 700, 600, 500, 400, 300, 200, 100]
    assert [sum(ratings[it] for it in squad) for squad in deal(ratings, 3, 3)] == [1500] * 3


def test_the_unrated_count_as_the_median():
    assert [squad[1] for squad in deal([2000, None, 1000, 1900, 1500, 1100], 3, 2)] in ([1, 4], [4, 1])
    assert sorted(map(sorted, deal([None] * 4, 2, 2))) == [[0, 2], [1, 3]]


def test_too_few_players_are_refused():
    assert deal([1500], 4, 0) == []
    with pytest.raises(Refusal, match="8 players"):
        deal([1500] * 7, 4, 2)
