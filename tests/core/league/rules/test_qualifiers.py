"""Who has made the cut. Whoever joined first wins each game."""

from core.league.rules.qualifiers import Place, place_of
from core.league.rules.registration import leaving
from tests.support.rules import NAMES, Club


def places(club, players):
    return [place_of(club.league, club.id(name)) for name in NAMES[:players]]


def test_nobody_has_a_place_before_the_last_result_or_without_a_cut():
    assert places(Club(rounds=1, cut_size=2).next_round(), 4) == [None] * 4
    assert places(Club(rounds=1).next_round().finish_round(), 4) == [None] * 4


def test_one_who_declines_moves_the_others_up():
    club = Club(rounds=1, cut_size=2, tiebreaks="TPN").next_round().finish_round()
    assert places(club, 4) == [Place.THROUGH, Place.THROUGH, Place.NEXT, Place.OUT]
    club.do("Ann", leaving.drop)
    assert places(club, 4) == [Place.DECLINED, Place.THROUGH, Place.THROUGH, Place.NEXT]


def test_three_winners_are_level_for_two_places_and_one_refusal_lets_no_loser_in():
    club = Club(6, rounds=1, cut_size=2, tiebreaks="WIN").next_round().finish_round()
    assert places(club, 6) == [Place.LEVEL] * 3 + [Place.OUT] * 3


def test_a_cut_larger_than_the_field_takes_everybody():
    club = Club(rounds=1, cut_size=4).next_round().finish_round()
    club.do("Dan", leaving.drop)
    assert places(club, 3) == [Place.THROUGH] * 3


def test_each_group_has_its_own_next_in_line():
    """The groups are Ann, Dan, Eve and Hal, and Bob, Cat, Fay and Gus."""
    club = Club(8, format="round-robin", groups=2, cut_size=4)
    for _ in range(3):
        club.next_round().finish_round()
    assert places(club, 8) == [Place.THROUGH] * 4 + [Place.NEXT] * 2 + [Place.OUT] * 2
