"""The clock forfeits nobody whom it has seen in the game's thread. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.league.model import Talk, Unreadable
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.rulings.cases import trouble
from core.league.rules.rulings.suggestions import forfeiting, suggest
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

DEADLINE = START + WEEK


@pytest.fixture
def club():
    return Club(auto_rule="on").next_round()


def act(club, story):
    """An hour apart."""
    for step in filter(None, story.split(", ")):
        name, deed = step.split()
        if deed == "writes":
            club.write(name)
        else:
            club.offer(name, club.now + 2 * DAY)
        club.wait(HOUR)


def is_with_a_moderator(club):
    unstruck = not strikes(club.league, *club.game("Ann").sides)
    return club.outcome("Ann") is None and trouble(club.league, club.game("Ann")) and unstruck


SEEN = [
    "Cat writes",
    "Ann writes, Cat writes",
    "Cat writes, Ann writes",
    "Ann offers, Cat writes",
    "Ann offers, Cat writes, Ann writes",
    "Cat writes, Ann writes, Ann offers",
]
UNSEEN = ["Ann offers", "Ann offers, Ann writes", "Cat writes, Ann offers"]


@pytest.mark.parametrize("story", [*SEEN, "Ann writes"])
def test_the_deadline_leaves_those_who_wrote_to_a_moderator(club, story):
    act(club, story)
    club.wait_until(DEADLINE + WEEK)
    assert is_with_a_moderator(club)
    assert club.outcome("Bob") is club.outcome("Dan") is Outcome.FORFEIT_LOSS
    assert club.replayed() == club.league


@pytest.mark.parametrize("story", UNSEEN)
def test_the_deadline_forfeits_whoever_is_silent_since_an_offer(club, story):
    club.play("Bob")
    act(club, story)
    club.wait_until(DEADLINE)
    assert club.outcome("Ann") is Outcome.FORFEIT_WIN


@pytest.mark.parametrize("auto_rule", ["on", "off"])
@pytest.mark.parametrize("story", [*SEEN, *UNSEEN, "Ann writes", ""])
def test_a_claim_is_granted_only_against_silence(story, auto_rule):
    club = Club(auto_rule=auto_rule).next_round()
    act(club, story)
    club.wait_until(START + 4 * DAY)
    club.do("Ann", claims.claim, None)
    club.wait(DAY)
    assert is_with_a_moderator(club) if story in SEEN else club.outcome("Ann") is Outcome.FORFEIT_WIN


def test_a_message_in_the_last_second_stops_a_claim(club):
    club.wait(4 * DAY)
    club.do("Ann", claims.claim, None)
    club.wait(DAY - 1)
    club.write("Cat")
    club.wait(WEEK)
    assert is_with_a_moderator(club)


def test_a_message_in_the_last_second_stops_the_deadline(club):
    club.offer("Ann", START + 2 * DAY)
    club.wait_until(DEADLINE - 1)
    club.write("Cat")
    club.wait(WEEK)
    assert is_with_a_moderator(club)


def test_a_message_while_the_bot_was_off_counts(club):
    club.offer("Ann", START + 2 * DAY)
    club.wait_until(DEADLINE - HOUR)
    club.now += 2 * HOUR
    club.write("Cat")
    club.outage(HOUR)
    club.wait(WEEK)
    assert is_with_a_moderator(club)


def test_a_last_minute_offer_does_not_cancel_the_answer_to_the_first(club):
    act(club, "Ann offers, Cat writes")
    club.wait_until(DEADLINE - 2 * MINUTE)
    club.offer("Ann", DEADLINE - MINUTE)
    club.wait(WEEK)
    assert is_with_a_moderator(club)


@pytest.mark.parametrize("why", Unreadable)
@pytest.mark.parametrize("claimed", [False, True])
def test_an_unreadable_thread_forfeits_nobody(club, why, claimed):
    club._talk = lambda _game: Talk(club.now, unreadable=why)
    club.wait(4 * DAY)
    if claimed:
        club.do("Ann", claims.claim, None)
    club.wait(WEEK)
    assert is_with_a_moderator(club)


@pytest.mark.parametrize("settings", [{"format": "round-robin"}, {"round_length": "50m"}])
def test_other_kinds_of_round_look_at_the_thread_too(settings):
    club = Club(auto_rule="on", **settings).next_round()
    for name in ("Ann", "Bob"):
        club.offer(name, START + 30 * MINUTE + (2 * DAY if "format" in settings else 0))
    club.write(club.opponent("Ann"))
    club.wait(2 * WEEK)
    assert is_with_a_moderator(club) and club.outcome("Bob") is Outcome.FORFEIT_WIN


def test_the_card_does_not_suggest_forfeiting_the_claimant_because_the_accused_wrote(club):
    club.wait_until(DEADLINE - HOUR)
    club.do("Ann", claims.claim, None)
    club.write("Cat")
    club.wait(DAY)
    game = club.game("Ann")
    assert club.id("Ann") not in forfeiting(game, suggest(club.league, game).result)
