"""When Ann can claim her game against Cat, and what ends a claim. A round lasts a week."""

import pytest

from core.errors import Refusal
from core.league.model import Basis
from core.league.rules import scheduling
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

HALF_WAY = START + WEEK // 2


@pytest.fixture
def club():
    return Club().next_round()


def opens_at(club):
    return claims.opens_at(club.league, club.game("Ann"), club.id("Ann"))


def claim(club):
    return club.do("Ann", claims.claim, None).claim


def accept(club, name):
    game = club.game(name)
    club.do(name, scheduling.accept, game.id, game.offers[-1].id)


@pytest.mark.parametrize(
    ("offers", "expected"),
    [
        ([], HALF_WAY),
        ([("Ann", 6 * HOUR)], START + DAY),
        ([("Ann", 6 * HOUR - 1)], HALF_WAY),
        ([("Cat", DAY)], None),
        ([("Cat", DAY), ("Ann", 2 * DAY)], START + DAY),
        ([("Cat", DAY), ("Ann", 2 * DAY), ("Cat", 3 * DAY)], None),
    ],
)
def test_it_takes_an_unanswered_offer_with_fair_notice_or_half_a_round_of_silence(club, offers, expected):
    for name, ahead in offers:
        club.offer(name, START + ahead)
    assert opens_at(club) == expected


@pytest.mark.parametrize("length", [2 * DAY, 2 * WEEK])
def test_moving_the_rounds_deadline_does_not_move_its_half(club, length):
    club.mod(extensions.move_round, START + length)
    assert opens_at(club) == HALF_WAY


def test_a_round_that_came_out_short_has_a_shorter_half():
    assert opens_at(Club(deadline="Monday 00:00").next_round()) == START + 2 * DAY


def test_after_more_time_from_a_moderator_only_a_new_offer_grounds_a_claim(club):
    club.offer("Ann", START + 2 * DAY)
    club.wait(HOUR)
    club.mod(extensions.extend_game, club.game("Ann").id, DAY)
    assert opens_at(club) is None
    club.offer("Ann", START + 3 * DAY)
    assert opens_at(club) == START + HOUR + DAY


def test_after_a_pause_the_opponent_has_a_day_first(club):
    club.offer("Ann", START + 2 * DAY)
    club.mod(extensions.pause, START + WEEK)
    assert opens_at(club) == START + WEEK + DAY


def test_whoever_leaves_an_offer_unanswered_cannot_claim(club):
    club.offer("Cat", START + DAY)
    with pytest.raises(Refusal, match="waiting for you"):
        claim(club)
    club.wait(DAY)
    assert claim(club) is None and club.game("Ann").early_claims


@pytest.mark.parametrize(("late", "there"), [(-1, False), (0, True), (HOUR, True), (HOUR + 1, False)])
def test_claiming_on_the_spot_is_being_there(club, late, there):
    club.offer("Ann", START + DAY)
    accept(club, "Cat")
    club.wait(DAY + late)
    claim(club)
    assert bool(club.game("Ann").arrival_of(club.id("Ann"))) == there


def test_a_new_offer_does_not_wipe_out_a_missed_time(club):
    club.offer("Ann", START + DAY)
    accept(club, "Cat")
    club.wait(DAY + 15 * MINUTE)
    claim(club)
    club.offer("Cat", START + 3 * DAY)
    assert trouble(club.league, club.game("Ann")) is Trouble.CONTESTED


@pytest.mark.parametrize("accepting", ["Ann", "Cat"])
def test_agreeing_a_time_ends_a_claim_of_silence(club, accepting):
    if accepting == "Ann":
        club.offer("Cat", START + 3 * DAY)
    club.offer("Ann", START + 2 * DAY)
    club.wait(DAY)
    assert claim(club)
    club.offer(accepting, START + (3 if accepting == "Ann" else 2) * DAY)
    assert club.game("Ann").agreed and club.game("Ann").claim is None


def test_a_contested_claim_stays_with_the_moderators_and_keeps_its_reason(club):
    club.wait_until(HALF_WAY)
    answer = club.game("Ann").id, claim(club).id
    club.do("Cat", claims.object_to, *answer, "We played.")
    club.do("Cat", claims.object_to, *answer)
    club.offer("Cat", club.now + DAY)
    assert club.league.note(club.game("Ann").claim.note) == "We played."


def test_a_second_claim_has_its_own_buttons_and_its_own_day(club):
    club.wait_until(HALF_WAY)
    first = club.game("Ann").id, claim(club).id
    club.wait(20 * HOUR)
    club.do("Ann", claims.withdraw, *first)
    with pytest.raises(Refusal, match="closed"):
        club.do("Cat", claims.object_to, *first)
    claim(club)
    with pytest.raises(Refusal, match="closed"):
        club.do("Cat", claims.object_to, *first)
    club.wait(DAY - 1)
    assert club.outcome("Cat") is None
    club.wait(1)
    assert (club.outcome("Cat"), club.game("Cat").decision.basis) == (Outcome.FORFEIT_LOSS, Basis.NO_SHOW)
