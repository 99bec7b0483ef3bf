"""Divisions side by side."""

from collections import Counter

from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.registration import entries
from core.league.rules.seasons import invitations, promotion, swaps
from core.league.rules.seasons.levels import relegation_places
from core.league.settings import WEEK
from tests.support.open_play import Ladder
from tests.support.rules import Club, together


def season(*divisions, size=4, **settings):
    """Each is a name, a level and its promotion places. In A, A1 wins and A4 comes last."""
    members, clubs = Club(0).members, []
    for name, level, promote in divisions:
        club = Club(
            0, format="round-robin", series="Club", division=level, promote=promote or "off", **settings
        )
        club.members = members
        for number in range(1, size + 1):
            club.join(f"{name}{number}")
        while not club.league.played_out:
            club.next_round().finish_round()
        clubs.append(club)
    return clubs


def next_divisions(clubs):
    leagues = [club.league for club in clubs]
    targets = promotion.plan(leagues, promotion.Choices()).targets
    named = {leagues[seat.division].name(seat.entry): target for seat, target in targets.items()}
    return [" ".join(sorted(name for name in named if named[name] == at)) for at in range(len(clubs))]


def opened(old):
    new = [Club(0, created=False) for _ in old]
    for club in new:
        club.members = old[0].members
    together(
        [*old, *new],
        lambda changes: invitations.open_season(
            changes[: len(old)], changes[len(old) :], "Club", promotion.Choices(), new[0].now + WEEK, False
        ),
    )
    return new


def test_one_a_two_b_and_four_c():
    clubs = season(("A", 1, 0), ("B", 2, 1), ("C", 2, 1), *((name, 3, 1) for name in "DEFG"))
    assert relegation_places([club.league for club in clubs]) == [2, 2, 2, 0, 0, 0, 0]
    assert next_divisions(clubs) == [
        "A1 A2 B1 C1", "A3 B2 D1 F1", "A4 C2 E1 G1", "B3 D2 D3 D4", "B4 E2 E3 E4",
        "C3 F2 F3 F4", "C4 G2 G3 G4",
    ]  # fmt: skip
    assert [club.league.home.division for club in opened(clubs)] == [1, 2, 2, 3, 3, 3, 3]


def test_nobody_is_relegated_sideways():
    assert next_divisions(season(("A", 1, 0), ("B", 2, 1), ("C", 2, 1)))[1:] == ["A3 B2 B3 B4", "A4 C2 C3 C4"]


def test_an_odd_number_of_places_keeps_every_size():
    clubs = season(("A", 1, 0), ("B", 1, 0), ("C", 2, 2), ("D", 2, 1))
    assert relegation_places([club.league for club in clubs]) == [2, 1, 0, 0]
    assert Counter(len(names.split()) for names in next_divisions(clubs)) == {4: 4}


def test_relegation_goes_by_the_table_and_promotion_by_the_knockout():
    clubs = season(("A", 1, 0), ("B", 2, 1), cut_size=4)
    for club, last in zip(clubs, ("A4", "B4"), strict=True):
        club.mod(knockout.cut, 4)
        club.play(last)
        club.play(last.replace("4", "3"))
        club.next_round().play(last)
    assert next_divisions(clubs) == ["A1 A2 A3 B4", "A4 B1 B2 B3"]


def test_a_free_place_is_filled_from_the_level_below_and_not_from_beside():
    new = opened(season(("A", 1, 0), ("B", 2, 1), ("C", 2, 1)))
    for club in new:
        for person in club.league.invitations.ratings:
            if (name := club.league.people[person].name) not in ("A1", "B3"):
                club.do(name, entries.register)
    together(new, invitations.close)
    playing = [sorted(club.names(entry.id for entry in club.league.active_entries())) for club in new]
    assert playing == [["A2", "A3", "B1", "C1"], ["B2", "B4"], ["A4", "C2", "C3", "C4"]]


def test_a_correction_swaps_two_without_moving_the_division_beside():
    old = season(("A", 1, 0), ("B", 2, 1), ("C", 2, 1))
    new, before = opened(old), [club.league for club in old]
    old[2].rule("C2", Verdict.WIN, round=2)
    after = [club.league for club in old]
    upset = swaps.upset(before, after, [club.league for club in new])
    assert {after[shift.seat.division].name(shift.seat.entry): shift.target for shift in upset.to_move} == {
        "C2": 0,
        "C1": 2,
    }


def test_no_more_come_down_than_have_played_enough_to_go_up():
    [top] = season(("A", 1, 0))
    low = Ladder(series="Club", division=2, promote=2, min_games=2).beats("Ann", "Bob", "Cat")
    assert relegation_places([top.league, low.league]) == [2, 0]
    assert relegation_places([top.league, low.league], final=True) == [1, 0]
