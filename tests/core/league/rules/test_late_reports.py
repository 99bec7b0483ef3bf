"""A game that the clock forfeited was played after all. Ann offered Cat a time, and Bob beat Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Status
from core.league.results import Verdict
from core.league.rules import knockout, undo
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.results import amendments, reports
from core.league.rules.rulings import cases
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.support.rules import Club


def forfeited(offered=True, rounds=3, **settings):
    club = Club(rounds=rounds, auto_rule="on", **settings).next_round()
    club.play("Bob")
    if offered:
        club.offer("Ann", club.now + 2 * DAY)
    club.wait(WEEK)
    assert club.outcome("Cat") is Outcome.FORFEIT_LOSS
    return club


def report_late(club, name="Cat", verdict=Verdict.WIN, **typed):
    """Returns what an answer names."""
    game = club.do(name, amendments.propose, club.game("Cat", 1).id, verdict, **typed)
    return game.id, game.amendment and game.amendment.id


def needs_a_moderator(club):
    return cases.trouble(club.league, club.game("Cat", 1)) is not None


@pytest.mark.parametrize("offered", [True, False])
def test_a_result_that_both_agree_replaces_the_forfeit_and_its_strikes(offered):
    club = forfeited(offered, strike_limit=1)
    club.wait(3 * DAY)
    report_late(club)
    report_late(club, "Ann", Verdict.LOSS)
    assert (club.outcome("Cat"), club.outcome("Ann")) == (Outcome.WIN, Outcome.LOSS)
    assert not strikes(club.league, 1, 3) and club.entry("Cat").active and club.entry("Ann").active
    assert not club.notices(notices.RulingCard) and club.replayed() == club.league


@pytest.mark.parametrize("reporter", ["Ann", "Cat"])
def test_one_players_word_takes_no_point_lifts_no_strike_and_holds_up_no_round(reporter):
    club = forfeited(strike_limit=1, confirm_hours=0)
    report_late(club, reporter)
    club.wait(3 * DAY)
    assert club.outcome("Ann") is Outcome.FORFEIT_WIN and club.entry("Cat").status is Status.BENCHED
    assert club.next_round().league.round == 2


def test_silence_brings_it_to_a_moderator_after_two_days_and_agreeing_still_settles_it():
    club = forfeited().next_round()
    report_late(club, verdict=Verdict.DRAW)
    club.wait(DAY)
    asked = report_late(club)
    club.wait(DAY - 1)
    assert not needs_a_moderator(club)
    club.wait(1)
    assert needs_a_moderator(club)
    club.do("Ann", amendments.answer, *asked, True)
    assert club.outcome("Cat", 1) is Outcome.WIN and not needs_a_moderator(club)


def test_before_a_cut_moderators_hear_at_once_and_after_it_only_they_can_change_it():
    club = forfeited(rounds=1, cut_size=2)
    asked = report_late(club)
    assert needs_a_moderator(club)
    club.mod(knockout.cut, 2)
    club.do("Ann", amendments.answer, *asked, True)
    assert club.outcome("Cat", 1) is Outcome.FORFEIT_LOSS and needs_a_moderator(club)


def test_a_moderator_who_upholds_the_forfeit_has_the_last_word():
    club = forfeited()
    asked = report_late(club)
    club.do("Ann", amendments.answer, *asked, False)
    club.mod(amendments.settle, *asked, upheld=False)
    report_late(club, verdict=Verdict.DRAW)
    club.do("Ann", amendments.answer, *report_late(club), True)
    assert club.outcome("Cat") is Outcome.FORFEIT_LOSS


def test_it_needs_evidence_where_any_report_does():
    club = forfeited()
    club.set(require_evidence="on")
    with pytest.raises(Refusal, match="needs a link"):
        report_late(club)
    report_late(club, evidence="https://example.org/game")


@pytest.mark.parametrize(("offered", "meant"), [(False, [1, 2]), (True, [2])])
def test_a_report_that_names_no_game_may_mean_only_a_double_forfeit_beside_an_open_game(offered, meant):
    club = forfeited(offered).next_round()
    assert [game.round for game in reports.could_be_meant(club.league, club.id("Cat"), club.now)] == meant


def test_it_can_be_reported_until_the_next_deadline():
    club = forfeited().next_round()
    club.wait(WEEK - 1)
    assert reports.takes_a_late_report(club.league, club.game("Cat", 1), club.now)
    club.wait(1)
    club.do("Ann", amendments.answer, *report_late(club), True)
    assert club.outcome("Cat", 1) is Outcome.FORFEIT_LOSS


def test_whoever_contradicted_a_late_report_can_come_round_to_it():
    club = forfeited()
    report_late(club)
    report_late(club, "Ann")
    report_late(club, "Ann", Verdict.DRAW)
    report_late(club, "Ann", Verdict.LOSS)
    assert club.outcome("Cat") is Outcome.WIN and club.replayed() == club.league


def undo_the_latest(club):
    club.mod(undo.undo, undo.plan(club.league, club.log, None))


def test_a_bare_undo_never_throws_a_late_report_away_but_takes_back_their_agreement():
    club = forfeited(strike_limit=1)
    asked = report_late(club)
    with pytest.raises(Refusal, match="has proposed"):
        undo_the_latest(club)
    club.do("Ann", amendments.answer, *asked, True)
    undo_the_latest(club)
    assert club.outcome("Cat") is Outcome.FORFEIT_LOSS and club.entry("Cat").status is Status.BENCHED


@pytest.mark.parametrize("upheld", [True, False])
def test_undoing_the_ruling_on_a_late_report_brings_the_report_back(upheld):
    club = forfeited()
    asked = report_late(club)
    club.do("Ann", amendments.answer, *asked, False)
    club.mod(amendments.settle, *asked, upheld=upheld)
    undo_the_latest(club)
    assert club.outcome("Cat") is Outcome.FORFEIT_LOSS and needs_a_moderator(club)
    club.do("Ann", amendments.answer, *asked, True)
    assert club.outcome("Cat") is Outcome.WIN and club.replayed() == club.league
