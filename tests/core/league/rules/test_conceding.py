"""Giving a board up."""

import pytest

from core.errors import Refusal
from core.league.results import Verdict
from core.league.rules.results import reports
from tests.core.league.rules.test_teams import teams
from tests.core.league.rules.test_transfers import move


def test_nobody_concedes_a_reopened_game_to_the_team_that_they_have_moved_to():
    club = teams().next_round()
    club.rule("A2", Verdict.WIN)
    ruling = club.game("A2").decided_in
    move(club, "A2", "B")
    club.undo(ruling)
    with pytest.raises(Refusal, match="now in"):
        club.do("A2", reports.concede, None)
