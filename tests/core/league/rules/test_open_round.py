"""A round that advances by itself waits for an unclaimed bye, and for an empty board on offer."""

import pytest

from core.league.results import Verdict
from core.league.rules.registration import byes
from core.league.rules.rounds import drafts
from core.league.rules.teams import boards
from core.league.rules.teams.line_ups import Gap
from core.league.settings import DAY, HOUR
from tests.core.league.rules.test_teams import teams
from tests.support.rules import Club

BY_ITSELF = {"auto_advance": "results", "round_length": "7d", "claim_hours": 24, "review_time": "1h"}


def goes_on_after(club, seconds):
    number = club.league.round
    club.wait(seconds - 1)
    stayed = club.league.round == number
    club.wait(1)
    return stayed and club.league.round == number + 1


def bye_to_claim(announced=True):
    club = Club(3, rounds=3, strike_limit="off", **BY_ITSELF).next_round()
    club.rule("Bob", Verdict.FORFEIT_LOSS)
    club.draft(("Bob", None))
    club.delivering = announced
    club.mod(drafts.publish)
    return club.finish_round()


def short_team(substitute=True):
    club = teams(rounds=2, **BY_ITSELF)
    if substitute:
        club.join("Sub", rating=1800)
    club.do("A2", byes.request, 1)
    return club.next_round().finish_round()


@pytest.mark.parametrize("waiting", [bye_to_claim, short_team])
def test_they_have_the_hours_of_a_claim(waiting):
    assert goes_on_after(waiting(), DAY)


def test_the_hours_run_from_the_announcement():
    club = bye_to_claim(announced=False)
    club.wait(5 * HOUR)
    club.delivering = True
    club.deliver()
    assert goes_on_after(club, DAY)


def test_a_claimed_bye_holds_nothing_up():
    club = bye_to_claim()
    club.wait(2 * HOUR)
    club.do("Bob", byes.claim, 2)
    assert goes_on_after(club, HOUR)


def test_nor_does_a_board_that_nobody_could_take():
    assert goes_on_after(short_team(substitute=False), HOUR)


def test_a_substitute_who_accepts_gets_to_play():
    club = short_team()
    club.wait(23 * HOUR)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    club.wait(2 * DAY)
    assert club.league.round == 1


@pytest.mark.parametrize(("called_after", "left"), [(2 * DAY, DAY), (6 * DAY + 12 * HOUR, 12 * HOUR)])
def test_the_hours_run_from_the_call_but_not_past_the_deadline(called_after, left):
    club = teams(rounds=2, **BY_ITSELF)
    club.join("Sub", rating=1800)
    club.next_round().play("A1")
    club.wait(called_after)
    club.do("A1", boards.choose, Gap(club.id("A"), 1, 2), None)
    assert goes_on_after(club, left) and club.replayed() == club.league
