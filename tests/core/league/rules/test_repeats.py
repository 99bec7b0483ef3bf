"""No member can ping another without end."""

from collections import Counter, defaultdict
from itertools import cycle

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.events import Challenged
from core.league.rules import repeats, undo
from core.league.rules.no_shows import claims
from core.league.rules.registration import byes, leaving
from core.league.rules.results import reports
from core.league.rules.sites import challenges
from core.league.rules.teams import boards, rosters
from core.league.rules.teams.line_ups import Gap
from core.league.settings import DAY
from tests.support.rules import MOD, Club


class Counting(Club):
    """It counts each member's steps, as the bot does."""

    def __init__(self, *args, **settings):
        self.taken = defaultdict(Counter)
        super().__init__(*args, **settings)

    def save(self, change):
        repeats.count(change, self.taken[change.actor])
        super().save(change)

    def with_teams(self, size):
        for team in "AB":
            for board in range(1, size + 1):
                self.join(f"{team}{board}")
                self.mod(rosters.assign, team, None, self.id(f"{team}{board}"))
        self.join("Sub")
        return self

    def take_back(self, name):
        self.do(name, undo.take_back, undo.plan(self.league, self.log, self.log[-1].number))

    def loop(self, kind, *steps):
        """How many messages of that kind there are once the loop is refused."""
        with pytest.raises(Refusal, match="3 times already"):
            for _ in range(10):
                for step in steps:
                    step()
        return len({notice for notice in self.sent if isinstance(notice, kind)})


def test_asking_to_join_a_team_and_leaving():
    club = Counting(0, boards=2).with_teams(2)
    asks = club.loop(
        notices.JoinRequest,
        lambda: club.do("Sub", rosters.ask_to_join, club.id("A")),
        lambda: club.do("Sub", rosters.leave),
    )
    assert asks == 3
    club.do("Sub", rosters.ask_to_join, club.id("B"))
    assert club.league.teams[club.id("B")].asking == (club.id("Sub"),)


def test_taking_a_round_off_and_back():
    club = Counting(0, boards=2).with_teams(2)
    steps = lambda: club.do("A2", byes.request, 1), lambda: club.do("A2", byes.take_back, 1)
    assert club.loop(notices.SubstituteCall, *steps) == 3


def test_a_captain_who_keeps_changing_a_board_but_not_a_moderator():
    club = Counting(0, boards=2).with_teams(3).next_round()
    board, players = Gap(club.id("A"), 1, 2), cycle([club.id("A3"), club.id("A2")])
    assert club.loop(notices.BoardChanged, lambda: club.do("A1", boards.choose, board, next(players))) == 3
    for _ in range(6):
        club.do(MOD, boards.choose, board, next(players))
    assert club.game("A2") and not club.game("A3")


@pytest.mark.parametrize("slip", [(reports.concede, None), (leaving.drop,)], ids=["concede", "drop"])
def test_a_slip_that_is_taken_back(slip):
    club = Counting().next_round()
    assert club.loop(notices.TakenBack, lambda: club.do("Ann", *slip), lambda: club.take_back("Ann")) == 3


def test_leaving_is_never_refused_but_coming_back_is():
    club = Counting()
    club.loop(notices.Applications, lambda: club.do("Ann", leaving.drop), lambda: club.join("Ann"))
    assert club.entry("Ann").left


def test_claiming_a_no_show_and_withdrawing():
    club = Counting(2).next_round()
    club.offer("Ann", club.now + 3 * DAY)
    club.wait(5 * DAY)
    steps = (
        lambda: club.do("Ann", claims.claim, None),
        lambda: club.do("Ann", claims.withdraw, 1, club.game("Ann").claim.id),
    )
    assert club.loop(notices.ClaimCard, *steps) == 3


def test_making_a_game_on_the_site_and_aborting_it():
    club = Counting(2, site="lichess", site_game="45+45").next_round()
    steps = (
        lambda: club.do("Ann", challenges.keep, 1, "https://site/game", club.league.settings.site_game),
        lambda: club.do(None, lambda change: change.record(Challenged(1, None))),
    )
    assert club.loop(notices.GameMade, *steps) == 3
