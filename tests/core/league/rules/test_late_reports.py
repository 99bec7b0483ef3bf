"""A game that the clock forfeited was played after all. Ann offered Cat a time, and Bob beat Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Status
from core.league.results import Verdict
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.results import reports
from core.league.rules.rulings import cases
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.support.rules import Club


def forfeited(offered=True, **settings):
    club = Club(rounds=3, auto_rule="on", **settings).next_round()
    club.play("Bob")
    if offered:
        club.offer("Ann", club.now + 2 * DAY)
    club.wait(WEEK)
    assert club.outcome("Cat") is Outcome.FORFEIT_LOSS
    return club


@pytest.mark.parametrize("offered", [True, False])
def test_a_result_that_both_agree_replaces_the_forfeit_and_its_strikes(offered):
    club = forfeited(offered, strike_limit=1)
    assert club.entry("Cat").status is Status.BENCHED
    club.play("Cat")
    assert (club.outcome("Cat"), club.outcome("Ann")) == (Outcome.WIN, Outcome.LOSS)
    assert not strikes(club.league, 1, 3) and club.entry("Cat").active and club.entry("Ann").active
    assert not club.notices(notices.RulingCard) and club.replayed() == club.league


@pytest.mark.parametrize("round_2_is_out", [False, True])
def test_silence_brings_it_to_a_moderator_after_two_days(round_2_is_out):
    club = forfeited()
    if round_2_is_out:
        club.next_round()
    club.report("Cat", round=1)
    club.wait(2 * DAY)
    game = club.game("Cat", 1)
    assert cases.trouble(club.league, game) and cases.advice(club.league, game, club.now).ask
    club.mod(extensions.extend_game, game.id, DAY)
    club.wait(2 * DAY)
    assert club.outcome("Cat", 1) is None


def test_it_does_not_stand_at_once_where_other_reports_do():
    club = Club(2, auto_rule="on", confirm_hours=0).next_round()
    club.wait(WEEK)
    club.report("Bob")
    assert club.outcome("Bob") is None


def test_a_moderator_who_upholds_the_forfeit_has_the_last_word():
    club = forfeited(strike_limit=1)
    club.do("Ann", reports.dispute, 1, club.report("Cat"), "We never played")
    club.rule("Cat", Verdict.FORFEIT_LOSS)
    assert club.entry("Cat").status is Status.BENCHED
    with pytest.raises(Refusal, match="already decided"):
        club.report("Cat")


def test_a_report_that_names_no_game_may_mean_it_until_the_next_deadline():
    club = forfeited().next_round()
    club.wait(WEEK - 1)
    assert [game.round for game in reports.could_be_meant(club.league, club.id("Cat"), club.now)] == [1, 2]
    club.wait(1)
    with pytest.raises(Refusal, match="already decided"):
        club.report("Cat", round=1)
