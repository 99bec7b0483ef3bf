"""US Chess's rule 34E. The values are worked by hand from its text."""

import pytest

from core.scoring import explain, parse_tiebreaks, standings
from tests.support.events import FIVE, column, event, numbers


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # With unplayed rounds as draws, the five are worth 3, 3, 1½, 1 and 1½ to their opponents.
        ("US Solkoff", "5.5 5.5 7.5 6 1.5"),
        ("US Modified Median", "5.5 5.5 4.5 3 0"),
        ("US Cumulative", "7.5 7 4 2 3"),
        ("US Cumulative of Opposition", "13 13.5 17.5 14.5 4"),
    ],
)
def test_every_kind_of_unplayed_round(name, expected):
    assert column(FIVE, name) == numbers(expected)
    _, working = explain(standings(FIVE, [name]), 3)
    assert working.table.rows[-1][-1] == expected.split()[2]


def test_the_rules_own_example_of_a_cumulative_score():
    """A win, a loss, a win, a draw and a loss make 9."""
    played = event(2, "1 1-0 2", "1 0-1 2", "1 1-0 2", "1 = 2", "1 0-1 2")
    assert column(played, "US Cumulative")[0] == 9


@pytest.mark.parametrize(("rounds", "kept"), [(8, (7, 7, 6, 6)), (9, (7, 7, 5, 5))])
def test_from_nine_rounds_the_median_leaves_out_two_at_an_end(rounds, kept):
    played = event(4, "1 0-1 2, 3 = 4", *["1 1-0 2, 3 = 4"] * (rounds - 1))
    opponent = (1, rounds - 1, rounds / 2, rounds / 2)
    assert column(played, "US Modified Median") == [
        count * each for count, each in zip(kept, opponent, strict=True)
    ]


def test_released_names_keep_their_meaning():
    codes = [it.code for it in parse_tiebreaks("Solkoff, Cumulative, Median, modified median, us solkoff")]
    assert codes == ["BH", "PS", "BH/M1", "US Modified Median", "US Solkoff"]
