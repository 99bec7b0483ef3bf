"""What falls due, and giving more time. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules.deadlines import extensions, timers
from core.league.rules.registration import leaving
from core.league.rules.rounds import drafts
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY, HOUR, WEEK
from core.tournament import Outcome
from tests.support.rules import MOD, START, Club

DEADLINE = START + WEEK


@pytest.fixture
def club():
    return Club().next_round()


def test_only_open_games_are_reminded_on_the_evening_before_mid_round(club):
    club.play("Bob")
    club.wait_until(DEADLINE - 4 * DAY - 6 * HOUR - 1)
    assert not club.notices(notices.Reminder)
    club.wait(1)
    assert [it.games for it in club.notices(notices.Reminder)] == [(club.game("Ann").id,)]


def test_without_auto_rule_an_unplayed_game_waits_for_a_moderator_from_the_deadline(club):
    club.wait_until(DEADLINE - 1)
    assert trouble(club.league, club.game("Ann")) is None
    club.wait(1)
    assert trouble(club.league, club.game("Ann")) is Trouble.OVERDUE
    club.wait(WEEK)
    assert club.outcome("Ann") is None


def test_a_round_without_a_length_has_nothing_due():
    assert timers.next_due(Club(round_length="off").next_round().league) is None


def test_the_time_to_answer_starts_when_the_card_is_delivered(club):
    club.delivering = False
    club.report("Ann")
    club.wait(2 * DAY)
    club.deliver()
    club.wait(DAY - 1)
    assert club.outcome("Ann") is None
    club.wait(1)
    assert club.outcome("Ann") is Outcome.WIN


@pytest.mark.parametrize(
    ("outage", "stands_after"), [(HOUR, 25 * HOUR), (23 * HOUR, 47 * HOUR), (30 * HOUR, 54 * HOUR)]
)
def test_time_to_answer_that_an_outage_took_is_given_back(club, outage, stands_after):
    club.report("Ann")
    club.outage(outage)
    club.wait_until(START + stands_after - 1)
    assert club.outcome("Ann") is None
    club.wait(1)
    assert club.outcome("Ann") is Outcome.WIN


def test_a_late_announcement_moves_the_deadline():
    club = Club()
    club.delivering = False
    club.next_round().wait(DAY)
    club.deliver()
    assert club.league.rounds[1].deadline == DEADLINE + DAY


def test_a_game_keeps_the_later_of_its_own_deadline_and_the_rounds(club):
    club.mod(extensions.extend_game, club.game("Ann").id, 2 * DAY)
    assert club.league.deadline_of(club.game("Bob")) == DEADLINE
    club.mod(extensions.extend_round, DAY)
    assert club.league.deadline_of(club.game("Ann")) == DEADLINE + 2 * DAY
    assert club.league.deadline_of(club.game("Bob")) == DEADLINE + DAY


def test_an_overdue_game_is_extended_from_now_and_once_for_two_clicks(club):
    club.wait_until(DEADLINE + 3 * DAY)
    click = (extensions.extend_game, club.game("Ann").id, DAY, DEADLINE)
    assert club.mod(*click) == DEADLINE + 4 * DAY
    assert trouble(club.league, club.game("Ann")) is None
    with pytest.raises(Refusal, match="just been given"):
        club.mod(*click)


@pytest.mark.parametrize(
    ("name", "by", "why"), [("Ann", DAY, "Only moderators"), (MOD, 0, "90 days"), (MOD, 91 * DAY, "90 days")]
)
def test_an_extension_takes_a_moderator_and_a_sensible_length(club, name, by, why):
    with pytest.raises(Refusal, match=why):
        club.do(name, extensions.extend_round, by)


def test_the_next_round_goes_out_one_review_time_after_the_last_result(club):
    club.set(auto_advance="results")
    club.finish_round().wait(HOUR - 1)
    assert (club.league.round, len(club.notices(notices.DraftForReview))) == (1, 1)
    club.wait(1)
    assert club.pairs(2) == {"Ann-Bob", "Cat-Dan"}
    assert club.replayed() == club.league


def test_discarding_the_bots_draft_leaves_the_round_to_a_moderator(club):
    club.set(auto_advance="results")
    club.finish_round().wait(0)
    club.mod(drafts.discard)
    club.wait(WEEK)
    assert (club.league.round, club.league.draft) == (1, None)


def test_moderators_are_told_once_when_the_next_round_cannot_be_drafted():
    club = Club(2, rounds=3, auto_advance="results").next_round().finish_round()
    club.do("Bob", leaving.drop)
    club.wait(WEEK)
    assert [it.round for it in club.notices(notices.Stuck)] == [2]
