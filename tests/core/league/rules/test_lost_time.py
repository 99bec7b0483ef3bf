"""Time that players lose to a late message or an outage is theirs again. Ann plays Cat in a week."""

import pytest

from core.league import notices
from core.league.rules.deadlines import extensions, receipts
from core.league.rules.deadlines.windows import given_back
from core.league.rules.registration import entries
from core.league.settings import DAY, HOUR, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club


@pytest.fixture
def club():
    club = Club(auto_rule="on").next_round()
    club.play("Bob")
    return club


def deliver_after(club, seconds):
    club.wait(seconds)
    club.delivering = True
    club.deliver()


def forfeits_at(club, moment):
    club.wait_until(moment - 1)
    before = club.outcome("Cat")
    club.wait(1)
    return (before, club.outcome("Cat")) == (None, Outcome.FORFEIT_LOSS)


@pytest.mark.parametrize(
    ("outages", "now", "expected"),
    [
        ([(0, 100), (200, 300)], 300, None),
        ([(110, 120)], 200, 210),
        ([(50, 120)], 200, 220),
        ([(190, 300)], 300, 325),
        ([(110, 111), (198, 199)], 200, 224),
        ([(100, 200), (150, 200)], 200, 300),
    ],
)
def test_what_an_outage_took_is_given_back_and_at_least_a_quarter_follows_it(outages, now, expected):
    assert given_back(outages, opened=100, until=200, now=now) == expected


def test_an_outage_after_the_last_call_puts_off_the_ruling(club):
    club.offer("Ann", START + DAY)
    club.wait(WEEK - 10 * HOUR)
    club.outage(8 * HOUR)
    assert forfeits_at(club, START + WEEK + 8 * HOUR)


@pytest.mark.parametrize(("delay", "outcome"), [(HOUR, Outcome.FORFEIT_LOSS), (HOUR + 1, None), (None, None)])
def test_nobody_forfeits_over_an_offer_that_reached_them_late_or_never(club, delay, outcome):
    club.delivering = False
    club.offer("Ann", START + DAY)
    if delay is None:
        (card,) = club.notices(notices.OfferCard)
        del club.outbox[card]
        club.do(None, receipts.undelivered, card)
    deliver_after(club, delay or 0)
    assert club.game("Cat").unheard == (outcome is None)
    club.wait(WEEK)
    assert club.outcome("Cat") is outcome


def test_an_offers_card_that_is_only_brought_up_to_date_is_not_late(club):
    club.offer("Ann", START + DAY)
    club.wait(DAY)
    club.do(None, receipts.delivered, club.notices(notices.OfferCard)[0], False)
    assert forfeits_at(club, START + WEEK)


def test_the_last_call_for_a_former_deadline_starts_no_time(club):
    club.offer("Ann", START + DAY)
    club.delivering = False
    club.wait(WEEK - HOUR)
    (former,) = club.notices(notices.LastCall)
    del club.outbox[former]
    club.mod(extensions.extend_round, 2 * DAY)
    club.wait(2 * DAY)
    club.do(None, receipts.delivered, former, True)
    deliver_after(club, DAY)
    assert forfeits_at(club, club.now + 12 * HOUR)


@pytest.mark.parametrize(("delay", "weeks"), [(WEEK // 2, 1), (WEEK // 2 + 1, 2), (WEEK + 1, 3)])
def test_a_weekly_deadline_moves_by_whole_weeks_once_half_the_round_is_lost(delay, weeks):
    club = Club(deadline="Thursday 00:00")
    club.delivering = False
    deliver_after(club.next_round(), delay)
    assert club.league.rounds[1].deadline == START + weeks * WEEK


def test_undoing_a_pause_brings_back_the_time_to_answer(club):
    club.mod(extensions.pause, START + WEEK)
    pause = club.log[-1].number
    club.report("Ann")
    club.undo(pause)
    club.wait(DAY)
    assert club.outcome("Ann") is Outcome.WIN


def test_a_guest_cannot_answer_so_their_silence_confirms_nothing():
    club = Club(1, auto_rule="on")
    club.mod(entries.add, None, entries.Details("Visitor"))
    club.next_round().report("Ann")
    club.wait(2 * WEEK)
    assert club.outcome("Ann") is None
