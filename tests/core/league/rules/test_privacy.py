"""Erasing a person. Four players start Ann-Cat and Bob-Dan."""

from fractions import Fraction

import pytest

from core.errors import Refusal
from core.league import archive, codec, notices
from core.league.change import Change
from core.league.erased import former_rating
from core.league.events import PlacesOffered
from core.league.model import Invitations, Status
from core.league.results import Verdict
from core.league.rules import leagues, privacy, undo
from core.league.rules.archive import bring_in
from core.league.rules.registration import entries, guests, leaving
from core.league.rules.results import reports
from core.league.rules.rulings import calls, decisions
from core.league.rules.teams import rosters
from core.league.settings import DAY
from core.tournament import Outcome
from tests.support.rules import MOD, Club


@pytest.fixture
def club():
    return Club().next_round()


def erase(club, name):
    club.do(None, privacy.erase, club.member(name).account, club.log)


def kept(club):
    return {it.text for it in club.league.notes.values()} - {""}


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


def test_no_choice_of_name_erases_other_peoples_words():
    club = Club()
    club.do("Eve", entries.register, entries.Details(name="https", game_name="the"))
    club.next_round()
    club.do("Ann", reports.add_evidence, club.game("Ann").id, "https://example.com/1")
    club.rule("Bob", Verdict.WIN, reason="the clock ran out")
    erase(club, "Eve")
    assert kept(club) == {"https://example.com/1", "the clock ran out"}


def test_of_a_shared_game_only_the_opponents_evidence_stays(club):
    game = club.game("Ann").id
    club.do("Ann", reports.add_evidence, game, "https://example.com/hers")
    club.do("Cat", reports.dispute, game, club.report("Ann"), "she left", "https://example.com/Ann")
    club.do("Cat", reports.add_evidence, game, "https://example.com/more")
    club.do("Cat", calls.call_moderator, game, "she is rude")
    club.mod(decisions.postpone, game, "she is ill")
    club.rule("Cat", Verdict.WIN, reason="she admits it")
    erase(club, "Ann")
    assert kept(club) == {"https://example.com/Ann", "https://example.com/more"}


def test_reasons_go_though_overruled_undone_or_under_a_former_name(club):
    club.rule("Ann", Verdict.WIN, reason="Ann won")
    club.rule("Ann", Verdict.LOSS, reason="Ann lost")
    club.mod(decisions.adjust, club.id("Ann"), Fraction(-1), "Ann was late")
    club.mod(undo.undo, undo.plan(club.league, club.log, None), "Ann was on time")
    club.mod(decisions.adjust, club.id("Cat"), Fraction(-1), "Cat was late")
    club.mod(undo.undo, undo.plan(club.league, club.log, None), "Cat was on time")
    club.mod(entries.edit, club.id("Ann"), entries.Details(name="Zoe"))
    erase(club, "Ann")
    assert kept(club) == {"Cat was late", "Cat was on time"}


@pytest.mark.parametrize(("who", "left"), [("Ann", set()), ("Cat", {"cheated", "did not"})])
def test_a_disqualifications_reasons_are_not_about_the_opponents(club, who, left):
    club.mod(leaving.disqualify, club.id("Ann"), True, "cheated")
    club.mod(undo.undo, undo.plan(club.league, club.log, None), "did not")
    erase(club, who)
    assert kept(club) == left


@pytest.mark.parametrize(("who", "left"), [("Ann", set()), ("Cat", {"never played"})])
def test_the_reason_for_removing_a_leavers_games_is_about_the_leaver(who, left):
    club = Club(format="round-robin").next_round()
    club.mod(leaving.drop_player, club.id("Ann"))
    club.mod(leaving.strike_out, club.id("Ann"), "never played")
    erase(club, who)
    assert kept(club) == left


def test_a_reason_about_others_keeps_their_name_and_loses_their_id(club):
    club.rule("Bob", Verdict.WIN, reason=f"Ann (<@{club.member('Ann').account}>) saw it")
    erase(club, "Ann")
    assert kept(club) == {"Ann (somebody) saw it"}


@pytest.mark.parametrize(("who", "left"), [("Ann", {"after"}), ("Zed", set())])
def test_reasons_follow_an_entry_that_is_moved_to_another_member(club, who, left):
    entry = club.id("Ann")
    club.mod(decisions.adjust, entry, Fraction(1), "before")
    club.mod(guests.link, entry, club.member("Zed"))
    club.mod(decisions.adjust, entry, Fraction(1), "after")
    erase(club, who)
    assert kept(club) == left


def test_imported_evidence_is_not_the_importers(club):
    club.do("Ann", reports.add_evidence, club.game("Ann").id, "https://example.com/1")
    other = Club(0)
    other.mod(bring_in, archive.archive_of(club.league))
    erase(other, MOD)
    assert kept(other) == {"https://example.com/1"}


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


@pytest.mark.parametrize(
    "steps", ["bar erase", "erase bar", "bar erase end undo", "bar end erase undo", "erase end undo bar"]
)
def test_a_disqualification_holds_in_any_order(club, steps):
    ann = club.id("Ann")
    actions = {
        "bar": lambda: club.mod(leaving.disqualify, ann, False),
        "erase": lambda: erase(club, "Ann"),
        "end": lambda: club.mod(leagues.end),
        "undo": lambda: club.undo(club.league.ended_by),
    }
    for step in steps.split():
        actions[step]()
    with pytest.raises(Refusal, match="disqualified"):
        club.join("Ann")
    assert "erased" in archive.export(club.league, "json").notes[-1]
    assert club.join("Zed").active


def test_a_disqualification_reaches_the_entry_made_after_an_erasure_and_is_undone_with_it(club):
    old = club.id("Ann")
    erase(club, "Ann")
    club.join("Ann")
    club.mod(leaving.disqualify, old, False)
    assert club.entry("Ann").status is Status.DISQUALIFIED
    club.undo()
    assert club.entry("Ann").active


def test_no_fingerprint_is_taken_of_a_moderator_or_long_after_the_end(club):
    club.mod(leagues.end)
    erase(club, MOD)
    club.wait(30 * DAY)
    erase(club, "Ann")
    assert not any(person.barred for person in club.league.people.values())


def test_an_erasure_cannot_be_undone(club):
    erase(club, "Ann")
    with pytest.raises(Refusal, match="cannot be undone"):
        club.undo(club.log[-1].number)


def test_moderators_look_at_teams_that_they_named_or_that_are_named_after_them():
    club = Club(0, boards=1)
    for founder, team in {"Ann": "Owls", "Bob": "Friends of ann", "Cat": "Planners", "Dan": "Larks"}.items():
        club.do(founder, rosters.create, team)
    erase(club, "Ann")
    assert club.names(asked.team for asked in club.notices(notices.TeamNameToCheck)) == [
        "Owls",
        "Friends of ann",
    ]


def test_an_erased_invitation_holds_its_rating():
    club = Club(0, max_rating=1800)
    club.mod(Change.person, club.member("Ann"))
    person = club.league.accounts[club.member("Ann").account]
    club.mod(Change.record, PlacesOffered(Invitations({person: 2100}, club.now + DAY, 0, (), False, {})))
    erase(club, "Ann")
    assert former_rating(club.league, club.member("Ann").account) == 2100


def test_erasure_is_no_way_into_a_lower_class():
    club = Club(0, categories="U1600")
    club.join("Ann", rating=2100)
    erase(club, "Ann")
    with pytest.raises(Refusal, match="only a moderator"):
        club.join("Ann", rating=1300)
    assert club.join("Ann").rating == 2100
