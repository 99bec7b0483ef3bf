"""An undo stops the site only where it takes back the site's own result."""

import pytest

from core.league.model import Basis
from core.league.records import Standing
from core.league.results import Verdict
from core.league.rules.registration import leaving
from core.league.rules.rulings import decisions
from core.league.rules.sites import links
from core.league.rules.sites.matching import Ending, SiteGame
from core.league.settings import DAY, HOUR
from core.tournament import Outcome
from tests.core.league.rules.test_teams import teams


def on_a_site(**settings):
    club = teams(site="lichess", rounds=2, **settings)
    for entry in club.league.active_entries():
        club.do(None, links.set_link, entry.person, club.league.name(entry.id), Standing.GOOD)
    return club.next_round()


def a1_wins_there(club):
    club.on_site.append(SiteGame("https://lichess.org/abcdefgh", Ending.WHITE_WON, club.now, "a1", "b1"))
    club.wait(7 * HOUR)


@pytest.mark.parametrize(
    "slip",
    [
        lambda club: club.mod(leaving.forfeit_match, club.id("A"), 1, False),
        lambda club: club.mod(leaving.drop_player, club.id("A")),
        lambda club: club.rule("A1", Verdict.LOSS),
    ],
    ids=["a team's forfeit", "a team's drop", "a ruling"],
)
def test_the_site_is_asked_again_once_a_ruling_is_undone(slip):
    club = on_a_site()
    slip(club)
    club.undo()
    a1_wins_there(club)
    assert (club.outcome("A1"), club.game("A1").decision.basis) == (Outcome.WIN, Basis.SITE)


def test_a_game_whose_forfeit_by_the_clock_was_reopened_is_looked_for_and_not_forfeited_again():
    club = on_a_site(round_length="3d", auto_rule="on")
    club.play("A2")
    club.offer("A1", club.now + 2 * DAY)
    club.wait(4 * DAY)
    game = club.game("A1")
    club.mod(decisions.reopen, game.id, game.decided_in)
    a1_wins_there(club)
    assert club.outcome("A1") is None and len(club.game("A1").look.sightings) == 1  # late, so they are asked


def test_the_sites_own_result_does_not_come_back():
    club = on_a_site()
    a1_wins_there(club)
    club.undo(club.game("A1").decided_in)
    club.wait(DAY)
    assert club.outcome("A1") is None
