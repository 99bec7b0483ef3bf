"""Joining, seats, rounds off and leaving. Four players start Ann-Cat and Bob-Dan."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.model import Status
from core.league.results import Verdict
from core.league.rules.registration import byes, entries, guests, leaving, reasons, seats
from core.league.rules.registration.entries import Details
from core.tournament import Outcome
from tests.support.rules import Club


def test_registering_again_mends_a_detail_only_until_round_one():
    club = Club()
    assert club.join("Ann", rating=1500).rating == 1500
    club.next_round()
    with pytest.raises(Refusal, match="already in"):
        club.join("Ann", rating=2500)


def test_closed_sign_ups_leave_only_a_moderator_to_add_players():
    club = Club()
    club.set(sign_ups="closed")
    with pytest.raises(Refusal, match="closed"):
        club.join("Eve")
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", entries.add, club.member("Eve"), Details())
    assert club.mod(entries.add, club.member("Eve"), Details()).active


def test_a_freed_seat_goes_to_the_first_on_the_waitlist():
    club = Club(4, player_cap=2)
    assert club.names(seats.waitlist(club.league)) == ["Cat", "Dan"]
    club.do("Ann", leaving.drop)
    assert club.entry("Cat").active
    assert club.names(seats.waitlist(club.league)) == ["Dan"]
    assert [it.entry for it in club.notices(notices.SeatNews)] == [club.id("Cat")]


def test_round_one_leaves_out_whoever_did_not_check_in():
    club = Club(3, check_in="on")
    for name in ("Ann", "Cat"):
        club.do(name, seats.check_in)
    assert club.next_round().pairs() == {"Ann-Cat"}
    assert club.entry("Bob").status is Status.BENCHED


@pytest.mark.parametrize(("worth", "points"), [("nothing", 0), ("draw", 0.5), ("win", 1)])
def test_a_late_entry_gets_the_leagues_points_for_a_missed_round(worth, points):
    club = Club(late_entry_points=worth).next_round()
    assert club.join("Eve").first_round == 2
    assert club.points()["Eve"] == points


def test_nobody_joins_once_the_last_round_is_paired():
    club = Club(rounds=1).next_round()
    with pytest.raises(Refusal, match="already paired"):
        club.join("Eve")


@pytest.mark.parametrize(("number", "why"), [(1, "already published"), (3, "the last"), (4, "has 3 rounds")])
def test_a_round_off_must_be_a_coming_round_before_the_last(number, why):
    club = Club(rounds=3).next_round()
    with pytest.raises(Refusal, match=why):
        club.do("Ann", byes.request, number)


def test_the_limit_on_rounds_off_survives_rejoining_but_does_not_bind_a_moderator():
    club = Club(5, rounds=5, requested_byes=1)
    club.do("Ann", byes.request, 1)
    assert club.next_round().outcome("Ann") is Outcome.HALF_BYE
    club.do("Ann", leaving.drop)
    club.join("Ann")
    with pytest.raises(Refusal, match="none left"):
        club.do("Ann", byes.request, 2)
    club.mod(byes.give, club.id("Ann"), 2, Outcome.FULL_BYE)
    assert club.finish_round().next_round().outcome("Ann") is Outcome.FULL_BYE


@pytest.mark.parametrize(
    ("reporter", "outcome"), [(None, Outcome.FORFEIT_LOSS), ("Cat", Outcome.DRAW), ("Ann", None)]
)
def test_a_leavers_game_depends_on_who_reported_it(reporter, outcome):
    club = Club().next_round()
    if reporter:
        club.report(reporter, Verdict.DRAW)
    club.do("Ann", leaving.drop)
    assert club.outcome("Ann") is outcome


def test_leaving_and_rejoining_earns_no_points_for_missed_rounds():
    club = Club(5, rounds=5, late_entry_points="draw")
    club.do("Eve", byes.request, 1)
    club.next_round().finish_round()
    for _ in range(2):
        club.do("Eve", leaving.drop)
        club.next_round().finish_round()
        club.join("Eve")
    assert club.points()["Eve"] == 0.5


def test_why_somebody_was_dropped_is_in_no_notice_and_lasts_while_they_are_out():
    def why():
        return reasons.of_status(club.league, club.log, ann)

    club = Club(format="round-robin").next_round()
    ann = club.id("Ann")
    club.mod(leaving.drop_player, ann, "In hospital")
    club.mod(leaving.strike_out, ann, "For months")
    assert why() == ["In hospital", "For months"]
    assert [told.note for told in club.notices(notices.StatusNews)] == [None, None]
    club.undo()
    assert why() == ["In hospital"]
    club.mod(leaving.disqualify, ann, False)
    assert why() == []


@pytest.mark.parametrize("order", [("Ann", "Cat"), ("Cat", "Ann")])
def test_two_opponents_who_both_leave_both_forfeit(order):
    club = Club().next_round()
    for name in order:
        club.do(name, leaving.drop)
    assert club.outcome("Ann") is club.outcome("Cat") is Outcome.FORFEIT_LOSS


@pytest.mark.parametrize(("forfeit_games", "outcome"), [(False, Outcome.WIN), (True, Outcome.FORFEIT_LOSS)])
def test_only_a_moderator_lets_a_disqualified_player_back_in(forfeit_games, outcome):
    club = Club().next_round().finish_round()
    club.mod(leaving.disqualify, club.id("Ann"), forfeit_games)
    assert club.outcome("Ann") is outcome
    with pytest.raises(Refusal, match="disqualified"):
        club.join("Ann")
    assert club.mod(entries.add, club.member("Ann"), Details()).active


def test_a_guest_can_be_tied_only_to_a_member_who_has_not_played():
    club = Club(3)
    guest = club.mod(entries.add, None, Details("Visitor")).id
    club.next_round()
    with pytest.raises(Refusal, match="already plays"):
        club.mod(guests.link, guest, club.member("Ann"))
    club.mod(guests.link, guest, club.member("Eve"))
    assert club.id("Eve") == guest
    assert club.league.name(guest) == "Visitor"
