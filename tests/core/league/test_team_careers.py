"""Who is rated in a team league, and who has its finish."""

from core.league.careers.series import by_rating
from core.league.careers.tables import tables
from core.league.results import Verdict
from core.league.rules.registration import byes
from core.league.rules.teams import boards
from core.league.rules.teams.line_ups import Gap
from tests.core.league.rules.test_teams import teams
from tests.core.league.test_careers import EVERY, ended, series
from tests.core.league.test_team_archive import a_win_for


def careers(club):
    found = tables(series(ended(club)), EVERY).all_time
    return {it.name: (it.spells[0].finish.rank, it.titles, tuple(it.tally)) for _, it, _ in found}


def test_players_have_their_own_games_and_their_teams_title():
    club = teams()
    club.join("Sub", rating=1800)
    club.do("A2", byes.request, 1)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    club.next_round().play("A1", Verdict.DRAW)
    club.play("Sub")
    assert careers(club) == {
        "A1": (1, 1, (0, 1, 0)),
        "A2": (1, 1, (0, 0, 0)),
        "B1": (2, 0, (0, 1, 0)),
        "B2": (2, 0, (0, 0, 1)),
        "Sub": (0, 0, (1, 0, 0)),
    }


def test_a_team_that_plays_as_one_is_rated_from_its_members_mean():
    club = a_win_for("B", teams(boards=1))
    assert careers(club) == {"B": (1, 1, (1, 0, 0)), "A": (2, 0, (0, 0, 1))}
    rated = {career.name: career.rating for _, career, _ in tables(series(club), EVERY).all_time}
    assert rated["B"].rating > 1900 > rated["A"].rating > 1500


def test_teams_are_seeded_by_the_series():
    for size in (1, 2):
        past, coming = a_win_for("B", teams(boards=size)), teams(3, boards=size)
        order = by_rating(series(ended(past)), coming.league)
        assert coming.names(it for it in order if it in coming.league.teams) == ["B", "C", "A"]
