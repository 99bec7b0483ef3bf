"""What moderators decide. Four players start Ann-Cat and Bob-Dan."""

from fractions import Fraction

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.change import Member
from core.league.model import Basis
from core.league.results import Verdict
from core.league.rules import scheduling
from core.league.rules.rulings import calls, cases, decisions
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.settings import DAY
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    return Club().next_round()


@pytest.mark.parametrize(
    ("verdict", "ann", "cat"),
    [
        (Verdict.LOSS, 0, 1),
        (Verdict.DRAW, 0.5, 0.5),
        (Verdict.FORFEIT_WIN, 1, 0),
        (Verdict.DOUBLE_FORFEIT, 0, 0),
        (Verdict.UNPLAYED_DRAW, 0.5, 0.5),
        (Verdict.HALF_POINT, 0.5, 0),
    ],
)
def test_each_ruling_gives_its_points(club, verdict, ann, cat):
    club.rule("Ann", verdict)
    assert (club.points()["Ann"], club.points()["Cat"]) == (ann, cat)


@pytest.mark.parametrize(
    ("rule", "args"),
    [
        (decisions.rule, [decisions.Ruling(1, Verdict.WIN.result())]),
        (decisions.postpone, [1]),
        (decisions.adjust, [1, Fraction(1), "A bonus"]),
        (calls.dismiss_call, [1]),
    ],
)
def test_a_player_cannot_do_a_moderators_work(club, rule, args):
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", rule, *args)


def test_a_ruling_on_a_moderators_own_game_is_marked(club):
    club.set(moderator_role=7)
    club.members["Ann"] = Member(club.member("Ann").account, "Ann", roles=frozenset({7}))
    assert club.rule("Ann", Verdict.WIN, by="Ann").decision.basis is Basis.OWN_RULING
    assert club.rule("Bob", Verdict.WIN, by="Ann").decision.basis is Basis.RULING


def test_a_ruling_does_not_overwrite_a_result_that_the_moderator_has_not_seen(club):
    ruling = decisions.Ruling(club.game("Ann").id, Verdict.DRAW.result())
    club.play("Ann")
    with pytest.raises(Refusal, match="already decided"):
        club.mod(decisions.rule, ruling)


def test_a_correction_tells_the_players_and_leaves_published_pairings(club):
    club.finish_round().next_round()
    club.rule("Cat", Verdict.WIN, round=1)
    assert (club.points()["Ann"], club.points()["Cat"]) == (0, 1)
    assert club.pairs() == {"Ann-Bob", "Cat-Dan"}
    assert [it.corrected for it in club.notices(notices.ResultGiven)] == [True]


def test_upholding_a_report_keeps_its_score(club):
    club.report("Ann", Verdict.WIN, "2-1")
    club.report("Cat", Verdict.WIN, "2-0")
    game = club.rule("Ann", Verdict.WIN)
    score = game.turned(game.decision.result, club.id("Ann")).score
    assert (score.first, score.second) == (2, 1)
    assert trouble(club.league, game) is None


def test_a_postponed_game_holds_up_only_the_final_standings(club):
    club.mod(decisions.postpone, club.game("Ann").id)
    club.play("Bob")
    club.next_round().finish_round()
    assert not club.league.played_out
    club.play("Cat", round=1)
    assert club.league.played_out
    assert club.outcome("Cat", 1) is Outcome.WIN


def test_a_call_is_with_the_moderators_until_one_dismisses_it(club):
    game = club.game("Ann").id
    club.do("Cat", calls.call_moderator, game, "The server is down")
    assert trouble(club.league, club.game("Ann")) is Trouble.CALLED
    assert [it.game for it in club.notices(notices.RulingCard)] == [game]
    club.mod(calls.dismiss_call, game)
    assert trouble(club.league, club.game("Ann")) is None


def test_an_adjustment_changes_the_points(club):
    club.play("Ann")
    club.mod(decisions.adjust, club.id("Ann"), Fraction(-1, 2), "Late")
    assert club.points()["Ann"] == 0.5


@pytest.mark.parametrize(
    ("points", "reason", "why"), [(1, " ", "reason"), (0, "x", "1000"), (-1001, "x", "1000")]
)
def test_an_adjustment_needs_a_reason_and_a_sensible_size(club, points, reason, why):
    with pytest.raises(Refusal, match=why):
        club.mod(decisions.adjust, club.id("Ann"), Fraction(points), reason)


@pytest.mark.parametrize(
    ("story", "days", "expected"),
    [
        ("nothing", 1, "wait"),
        ("offered", 0, "wait"),
        ("offered", 1, "forfeit"),  # Ann could claim by now
        ("agreed", 1, "wait"),
        ("agreed", 3, "wait"),
        ("agreed, and called", 1, "wait"),
        ("called", 1, "extend"),
        ("agreed", 7, "ask"),
    ],
)
def test_the_advice_is_to_wait_while_nothing_is_wrong(story, days, expected):
    club = Club().next_round()
    game = club.game("Ann").id
    if story.startswith(("offered", "agreed")):
        offer = club.offer("Ann", club.now + 2 * DAY).offers[-1]
    if story.startswith("agreed"):
        club.do("Cat", scheduling.accept, game, offer.id)
    if story.endswith("called"):
        club.do("Ann", calls.call_moderator, game, "Help")
    club.wait(days * DAY)
    advice = cases.advice(club.league, club.game("Ann"), club.now)
    steps = {"forfeit": advice.result, "wait": advice.wait, "ask": advice.ask, "extend": True}
    assert next(step for step, advised in steps.items() if advised) == expected
