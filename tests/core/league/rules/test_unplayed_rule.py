"""The league's own rule for a game that was not played."""

from fractions import Fraction

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Barrier, Basis
from core.league.results import Verdict
from core.league.rules import knockout, scheduling
from core.league.rules.deadlines import reminders
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.results import reports
from core.league.rules.rulings import calls, cases, decisions
from core.league.settings import DAY, HOUR, WEEK
from core.league.text.log import describe
from core.tournament import Outcome
from tests.support.rules import START, Club


def chatting(rule="draw", **settings):
    """Ann and Cat say “sunday?” and “maybe”. Bob beats Dan."""
    club = Club(**{"rounds": 3, "unplayed_at_deadline": rule} | settings).next_round()
    club.play("Bob")
    club.write("Ann")
    club.write("Cat")
    return club


def trouble(club):
    return cases.trouble(club.league, club.game("Ann", 1))


@pytest.mark.parametrize("auto_rule", ["on", "off"])
@pytest.mark.parametrize(("rule", "points"), [("draw", Fraction(1, 2)), ("nothing", 0)])
def test_it_decides_without_a_strike_or_a_moderator(rule, points, auto_rule):
    club = chatting(rule, auto_rule=auto_rule)
    club.wait(WEEK - 1)
    assert club.game("Ann").decision is None and len(club.notices(notices.LastCall)) == 1
    club.wait(1)
    assert club.game("Ann").decision.basis is Basis.UNPLAYED
    assert (club.points()["Ann"], club.points()["Cat"]) == (points, points)
    assert not strikes(club.league, 1, 3) and not club.notices(notices.RulingCard)
    assert club.notices(notices.Digest) and club.replayed() == club.league


@pytest.mark.parametrize(("auto_rule", "outcome"), [("on", Outcome.FORFEIT_LOSS), ("off", Outcome.HALF_BYE)])
def test_two_silent_players_forfeit_only_where_the_bot_forfeits(auto_rule, outcome):
    club = Club(unplayed_at_deadline="draw", auto_rule=auto_rule).next_round()
    club.play("Bob")
    club.wait(WEEK)
    assert club.outcome("Ann") is outcome


def agree(club):
    offer = club.offer("Ann", club.now + DAY).offers[-1]
    club.do("Cat", scheduling.accept, 1, offer.id)
    club.wait(DAY)


def only_one_arrives(club):
    agree(club)
    club.do("Ann", scheduling.arrive, 1)


@pytest.mark.parametrize(
    "step",
    [
        lambda club: club.offer("Ann", club.now + DAY),
        only_one_arrives,
        lambda club: club.do("Ann", reminders.say_played, 1),
        lambda club: club.do("Ann", claims.claim, 1),
        lambda club: club.do("Ann", calls.call_moderator, 1, "Help"),
        lambda club: club.do("Cat", reports.dispute, 1, club.report("Ann"), "No"),
        lambda club: club.change_permissions({"Cat": {Barrier.TIMED_OUT: None}}),
        lambda club: club.outage(3 * DAY),
    ],
)
def test_these_still_go_to_a_moderator(step):
    club = chatting()
    step(club)
    club.wait_until(START + WEEK + DAY)
    assert club.game("Ann").decision is None and trouble(club)


@pytest.mark.parametrize(
    "step",
    [agree, lambda club: [club.offer(name, club.now + len(club.log) * HOUR) for name in ("Ann", "Cat")]],
)
def test_it_applies_where_both_tried(step):
    club = chatting()
    step(club)
    club.wait_until(START + WEEK)
    assert club.outcome("Ann") is Outcome.HALF_BYE


def test_it_applies_after_more_time_too_with_a_last_call_of_its_own():
    club = chatting()
    club.wait(6 * DAY + HOUR)
    for name in ("Ann", "Cat"):
        club.do(name, reminders.ask_for_time, 1)
    club.wait_until(START + 9 * DAY - 1)
    assert club.outcome("Ann") is None and len(club.notices(notices.LastCall)) == 2
    club.wait(1)
    assert club.outcome("Ann") is Outcome.HALF_BYE


def test_a_last_call_that_never_arrived_decides_nothing():
    club = chatting()
    club.delivering = False
    club.wait(2 * WEEK)
    assert club.outcome("Ann") is None


def test_it_never_applies_in_a_knockout():
    club = Club(rounds=1, cut_size=2, unplayed_at_deadline="nothing").next_round().finish_round()
    club.mod(knockout.cut, 2)
    club.wait(2 * WEEK)
    assert club.outcome("Ann") is None and cases.trouble(club.league, club.game("Ann"))
    with pytest.raises(Refusal, match="needs a winner"):
        Club(format="knockout", unplayed_at_deadline="draw")
    with pytest.raises(Refusal, match="Without draws"):
        Club(draws="off", unplayed_at_deadline="draw")


def test_its_players_can_report_it_until_the_next_deadline():
    club = chatting()
    club.wait(WEEK)
    club.next_round()
    club.wait(WEEK - 1)
    club.report("Ann", round=1)
    assert describe(club.league, next(it for it in reversed(club.log) if it.by)).startswith("Ann reported")
    club.wait(DAY)
    assert club.outcome("Ann", 1) is Outcome.WIN
    assert all(notice.game != 1 for notice in club.notices(notices.RulingCard))

    late = chatting()
    late.wait(WEEK)
    late.next_round().wait(WEEK)
    with pytest.raises(Refusal, match="already decided"):
        late.report("Ann", round=1)


@pytest.mark.parametrize("rule", ["draw", "postpone"])
def test_the_digests_undo_leaves_it_to_the_moderators_after_the_next_round_too(rule):
    club = chatting(rule)
    club.wait(WEEK)
    club.next_round()
    club.mod(decisions.reopen, 1, cases.ruled_in(club.game("Ann", 1)))
    club.wait(DAY)
    assert club.outcome("Ann", 1) is None and trouble(club) is cases.Trouble.OVERDUE


def test_a_postponed_game_holds_nothing_up_and_is_due_with_the_last_round():
    club = chatting("postpone")
    club.wait(WEEK)
    assert club.league.round_complete and not trouble(club)
    club.next_round().finish_round().next_round().finish_round()
    club.wait(WEEK - 1)
    assert not trouble(club)
    club.wait(1)
    assert trouble(club) is cases.Trouble.OVERDUE


def test_in_the_last_round_it_is_postponed_by_one_rounds_length_once():
    club = chatting("postpone", rounds=1)
    club.wait(2 * WEEK - 1)
    assert not trouble(club)
    club.wait(1)
    assert trouble(club) is cases.Trouble.OVERDUE
    club.play("Ann", Verdict.DRAW)
    assert club.league.played_out
