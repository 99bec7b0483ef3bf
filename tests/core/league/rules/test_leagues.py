"""Creating and ending a league."""

from random import Random

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.change import Change, Member
from core.league.records import Home
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.deadlines import timers
from core.league.rules.registration import entries, leaving
from core.league.settings import HOUR, LeagueFormat, Settings
from core.league.state import League
from tests.support.rules import HOME, START, Club


@pytest.mark.parametrize(
    ("manages_server", "settings", "why"),
    [
        (False, Settings(), "Manage Server"),
        (True, Settings(format=LeagueFormat.KNOCKOUT, rounds=3), "Leave rounds out"),
    ],
)
def test_creating_takes_manage_server_and_settings_that_fit_together(manages_server, settings, why):
    founder = Member(1, "Ann", manages_server=manages_server)
    with pytest.raises(Refusal, match=why):
        leagues.create(Change(League(id=1, home=HOME), founder, START, Random(0)), settings)


def test_a_channel_holds_one_open_league():
    with pytest.raises(Refusal, match="Spring already runs"):
        leagues.check_room(HOME, [Home("Spring", HOME.server, HOME.channel)])


def test_a_server_holds_50_open_leagues():
    others = [Home("Other", HOME.server, channel) for channel in range(100, 150)]
    leagues.check_room(HOME, others[:49])
    with pytest.raises(Refusal, match="50 open leagues"):
        leagues.check_room(HOME, others)


def test_only_a_moderator_ends_a_league():
    with pytest.raises(Refusal, match="Only moderators"):
        Club().do("Ann", leagues.end)


def test_ending_says_farewell_and_stops_the_clock():
    club = Club().next_round()
    club.report("Ann")
    club.mod(leagues.end)
    assert len(club.notices(notices.Farewell)) == 1
    club.wait(HOUR)  # its threads are archived
    assert timers.next_due(club.league) is None and club.outcome("Bob") is None


@pytest.mark.parametrize(
    "attempt",
    [
        lambda it: it.join("Eve"),
        lambda it: it.report("Ann"),
        lambda it: it.draft(),
        lambda it: it.set(rounds=5),
        lambda it: it.mod(leagues.end),
    ],
    ids=["join", "report", "pair", "set", "end"],
)
def test_play_does_not_go_on_in_an_ended_league(attempt):
    club = Club().next_round()
    club.mod(leagues.end)
    with pytest.raises(Refusal, match="has ended"):
        attempt(club)


def test_an_ended_leagues_results_can_still_be_corrected():
    club = Club(2).next_round().finish_round()
    club.mod(leagues.end)
    club.rule("Bob", Verdict.WIN)
    assert club.points() == {"Bob": 1, "Ann": 0}


def test_an_invitation_reaches_earlier_players_but_no_guest_and_nobody_disqualified():
    earlier, club = Club(3), Club(0)
    earlier.mod(entries.add, None, entries.Details("Visitor"))
    earlier.do("Bob", leaving.drop)
    earlier.mod(leaving.disqualify, earlier.id("Cat"), False)
    club.mod(leagues.invite, earlier.league)
    (invitation,) = club.notices(notices.Invitation)
    assert [club.league.people[it].name for it in invitation.people] == ["Ann", "Bob"]
    assert not club.league.entries
