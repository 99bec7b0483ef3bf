"""Putting right a result that stands. Four players start Ann-Cat and Bob-Dan."""

from contextlib import suppress

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.results import amendments, reports
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY, HOUR, WEEK
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    """Ann's win stands."""
    club = Club(rounds=3).next_round()
    club.play("Ann")
    return club


def propose(club, name, verdict=Verdict.DRAW, round=None):
    club.do(name, amendments.propose, club.game(name, round).id, verdict)


def answer(club, name, agreed=True, round=None):
    game = club.game(name, round)
    club.do(name, amendments.answer, game.id, game.amendment.id, agreed)


def settle(club, upheld):
    game = club.game("Ann")
    club.mod(amendments.settle, game.id, game.amendment.id, upheld)


def is_a_ruling_card(club, standing=Outcome.WIN):
    game = club.game("Ann")
    carded = game.id in [it.game for it in club.notices(notices.RulingCard)]
    return club.outcome("Ann") is standing and trouble(club.league, game) is Trouble.AMENDED and carded


@pytest.mark.parametrize(("proposer", "other"), [("Ann", "Cat"), ("Cat", "Ann")])
def test_agreed_within_a_day_it_is_corrected_and_moderators_are_told(club, proposer, other):
    propose(club, proposer)
    club.wait(DAY - 1)
    assert club.outcome("Ann") is Outcome.WIN
    answer(club, other)
    assert club.outcome("Ann") is Outcome.DRAW and len(club.notices(notices.ResultAmended)) == 1
    assert not club.notices(notices.RulingCard) and club.replayed() == club.league


def test_proposing_the_same_is_agreeing(club):
    propose(club, "Cat", Verdict.WIN)
    propose(club, "Ann", Verdict.LOSS)
    assert club.outcome("Ann") is Outcome.LOSS


def test_the_day_runs_from_when_an_unanswered_report_stood(club):
    club.report("Bob")
    club.wait(2 * DAY - 1)
    propose(club, "Dan")
    answer(club, "Bob")
    assert club.outcome("Bob") is Outcome.DRAW


def test_the_next_round_being_out_is_no_bar(club):
    club.finish_round().next_round()
    propose(club, "Cat", round=1)
    answer(club, "Ann", round=1)
    assert club.outcome("Ann", 1) is Outcome.DRAW


@pytest.mark.parametrize("proposed_after", [0, 23 * HOUR, DAY])
def test_agreed_a_day_after_it_stood_it_is_a_ruling_card(club, proposed_after):
    club.wait(proposed_after)
    propose(club, "Cat")
    club.wait(DAY - proposed_after)
    answer(club, "Ann")
    assert is_a_ruling_card(club)


@pytest.mark.parametrize("reply", ["no", "another", "none"])
def test_without_agreement_it_is_a_ruling_card(club, reply):
    propose(club, "Cat", Verdict.WIN)
    if reply == "no":
        answer(club, "Ann", False)
    elif reply == "another":
        propose(club, "Ann", Verdict.DRAW)
    else:
        club.wait(DAY)
    assert is_a_ruling_card(club)


@pytest.mark.parametrize("stage", ["last round", "last of a round robin", "knockout"])
def test_where_it_decides_places_it_is_a_ruling_card(stage):
    club = Club(**({"format": "round-robin"} if "robin" in stage else {"rounds": 1})).next_round()
    if "robin" in stage:
        club.finish_round().next_round().finish_round().next_round()
    if stage == "knockout":
        club.finish_round().mod(knockout.cut, 4)
        if club.league.round == 1:
            club.next_round()
    club.play("Ann")
    propose(club, "Ann", Verdict.LOSS)
    answer(club, club.opponent("Ann"))
    assert is_a_ruling_card(club)


@pytest.mark.parametrize("origin", ["ruled", "conceded", "clock"])
def test_a_result_that_they_did_not_play_and_enter_is_a_ruling_card(origin):
    club = Club(rounds=3, auto_rule="on").next_round()
    if origin == "ruled":
        club.rule("Ann", Verdict.WIN)
    elif origin == "conceded":
        club.do("Cat", reports.concede, None)
    else:
        club.play("Bob")
        club.wait(2 * WEEK)  # too late to report it
    standing = club.outcome("Ann")
    propose(club, "Cat")
    answer(club, "Ann")
    assert is_a_ruling_card(club, standing)


def test_a_proposed_forfeit_is_a_ruling_card(club):
    propose(club, "Ann", Verdict.FORFEIT_WIN)
    answer(club, "Cat")
    assert is_a_ruling_card(club)


def test_only_the_opponent_can_agree(club):
    propose(club, "Cat")
    game = club.game("Cat")
    for name in ("Cat", "Bob"):
        with pytest.raises(Refusal):
            club.do(name, amendments.answer, game.id, game.amendment.id, True)


def test_a_yes_is_not_taken_for_a_proposal_that_has_changed(club):
    propose(club, "Cat")
    seen = club.game("Cat")
    propose(club, "Cat", Verdict.WIN)
    with pytest.raises(Refusal):
        club.do("Ann", amendments.answer, seen.id, seen.amendment.id, True)


@pytest.mark.parametrize(("upheld", "outcome"), [(True, Outcome.DRAW), (False, Outcome.WIN)])
def test_a_moderator_settles_it(club, upheld, outcome):
    propose(club, "Cat")
    answer(club, "Ann", False)
    settle(club, upheld)
    assert club.outcome("Ann") is outcome and not trouble(club.league, club.game("Ann"))
    assert club.replayed() == club.league


def test_players_cannot_overturn_a_result_that_a_moderator_kept(club):
    propose(club, "Cat")
    answer(club, "Ann", False)
    settle(club, upheld=False)
    with suppress(Refusal):
        propose(club, "Cat")
        answer(club, "Ann")
    assert club.outcome("Ann") is Outcome.WIN


def test_a_moderators_undo_of_their_correction_ends_the_matter(club):
    propose(club, "Cat")
    answer(club, "Ann")
    club.undo(club.game("Ann").decided_in)
    assert club.outcome("Ann") is Outcome.WIN and club.replayed() == club.league
    assert not club.notices(notices.RulingCard)
