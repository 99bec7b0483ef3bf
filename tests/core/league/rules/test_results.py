"""Players settling a result. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Basis
from core.league.results import Verdict
from core.league.rules.results import reports
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY, HOUR
from core.tournament import Outcome
from tests.support.rules import MOD, Club


@pytest.fixture
def club():
    return Club().next_round()


@pytest.mark.parametrize("name", ["Ann", "Cat"])
@pytest.mark.parametrize(("verdict", "own"), [(Verdict.WIN, 1), (Verdict.DRAW, 0.5), (Verdict.LOSS, 0)])
def test_a_report_counts_from_the_reporters_side_once_it_is_confirmed(club, name, verdict, own):
    report = club.report(name, verdict)
    assert club.outcome(name) is None
    club.do(club.opponent(name), reports.confirm, club.game(name).id, report)
    assert (club.points()[name], club.points()[club.opponent(name)]) == (own, 1 - own)


@pytest.mark.parametrize(
    ("name", "why"), [("Ann", "your own report"), ("Bob", "for the players"), (MOD, "for the players")]
)
def test_only_the_opponent_can_confirm(club, name, why):
    report = club.report("Ann")
    with pytest.raises(Refusal, match=why):
        club.do(name, reports.confirm, club.game("Ann").id, report)


def test_a_report_that_was_changed_cannot_be_confirmed(club):
    old = club.report("Ann", Verdict.DRAW)
    club.report("Ann", Verdict.WIN)
    with pytest.raises(Refusal, match="changed"):
        club.do("Cat", reports.confirm, club.game("Ann").id, old)


def test_matching_reports_settle_the_game_and_keep_the_score(club):
    club.report("Ann", Verdict.WIN, "2-1")
    game = club.do("Cat", reports.report, None, Verdict.LOSS)
    score = game.turned(game.decision.result, club.id("Ann")).score
    assert (game.decision.basis, score.first, score.second) == (Basis.AGREED, 2, 1)


@pytest.mark.parametrize(("verdict", "score"), [(Verdict.WIN, "2-1"), (Verdict.LOSS, "0-2")])
def test_reports_that_differ_go_to_the_moderators(club, verdict, score):
    club.report("Ann", Verdict.WIN, "2-1")
    club.report("Cat", verdict, score)
    club.wait(2 * DAY)
    assert trouble(club.league, club.game("Ann")) is Trouble.DISPUTED
    assert len(club.notices(notices.RulingCard)) == 1


@pytest.mark.parametrize(
    ("score", "why"), [(None, "needs the score"), ("3-0", "best of 3"), ("1-2", "a loss")]
)
def test_a_score_must_fit_the_league_and_the_verdict(score, why):
    club = Club(require_score="on", match_length=3).next_round()
    with pytest.raises(Refusal, match=why):
        club.report("Ann", Verdict.WIN, score)


def test_an_unanswered_report_stands_after_confirm_hours():
    club = Club(confirm_hours=6).next_round()
    club.report("Ann")
    club.wait(6 * HOUR - 1)
    assert club.outcome("Ann") is None
    club.wait(1)
    assert (club.outcome("Ann"), club.game("Ann").decision.basis) == (Outcome.WIN, Basis.UNOPPOSED)


@pytest.mark.parametrize(("hours", "wait", "outcome"), [("0", 0, Outcome.WIN), ("off", 30 * DAY, None)])
def test_confirm_hours_can_be_at_once_or_never(hours, wait, outcome):
    club = Club(confirm_hours=hours).next_round()
    club.report("Ann")
    club.wait(wait)
    assert club.outcome("Ann") is outcome


def test_a_result_on_one_players_word_can_be_disputed_until_the_next_round(club):
    anns, bobs = club.report("Ann"), club.report("Bob")
    club.wait(DAY)
    club.do("Cat", reports.dispute, club.game("Ann").id, anns, "I won")
    assert club.outcome("Ann") is None
    club.rule("Cat", Verdict.WIN)
    club.next_round()
    with pytest.raises(Refusal, match="already decided"):
        club.do("Dan", reports.dispute, club.game("Bob", 1).id, bobs, "I won")


def test_a_dispute_needs_a_reason(club):
    report = club.report("Ann")
    with pytest.raises(Refusal, match="what is wrong"):
        club.do("Cat", reports.dispute, club.game("Ann").id, report, "  ")


def test_conceding_forfeits_a_game_unless_it_was_reported(club):
    club.do("Ann", reports.concede, None)
    assert club.outcome("Cat") is Outcome.FORFEIT_WIN
    club.report("Bob")
    with pytest.raises(Refusal, match="reported"):
        club.do("Dan", reports.concede, None)
