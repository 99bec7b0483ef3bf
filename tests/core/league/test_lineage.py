"""Which team continues which, where teams play as one side."""

from itertools import count

import pytest
from msgspec.structs import replace

from core.league.careers.series import replay
from core.league.careers.summary import summary_of
from core.league.careers.tables import career_of
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.teams import rosters
from tests.support.rules import Club


def titles(*seasons):
    """Of the last season's teams. Only the first season is decided, for its first team."""
    members, states, numbers = Club(0).members, [], count(1)
    for teams in seasons:
        club = Club(0, boards=1)
        club.members = members
        for team, players in teams.items():
            for player in players.split():
                club.mod(rosters.assign, team, club.member(player), None)
        if not states:
            club.next_round().rule(next(iter(teams)), Verdict.WIN)
            club.mod(leagues.end)
        states.append(replace(club.league, id=next(numbers)))
    series, last = replay([[summary_of(league)] for league in states]), states[-1]
    careers = {last.name(team): career_of(series, range(9), series.who_is(last, team)) for team in last.teams}
    return {name for name, career in careers.items() if career and career.titles}


FIRST = {"Owls": "Ann Bob Cat", "Larks": "Dan Eve"}


@pytest.mark.parametrize(
    ("teams", "champions"),
    [
        ({"Owls": "Fay Gus"}, set()),
        ({"Owls": "Dan Eve"}, set()),
        ({"Hawks": "Ann Bob Fay"}, {"Hawks"}),
        ({"Hawks": "Ann Fay"}, set()),
        ({"owls": "Ann Fay"}, {"owls"}),
        ({"Owls": "Ann Fay", "Hawks": "Bob Cat"}, {"Hawks"}),
        ({"Owls": "Fay Gus", "Hawks": "Ann Bob Cat"}, {"Hawks"}),
    ],
)
def test_a_title_goes_with_most_of_the_players_or_with_the_name_and_one_of_them(teams, champions):
    assert titles(FIRST, teams) == champions


def test_a_team_can_change_all_its_players_over_the_seasons():
    assert titles(FIRST, {"Owls": "Ann Fay"}, {"Owls": "Fay Gus"}) == {"Owls"}


def test_a_champion_comes_back_to_its_title_after_a_namesake():
    assert titles(FIRST, {"Owls": "Fay Gus"}, {"Owls": "Ann Bob", "Owlets": "Fay Gus"}) == {"Owls"}
