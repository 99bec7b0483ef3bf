"""What can make a result stand at once, and what can take one back. Ann plays Cat in round 1."""

import pytest

from core.errors import Refusal
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.no_shows import claims
from core.league.rules.registration import leaving
from core.league.rules.results import amendments, reports
from core.league.rules.rulings import calls, decisions
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.rules.rulings.suggestions import suggest
from core.league.settings import DAY, WEEK
from core.tournament import Outcome
from tests.core.league.rules.test_teams import teams
from tests.support.rules import Club


def league(**typed):
    return Club(**{"rounds": 3, **typed}).next_round()


def case(club):
    return trouble(club.league, club.game("Ann"))


# Reports


@pytest.mark.parametrize(
    ("before", "outcome"),
    [("nothing", Outcome.WIN), ("a claim", None), ("a dispute", None), ("an undo", None)],
)
def test_where_reports_stand_at_once_they_do_not_in_a_game_that_is_in_question(before, outcome):
    club = league(confirm_hours=0)
    game = club.game("Ann").id
    if before == "a claim":
        club.wait(4 * DAY)
        club.do("Cat", claims.claim, game)
    elif before == "a dispute":
        club.do("Cat", reports.dispute, game, club.report("Ann", Verdict.DRAW), "I won.")
    elif before == "an undo":
        club.rule("Ann", Verdict.DRAW)
        club.undo()
    club.report("Ann")
    assert club.outcome("Ann") is outcome


@pytest.mark.parametrize(("objected", "outcome"), [(False, Outcome.WIN), (True, None)])
def test_a_report_ends_a_claim_unless_that_is_contested(objected, outcome):
    club = league()
    club.wait(4 * DAY)
    game = club.do("Cat", claims.claim, None)
    if objected:
        club.do("Ann", claims.object_to, game.id, game.claim.id)
    club.report("Ann")
    club.wait(DAY)
    assert club.outcome("Ann") is outcome


def test_the_score_is_kept_if_only_the_second_report_has_one():
    club = league()
    club.report("Ann")
    club.do("Cat", reports.report, None, Verdict.LOSS, "1-2")
    assert club.game("Ann").decision.result == Verdict.WIN.result("2-1")


@pytest.mark.parametrize("settled", ["by a ruling", "by both", "in the round before"])
def test_a_report_cannot_reopen_a_settled_game(settled):
    club = league()
    game = club.game("Ann").id
    club.play("Ann") if settled == "by both" else club.report("Ann")
    if settled == "by a ruling":
        club.rule("Ann", Verdict.WIN)
    elif settled == "in the round before":
        club.wait(DAY)
        club.finish_round().next_round()
    with pytest.raises(Refusal, match="already decided"):
        club.do("Cat", reports.report, game, Verdict.WIN, None, "https://example.org/1")


@pytest.mark.parametrize(
    ("backers", "expected"),
    [([], None), (["Ann"], Verdict.WIN), (["Cat"], Verdict.LOSS), (["Ann", "Cat"], None)],
)
def test_in_a_dispute_only_evidence_from_one_side_makes_a_suggestion(backers, expected):
    club = league()
    club.report("Ann")
    assert suggest(club.league, club.game("Ann")).result == Verdict.WIN.result()
    club.report("Cat")
    for name in backers:
        club.do(name, reports.add_evidence, club.game(name).id, f"https://example.org/{name}")
    found = suggest(club.league, club.game("Ann"))
    assert (found.result, found.ask, found.clear) == (expected and expected.result(), not expected, False)


# Corrections


@pytest.mark.parametrize(
    ("typed", "verdict", "why"),
    [
        ({"format": "knockout"}, Verdict.DRAW, "needs a winner"),
        ({"require_score": "on"}, Verdict.LOSS, "score"),
    ],
)
def test_a_correction_must_fit_the_league_as_a_report_must(typed, verdict, why):
    club = Club(**typed).next_round()
    club.play("Ann", score="2-1")
    with pytest.raises(Refusal, match=why):
        club.do("Ann", amendments.propose, club.game("Ann").id, verdict)


def test_proposing_twice_is_not_agreeing_and_two_proposals_go_to_a_moderator():
    club = league()
    club.play("Ann")
    for _ in range(2):
        game = club.do("Cat", amendments.propose, club.game("Ann").id, Verdict.WIN)
    assert (club.outcome("Ann"), case(club), game.amendments) == (Outcome.WIN, None, 1)
    club.do("Ann", amendments.propose, game.id, Verdict.DRAW)
    assert case(club) is Trouble.AMENDED


# Rulings


def forfeited_by_the_clock(**typed):
    club = Club(auto_rule="on", **typed).next_round()
    club.play("Bob")
    club.offer("Ann", club.now + DAY)
    club.wait(WEEK)
    return club


@pytest.mark.parametrize(
    ("since", "why"),
    [
        (lambda club: club.rule("Ann", Verdict.DRAW), "already been undone or corrected"),
        (lambda club: club.do("Ann", leaving.drop), "no longer be played"),
        (lambda club: club.mod(leagues.end), "has ended"),
    ],
    ids=["a correction", "a drop", "the end"],
)
def test_the_clocks_ruling_cannot_be_reopened_after(since, why):
    club = forfeited_by_the_clock(rounds=3)
    game = club.game("Ann")
    since(club)
    with pytest.raises(Refusal, match=why):
        club.mod(decisions.reopen, game.id, game.decided_in)


def test_the_undo_of_another_ruling_reopens_nothing():
    club = forfeited_by_the_clock()
    game = club.game("Ann")
    with pytest.raises(Refusal, match="already been undone"):
        club.mod(decisions.reopen, game.id, game.decided_in - 1)


def test_a_correction_does_not_overwrite_another_that_was_made_meanwhile():
    club = league().finish_round()
    stale = decisions.Ruling(club.game("Ann").id, Verdict.LOSS.result(), replaces=Verdict.WIN.result())
    club.rule("Ann", Verdict.DRAW)
    with pytest.raises(Refusal, match="already decided"):
        club.mod(decisions.rule, stale)


def test_under_the_next_knockout_round_a_score_can_be_corrected_but_not_the_winner():
    club = Club(format="knockout").next_round().finish_round().next_round()
    assert club.rule("Ann", Verdict.WIN, "2-0", round=1).decision.result.score
    with pytest.raises(Refusal, match="made from that winner"):
        club.rule("Ann", Verdict.LOSS, round=1)


def test_a_knockout_game_is_not_reopened_under_the_next_round():
    club = forfeited_by_the_clock(format="knockout").next_round()
    game = club.game("Ann", 1)
    with pytest.raises(Refusal, match="no longer be played"):
        club.mod(decisions.reopen, game.id, game.decided_in)


@pytest.mark.parametrize("next_round", [False, True])
def test_a_reopened_game_is_postponed_only_if_the_next_round_is_out(next_round):
    club = forfeited_by_the_clock(rounds=3)
    game = club.game("Ann")
    if next_round:
        club.next_round()
    reopened = club.mod(decisions.reopen, game.id, game.decided_in)
    assert (reopened.decision, reopened.postponed) == (None, next_round)


def test_the_clock_keeps_off_a_game_in_which_a_moderator_was_called():
    club = league(auto_rule="on")
    club.play("Bob")
    club.do("Cat", calls.call_moderator, club.game("Cat").id, "I am in hospital.")
    club.wait(2 * WEEK)
    assert case(club) is Trouble.CALLED


def test_a_moderator_cannot_rule_a_draw_in_a_knockout_or_postpone_a_decided_game():
    with pytest.raises(Refusal, match="needs a winner"):
        Club(format="knockout").next_round().rule("Ann", Verdict.DRAW)
    club = league().finish_round()
    with pytest.raises(Refusal, match="already decided"):
        club.mod(decisions.postpone, club.game("Ann").id)


# Leavers


@pytest.mark.parametrize(
    ("reporters", "leavers", "outcome"),
    [
        (["Ann"], ["Ann"], None),
        (["Ann"], ["Cat"], Outcome.WIN),
        (["Ann"], ["Cat", "Ann"], Outcome.WIN),
        (["Ann"], ["Ann", "Cat"], Outcome.WIN),
        (["Ann", "Cat"], ["Ann"], None),
        (["Ann", "Cat"], ["Cat"], None),
    ],
)
def test_leaving_neither_confirms_ones_own_report_nor_settles_a_dispute(reporters, leavers, outcome):
    club = league()
    for name in reporters:
        club.report(name)
    for name in leavers:
        club.do(name, leaving.drop)
    assert club.outcome("Ann") is outcome


def test_a_disqualified_players_games_can_be_forfeited_afterwards():
    club = league().finish_round()
    club.mod(leaving.disqualify, club.id("Ann"), False)
    club.mod(leaving.disqualify, club.id("Ann"), True)
    assert club.outcome("Cat") is Outcome.FORFEIT_WIN


@pytest.mark.parametrize("so_far", [Club.report, Club.play])
def test_a_teams_forfeit_spares_a_board_that_was_reported_or_played(so_far):
    club = teams().next_round()
    so_far(club, "A1")
    club.mod(leaving.forfeit_match, club.id("A"), 1, False)
    club.wait(DAY)
    assert (club.outcome("A1"), club.outcome("A2")) == (Outcome.WIN, Outcome.FORFEIT_LOSS)


def test_a_teams_forfeit_leaves_its_other_matches_alone():
    club = teams(4, rounds=3).next_round()
    club.mod(decisions.postpone, club.game("A1").id)
    for game in club.league.games_in(1):
        if club.id("A1") not in game.sides:
            club.play(club.league.name(game.first))
    club.next_round().mod(leaving.forfeit_match, club.id("A"), 2, False)
    assert (club.outcome("A1", 1), club.outcome("A1", 2)) == (None, Outcome.FORFEIT_LOSS)


def test_games_are_removed_only_in_a_round_robin():
    club = league()
    with pytest.raises(Refusal, match="only in a round robin"):
        club.mod(leaving.strike_out, club.id("Ann"))
