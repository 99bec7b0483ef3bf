"""The edges of what the clock rules by itself. Ann plays Cat in a week, and the other game is played."""

import pytest
from msgspec.structs import replace

from core.league.model import Basis, Decision, Talk, Unreadable
from core.league.results import Verdict
from core.league.rules import scheduling
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims, doubts, fair_chance
from core.league.rules.no_shows.strikes import struck
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.rules.rulings.suggestions import suggest
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.tournament import Outcome
from tests.support.rules import START, Club

DEADLINE = START + WEEK


def league(**typed):
    club = Club(auto_rule="on", **typed).next_round()
    club.play("Bob")
    return club


@pytest.fixture
def club():
    return league()


def forfeiters(club):
    """Once every timer has run. Nobody only if the game is with the moderators."""
    club.wait(2 * WEEK)
    game = club.game("Ann")
    assert bool(game.decision) != bool(trouble(club.league, game))
    return sorted(club.names(game.forfeited_by(game.decision.result))) if game.decision else []


def accept(club, name):
    game = club.game(name)
    club.do(name, scheduling.accept, game.id, game.offers[-1].id)


def arrive(club, name, time):
    club.wait_until(time)
    club.do(name, scheduling.arrive, club.game(name).id)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({}, ["Ann", "Cat"]),
        ({"round_length": "1d"}, ["Ann", "Cat"]),
        ({"round_length": "23h"}, []),
        ({"format": "knockout"}, []),
    ],
)
def test_two_who_did_nothing_both_forfeit_but_not_in_a_knockout_or_a_short_round(typed, expected):
    assert forfeiters(league(**typed)) == expected


@pytest.mark.parametrize(("left", "expected"), [(15 * MINUTE, ["Cat"]), (15 * MINUTE - 1, [])])
def test_whoever_is_late_must_have_had_a_quarter_of_an_hour_by_the_deadline(club, left, expected):
    club.offer("Ann", DEADLINE - left)
    accept(club, "Cat")
    arrive(club, "Ann", DEADLINE - left)
    assert forfeiters(club) == expected


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [({}, []), ({"Ann": 30 * MINUTE}, ["Cat"]), ({"Ann": 30 * MINUTE + 1}, []), ({"Ann": 0, "Cat": 0}, [])],
)
def test_only_one_must_have_turned_up_and_on_time(club, arrivals, expected):
    club.offer("Ann", START + DAY)
    accept(club, "Cat")
    for name, late in arrivals.items():
        arrive(club, name, START + DAY + late)
    assert forfeiters(club) == expected


@pytest.mark.parametrize(
    ("offered_by", "waited", "notice", "expected"),
    [
        ("Cat", HOUR + 1, 6 * HOUR - 1, []),
        ("Cat", HOUR + 1, 6 * HOUR, ["Cat"]),
        ("Cat", HOUR, 2 * HOUR, ["Cat"]),
        ("Ann", HOUR + 1, 2 * HOUR, ["Cat"]),
    ],
)
def test_nobody_is_held_to_an_old_offer_that_was_accepted_at_the_last_moment(
    club, offered_by, waited, notice, expected
):
    time = START + waited + notice
    club.offer(offered_by, time)
    club.wait(waited)
    accept(club, club.opponent(offered_by))
    arrive(club, "Ann", time)
    assert forfeiters(club) == expected


@pytest.mark.parametrize(
    ("left", "notice", "expected"),
    [(DAY, 6 * HOUR, ["Cat"]), (DAY - 1, 6 * HOUR, []), (DAY, 6 * HOUR - 1, [])],
)
def test_an_offer_counts_if_it_left_a_day_to_answer_and_six_hours_to_come(club, left, notice, expected):
    club.wait_until(DEADLINE - left)
    club.offer("Ann", club.now + notice)
    assert forfeiters(club) == expected


@pytest.mark.parametrize(("left", "expected"), [(DAY, ["Cat"]), (DAY - 1, [])])
def test_an_offer_at_the_last_minute_does_not_cancel_what_the_opponent_wrote(club, left, expected):
    club.offer("Ann", START + DAY)
    club.wait(HOUR)
    club.write("Cat")
    club.wait_until(DEADLINE - left)
    club.offer("Ann", DEADLINE - HOUR)
    assert forfeiters(club) == expected


@pytest.mark.parametrize(("day", "expected"), [(1, ["Cat"]), (6, [])])
def test_a_thread_that_could_not_be_read_keeps_the_clock_off_once_the_last_call_is_out(club, day, expected):
    club.offer("Ann", START + DAY)
    club.wait(day * DAY + HOUR)
    club.do(None, doubts.note_threads, {club.game("Ann").id: Talk(club.now, (), Unreadable.FORBIDDEN)})
    assert forfeiters(club) == expected


@pytest.mark.parametrize(
    ("marks", "passes"),
    [
        ({}, True),
        ({"checked_at": DEADLINE - 1}, False),
        ({"rule_at": 0}, False),
        ({"warned_of": DEADLINE - DAY}, False),
        ({"unheard": True}, False),
    ],
    ids=["all is shown", "time is left", "no last call came", "it was for another deadline", "a doubt"],
)
def test_the_last_gate_holds_whatever_the_timers_ask_for(club, marks, passes):
    club.offer("Ann", START + DAY)
    club.wait_until(DEADLINE - 1)
    game = replace(club.game("Ann"), **{"expired": DEADLINE, "checked_at": DEADLINE, **marks})
    assert fair_chance.is_shown(club.league, game, [club.id("Cat")]) == passes


@pytest.mark.parametrize(("reports", "expected"), [(2, None), (3, Trouble.OVERDUE)])
def test_reporting_again_and_again_buys_no_time(club, reports, expected):
    club.wait_until(DEADLINE - HOUR)
    for verdict in [Verdict.WIN, Verdict.DRAW, Verdict.LOSS][:reports]:
        club.report("Ann", verdict)
    club.wait(HOUR)
    assert trouble(club.league, club.game("Ann")) is expected


def test_two_who_both_offered_times_are_not_ruled_by_the_clock(club):
    club.offer("Ann", START + DAY)
    club.offer("Cat", START + 2 * DAY)
    assert forfeiters(club) == []
    assert suggest(club.league, club.game("Ann")).result.first is Outcome.HALF_BYE


def test_a_late_offer_does_not_spoil_an_earlier_one(club):
    club.offer("Ann", START + DAY)
    club.wait_until(DEADLINE - 2 * HOUR)
    club.offer("Ann", DEADLINE - HOUR)
    assert forfeiters(club) == ["Cat"]


@pytest.mark.parametrize(
    "sign",
    [lambda club: club.write("Ann"), lambda club: club.do("Ann", claims.claim, None)],
    ids=["wrote", "claimed"],
)
def test_a_lone_message_or_early_claim_gives_a_suggestion_but_no_ruling(club, sign):
    sign(club)
    assert forfeiters(club) == []
    assert suggest(club.league, club.game("Ann")).result == Verdict.FORFEIT_WIN.result()


def test_a_knockout_is_never_advised_an_unplayed_draw():
    club = league(format="knockout")
    club.offer("Ann", START + DAY)
    club.offer(club.opponent("Ann"), START + 2 * DAY)
    assert suggest(club.league, club.game("Ann")).result is None


def test_more_time_from_a_moderator_takes_the_game_from_the_clock(club):
    club.mod(extensions.extend_game, club.game("Ann").id, DAY)
    assert forfeiters(club) == []


@pytest.mark.parametrize(
    ("basis", "marks", "is_a_strike"),
    [
        (Basis.AUTOMATIC, {}, True),
        (Basis.NO_SHOW, {}, True),
        (Basis.RULING, {}, True),
        (Basis.CONCESSION, {}, False),
        (Basis.DROP, {}, False),
        (Basis.IMPORTED, {}, False),
        (Basis.RULING, {"void": True}, False),
        (Basis.RULING, {"void": True, "replaced": True}, True),
    ],
)
def test_which_forfeits_are_strikes(club, basis, marks, is_a_strike):
    game = replace(club.game("Ann"), decision=Decision(Verdict.FORFEIT_LOSS.result(), basis), **marks)
    assert struck(game) == ([game.first] if is_a_strike else [])
