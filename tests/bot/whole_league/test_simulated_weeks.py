"""Players who behave as people do, and a clock that decides only what it has seen."""

import pytest

from tests.support.other_weeks import OpenSeason, RoundRobinSeason
from tests.support.troubled_weeks import TroubledSeason
from tests.support.weeks import CLEAN, Habits, simulate

pytestmark = pytest.mark.slow


def test_nobody_who_left_a_trace_is_forfeited_and_the_clock_still_rules_silent_no_shows():
    tally = simulate(64, Habits())
    assert tally["weeks"] == 64 and tally["silent no-shows"] > 60
    assert tally["messages in the league's channel"] <= 5 * 64
    assert tally["wrong forfeits, with a trace"] == tally["late rounds"] == 0
    assert tally["silent no-shows ruled by the clock"] >= 0.9 * tally["silent no-shows"]


def test_a_clean_week_needs_no_moderator():
    tally = simulate(8, CLEAN)
    assert tally["games"] == 8 * 12 and tally["moderator actions"] == 0


def test_with_an_untidy_organiser_and_untidy_permissions_nobody_is_forfeited_without_a_fair_chance():
    tally = simulate(48, Habits(vanishes=0.12), kind=TroubledSeason)
    undisturbed = tally["lone no-shows in an undisturbed week"]
    assert tally["forfeits by the clock"] > 50 and undisturbed > 25
    assert tally["forfeits without a fair chance"] == tally["wrong forfeits, with a trace"] == 0
    assert tally["lone no-shows in an undisturbed week, ruled by the clock"] >= 0.9 * undisturbed


@pytest.mark.parametrize("kind", [RoundRobinSeason, OpenSeason])
def test_nobody_who_left_a_trace_is_forfeited_in_other_formats(kind):
    tally = simulate(8, Habits(), kind=kind)
    assert tally["games"] > 50 and tally["wrong forfeits, with a trace"] == 0
