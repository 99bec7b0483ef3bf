"""Making the top cut, and what a knockout refuses."""

import pytest

from core.errors import Refusal
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.registration import leaving
from core.league.rules.rulings import decisions
from core.tournament import Outcome
from tests.support.rules import Club


@pytest.fixture
def club():
    """Played out: Ann has 2 points, Bob and Cat are level on 1, and Dan has none."""
    return Club(tiebreaks="off").next_round().finish_round().next_round().finish_round()


def test_only_a_moderator_cuts(club):
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", knockout.cut, 4)


def test_the_cut_waits_for_the_final_table():
    club = Club().next_round().finish_round()
    with pytest.raises(Refusal, match="final table"):
        club.mod(knockout.cut, 2)


@pytest.mark.parametrize(
    ("size", "declining", "cause"),
    [
        (1, [], "at least 2"),
        (5, [], "Only 4 can play on, too few for a top 5.* 4 or less"),
        (4, ["Dan"], "Only 3 can play on, too few for a top 4.* 3 or less"),
        (2, ["Bob", "Cat", "Dan"], "at least 2, and too few can play on"),
    ],
)
def test_a_cut_takes_from_two_players_to_all(club, size, declining, cause):
    for name in declining:
        club.do(name, leaving.drop)
    with pytest.raises(Refusal, match=cause):
        club.mod(knockout.cut, size)


def test_the_cut_publishes_its_first_round_and_is_made_once(club):
    club.mod(knockout.cut, 4)
    assert club.pairs(3) == {"Ann-Dan", "Bob-Cat"}
    with pytest.raises(Refusal, match="has been made"):
        club.mod(knockout.cut, 2)


def test_a_tie_across_the_line_is_the_moderators_to_settle_among_the_tied(club):
    line = knockout.cut_line(club.league, 2)
    assert (club.names(line.through), club.names(line.tied), line.places_left) == (["Ann"], ["Bob", "Cat"], 1)
    with pytest.raises(Refusal, match="tie across"):
        club.mod(knockout.cut, 2, [club.id("Dan")])
    club.mod(knockout.cut, 2, [club.id("Cat")])
    assert club.pairs() == {"Ann-Cat"}


def test_a_lot_fills_only_the_places_left(club):
    drawn = knockout.by_lot(club.league, 2)
    assert club.names(drawn) in (["Bob"], ["Cat"])


def test_the_cut_passes_over_a_disqualified_player(club):
    club.mod(leaving.disqualify, club.id("Ann"), False)
    club.mod(knockout.cut, 2)
    assert club.pairs() == {"Bob-Cat"}


@pytest.mark.parametrize(
    "attempt",
    [
        lambda it: it.report("Ann", Verdict.DRAW),
        lambda it: it.rule("Ann", Verdict.UNPLAYED_DRAW),
        lambda it: it.mod(decisions.postpone, it.game("Ann").id),
    ],
    ids=["draw", "unplayed draw", "postponement"],
)
def test_a_knockout_game_needs_a_winner(club, attempt):
    club.mod(knockout.cut, 4)
    with pytest.raises(Refusal, match="winner"):
        attempt(club)


def test_a_winner_cannot_be_changed_once_the_next_round_is_made_from_them(club):
    club.mod(knockout.cut, 4)
    club.finish_round().next_round()
    with pytest.raises(Refusal, match="made from that winner"):
        club.rule("Dan", Verdict.WIN, round=3)
    assert club.rule("Ann", Verdict.WIN, "2-0", round=3).decision.result.score


def test_a_qualifier_who_leaves_forfeits_their_next_game(club):
    club.mod(knockout.cut, 4)
    club.finish_round().do("Ann", leaving.drop)
    assert club.next_round().outcome("Bob") is Outcome.FORFEIT_WIN
