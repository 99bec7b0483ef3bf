"""A board whose game may be under way keeps its players. A2 meets B2, and A3 is a reserve."""

import pytest

from core.errors import Refusal
from core.league.rules import scheduling
from core.league.rules.no_shows import claims
from core.league.rules.registration import leaving
from core.league.rules.teams import boards, rosters
from core.league.rules.teams.line_ups import Gap
from core.league.settings import DAY, HOUR, MINUTE
from core.tournament import Outcome
from tests.core.league.rules.test_teams import lined_up, teams


@pytest.fixture
def club():
    club = teams(4, size=3, format="round-robin").next_round()
    game = club.offer("A2", club.now + 30 * HOUR)
    club.do(club.opponent("A2"), scheduling.accept, game.id, game.offers[-1].id)
    return club


def time_comes(club):
    club.wait(30 * HOUR)


def opponent_arrives(club):
    club.wait(30 * HOUR - 5 * MINUTE)
    club.do(club.opponent("A2"), scheduling.arrive, club.game("A2").id)


def opponent_claims(club):
    club.wait(31 * HOUR)
    club.do(club.opponent("A2"), claims.claim, club.game("A2").id)


def opponent_claims_early(club):
    club.do(club.opponent("A2"), claims.claim, club.game("A2").id)


each_beginning = pytest.mark.parametrize(
    "begin", [time_comes, opponent_arrives, opponent_claims, opponent_claims_early]
)


@each_beginning
def test_only_a_moderator_changes_it(club, begin):
    begin(club)
    gap = Gap(club.id("A"), 1, 2)
    for player in (None, club.id("A3")):
        with pytest.raises(Refusal, match="Only a moderator"):
            club.do("A1", boards.choose, gap, player)
    club.mod(boards.choose, gap, club.id("A3"))
    assert lined_up(club, "A") == ["A1", "A3"]


@each_beginning
def test_leaving_wipes_out_no_no_show(club, begin):
    begin(club)
    club.do("A2", leaving.drop)
    assert (lined_up(club, "A"), club.outcome("A2")) == (["A1", "A2"], Outcome.FORFEIT_LOSS)


def test_a_leaver_who_turned_up_is_not_forfeited(club):
    time_comes(club)
    club.do("A2", scheduling.arrive, club.game("A2").id)
    club.do("A2", leaving.drop)
    assert club.outcome("A2") is None
    club.report(club.opponent("A2"))
    club.wait(2 * DAY)
    assert club.outcome("A2") is Outcome.LOSS


def test_a_transfer_leaves_it_with_the_old_team(club):
    time_comes(club)
    rival = club.opponent("A2")[0]
    with pytest.raises(Refusal, match="Wait for its result"):
        club.mod(rosters.assign, rival, None, club.id("A2"))
    club.mod(rosters.assign, "C" if rival == "B" else "B", None, club.id("A2"))
    assert lined_up(club, "A") == ["A1", "A2"]


def test_before_its_time_a_leaver_is_still_replaced(club):
    club.do("A2", leaving.drop)
    assert lined_up(club, "A") == ["A1", "A3"]
