"""Offers of several times or of a span. Ann plays Cat."""

import pytest

from core.errors import Refusal
from core.league import events, notices
from core.league.change import Change
from core.league.rules import scheduling
from core.league.settings import DAY, HOUR, WEEK
from tests.support.rules import START, Club

SATURDAY, SUNDAY = START + 2 * DAY + 14 * HOUR, START + 3 * DAY + 14 * HOUR
DEADLINE = START + WEEK


@pytest.fixture
def club():
    return Club().next_round()


def offer(club, name, *choices):
    spans = [it if isinstance(it, tuple) else (it, it) for it in choices]
    return club.do(name, scheduling.offer, None, spans).offers[-1]


def accept(club, name, offered, time):
    return club.do(name, scheduling.accept, club.game(name).id, offered.id, time)


@pytest.mark.parametrize("time", [SATURDAY, SUNDAY])
def test_the_opponent_picks_one_and_is_reminded_of_that_one(club, time):
    offered = offer(club, "Ann", SUNDAY, SATURDAY)
    assert offered.times == [SATURDAY, SUNDAY]
    assert accept(club, "Cat", offered, time).agreed.time == time
    club.wait_until(time - HOUR - 1)
    assert not club.notices(notices.TimeReminder)
    club.wait(1)
    assert club.notices(notices.TimeReminder) and club.replayed() == club.league


@pytest.mark.parametrize(("hours", "starts"), [(4, [0, 1, 2, 3]), (2, [0, 0.5, 1, 1.5]), (0.25, [0])])
def test_a_span_gives_starting_times_without_its_end(club, hours, starts):
    offered = offer(club, "Ann", (SATURDAY, SATURDAY + int(hours * HOUR)))
    assert offered.times == [SATURDAY + it * HOUR for it in starts]


def test_the_widest_offer_fits_one_menu_and_leaves_out_no_day(club):
    spans = [(START + day * DAY + HOUR, START + day * DAY + 23 * HOUR) for day in range(7)]
    times = offer(club, "Ann", *spans).times
    assert len(times) <= 25 and all(any(start <= it < end for it in times) for start, end in spans)


def test_only_a_time_on_offer_can_be_picked_and_only_once(club):
    offered = offer(club, "Ann", SATURDAY, SUNDAY)
    with pytest.raises(Refusal, match="not on offer"):
        accept(club, "Cat", offered, SATURDAY + HOUR)
    accept(club, "Cat", offered, SATURDAY)
    with pytest.raises(Refusal):
        accept(club, "Cat", offered, SUNDAY)


def test_a_later_time_can_be_picked_when_the_first_has_passed(club):
    offered = offer(club, "Ann", SATURDAY, SUNDAY)
    club.wait_until(SATURDAY + HOUR)
    with pytest.raises(Refusal, match="passed"):
        accept(club, "Cat", offered, SATURDAY)
    assert accept(club, "Cat", offered, SUNDAY).agreed.time == SUNDAY


def test_what_comes_after_the_deadline_is_left_out(club):
    offered = offer(club, "Ann", (DEADLINE - 3 * HOUR, DEADLINE + 3 * HOUR), DEADLINE + DAY)
    assert offered.times == [DEADLINE - hours * HOUR for hours in (3, 2, 1)]


def test_a_time_is_not_agreed_past_a_deadline_that_has_been_brought_forward(club):
    offered = offer(club, "Ann", SATURDAY, SUNDAY)
    club.mod(Change.record, events.RoundExtended(1, SATURDAY + 6 * HOUR, False))
    with pytest.raises(Refusal, match="deadline"):
        accept(club, "Cat", offered, SUNDAY)


def test_naming_one_of_the_times_accepts_it(club):
    offer(club, "Ann", (SATURDAY, SATURDAY + 4 * HOUR), SUNDAY)
    offer(club, "Cat", SATURDAY + 2 * HOUR)
    assert club.game("Ann").agreed.time == SATURDAY + 2 * HOUR


def test_a_new_offer_replaces_every_time_of_the_old(club):
    old = offer(club, "Ann", SATURDAY, SUNDAY)
    offer(club, "Ann", SUNDAY + HOUR, SUNDAY + DAY)
    with pytest.raises(Refusal, match="no longer stands"):
        accept(club, "Cat", old, SATURDAY)


def test_giving_in_to_the_first_offer_withdraws_the_counter_offer(club):
    first = offer(club, "Ann", SATURDAY, SUNDAY)
    offer(club, "Cat", SUNDAY + DAY)
    assert accept(club, "Cat", first, SUNDAY).latest_offers == []


@pytest.mark.parametrize("auto_rule", ["on", "off"])
def test_a_pair_with_an_agreed_time_is_not_nagged_before_it(auto_rule):
    club, time = Club(auto_rule=auto_rule).next_round(), DEADLINE - 5 * HOUR
    accept(club, "Cat", offer(club, "Ann", SATURDAY, time), time)
    club.wait_until(time + HOUR)
    nagged = {game for it in club.notices(notices.Reminder | notices.LastCall) for game in it.games}
    assert nagged == {club.game("Bob").id}
