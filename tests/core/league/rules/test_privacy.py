"""Erasing a person. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import codec, notices
from core.league.results import Verdict
from core.league.rules import leagues, privacy
from core.league.rules.registration import leaving
from core.league.rules.rulings import calls
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    return Club().next_round()


def erase(club, name):
    club.do(None, privacy.erase, club.member(name).account)


def test_results_stay_under_a_neutral_name(club):
    ann = club.id("Ann")
    club.play("Ann")
    erase(club, "Ann")
    person = club.league.player(ann)
    assert person.account is None and person.name.startswith("Former player")
    assert club.points()[person.name] == 1
    assert club.replayed() == club.league


def test_an_erased_player_leaves_without_an_announcement(club):
    erase(club, "Ann")
    assert club.outcome("Cat") is Outcome.FORFEIT_WIN
    assert not club.notices(notices.StatusNews)


def test_what_they_wrote_is_erased(club):
    club.do("Ann", calls.call_moderator, club.game("Ann").id, "I am in hospital")
    erase(club, "Ann")
    assert [(it.author, it.text) for it in club.league.notes.values()] == [(None, "")]


@pytest.mark.parametrize(
    ("reason", "kept"), [("Ann saw it", False), ("As ANNIE99 said", False), ("Annette saw it", True)]
)
def test_what_others_wrote_is_erased_only_if_it_names_them(reason, kept):
    club = Club()
    club.join("Ann", game_name="annie99")
    game = club.next_round().rule("Bob", Verdict.WIN, reason=reason)
    erase(club, "Ann")
    assert club.league.note(game.decision.note) == (reason if kept else "")


def test_the_log_holds_no_name_account_or_free_text(club):
    club.do("Bob", calls.call_moderator, club.game("Bob").id, "I am in hospital")
    stored = codec.encode(club.log)
    assert not [it for it in ("Bob", "hospital", str(club.member("Bob").account)) if it in stored]


def test_erasing_a_stranger_changes_nothing(club):
    before = club.league
    erase(club, "Zed")
    assert club.league == before


def test_an_erased_player_can_join_afresh(club):
    old = club.id("Ann")
    erase(club, "Ann")
    assert club.join("Ann").id != old


def test_a_disqualification_outlasts_erasure_until_the_league_ends(club):
    club.mod(leaving.disqualify, club.id("Ann"), False)
    erase(club, "Ann")
    with pytest.raises(Refusal, match="disqualified"):
        club.join("Ann")
    club.mod(leagues.end)
    assert not any(person.barred for person in club.league.people.values())


def test_an_erasure_cannot_be_undone(club):
    erase(club, "Ann")
    with pytest.raises(Refusal, match="cannot be undone"):
        club.undo(club.log[-1].number)
