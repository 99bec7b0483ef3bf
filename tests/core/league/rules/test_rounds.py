"""Drafting and publishing rounds."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules.registration import leaving
from core.league.rules.rounds import drafts, seeding
from core.league.settings import DAY, WEEK
from core.pairing import pair_round
from core.tournament import Outcome
from tests.support.rules import START, Club


def test_a_draft_is_announced_only_when_it_is_published():
    club = Club()
    club.draft()
    assert not club.league.games and not club.notices(notices.Pairings)
    club.wait(DAY)
    club.mod(drafts.publish)
    assert [it.round for it in club.notices(notices.Pairings)] == [1]
    assert club.league.rounds[1].deadline == START + DAY + WEEK


@pytest.mark.parametrize("rule", [drafts.publish, drafts.discard])
def test_a_player_cannot_publish_or_discard_a_draft(rule):
    club = Club()
    club.draft()
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", rule)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Club(1), "two players"),
        (lambda: Club().next_round(), "2 games.* open"),
        (lambda: Club(rounds=1).next_round().finish_round(), "last round"),
    ],
)
def test_pairing_needs_players_every_result_and_a_round_left(make, why):
    club = make()
    with pytest.raises(Refusal, match=why):
        club.draft()


@pytest.mark.parametrize(
    "change",
    [lambda it: it.join("Eve"), lambda it: it.do("Ann", leaving.drop), lambda it: it.set(colours="on")],
    ids=["join", "drop", "setting"],
)
def test_a_draft_is_refused_once_the_league_has_changed(change):
    club = Club()
    club.draft()
    change(club)
    with pytest.raises(Refusal, match="out of date"):
        club.mod(drafts.publish)


def test_a_pairing_is_refused_if_the_league_changed_while_it_was_made():
    club = Club()
    job = drafts.pairing_job(club.league)
    club.join("Eve")
    with pytest.raises(drafts.Overtaken):
        club.mod(drafts.accept_draft, job, job.pair(pair_round))


def test_a_pairing_does_not_overwrite_a_pair_that_was_set_by_hand_meanwhile():
    club = Club()
    job = drafts.pairing_job(club.league)
    club.draft(("Ann", "Bob"))
    with pytest.raises(drafts.Overtaken):
        club.mod(drafts.accept_draft, job, job.pair(pair_round))


def test_the_button_of_a_replaced_draft_publishes_nothing():
    club = Club()
    old = club.draft()
    club.draft(("Ann", "Bob"))
    with pytest.raises(Refusal, match="replaced"):
        club.mod(drafts.publish, old.id)


def test_a_pair_and_a_bye_set_by_hand_survive_pairing_again():
    club = Club(5)
    club.draft(("Bob", "Eve"))
    club.draft(("Ann", None))
    assert club.next_round().pairs() == {"Bob-Eve", "Cat-Dan"}
    assert club.outcome("Ann") is Outcome.PAIRING_BYE


@pytest.mark.parametrize(
    ("pair", "why"), [(("Ann", "Ann"), "different"), (("Ann", None), "even"), (("Ann", "Eve"), "not playing")]
)
def test_an_impossible_pair_cannot_be_set(pair, why):
    club = Club(5)
    club.do("Eve", leaving.drop)
    with pytest.raises(Refusal, match=why):
        club.draft(pair)


def test_players_kept_apart_do_not_meet():
    club = Club()
    club.mod(seeding.keep_apart, club.id("Cat"), club.id("Ann"), True)
    assert club.next_round().opponent("Ann") != "Cat"


def test_a_seed_set_by_hand_keeps_the_others_in_order():
    club = Club()
    club.mod(seeding.seed, club.id("Dan"), 2)  # Ann, Dan, Bob, Cat
    assert club.next_round().pairs() == {"Ann-Bob", "Cat-Dan"}


def test_the_last_result_posts_the_standings():
    club = Club().next_round()
    club.play("Ann")
    assert not club.notices(notices.RoundStandings)
    club.play("Bob")
    assert club.notices(notices.RoundStandings) == [notices.RoundStandings(1)]
