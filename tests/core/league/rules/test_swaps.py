"""Last season's table changes after the next has opened."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.league import notices
from core.league.results import Verdict
from core.league.rules.registration import eligibility, entries, leaving
from core.league.rules.rulings import decisions
from core.league.rules.seasons import invitations, swaps
from core.league.rules.seasons.promotion import Choices, Seat
from core.league.settings import WEEK
from tests.support.rules import HOME, START, Club, together

TOP, LOW = 0, 1


class Series:
    """Top finished Ann, Bob, Cat, and Low finished Dan, Eve, Fay. So Dan went up, and Cat down."""

    def __init__(self, choices=None, guest=None, **settings):
        self.old = [Club(0, format="round-robin", tiebreaks="off", **settings) for _ in range(2)]
        self.new = [Club(0, created=False) for _ in range(2)]
        for number, club in enumerate([*self.old, *self.new], 1):
            club.members = self.old[0].members
            club.league = replace(club.league, id=number, home=replace(HOME, name=f"League {number}"))
        self.old[LOW].set(series="Club", promote=1)
        for club, names in zip(self.old, ("Ann Bob Cat", "Dan Eve Fay"), strict=True):
            for name in names.split():
                if name == guest:
                    club.mod(entries.add, None, entries.Details(name))
                else:
                    club.join(name)
            for _ in range(3):
                for game in club.next_round().league.games_in(club.league.round):
                    club.rule(club.league.name(min(game.sides)), Verdict.WIN)
        together(
            [*self.old, *self.new],
            lambda changes: invitations.open_season(
                changes[:2], changes[2:], "Club", choices or Choices(), START + WEEK, False
            ),
        )

    def adjust(self, division, name, points):
        club = self.old[division]
        return self.change(club, decisions.adjust, club.id(name), Fraction(points), "Why not")

    def change(self, club, rule, *args):
        before = leagues(self.old)
        club.mod(rule, *args)
        return swaps.upset(before, leagues(self.old), leagues(self.new))

    def named(self, shifts):
        return {self.old[shift.seat.division].league.name(shift.seat.entry): shift.target for shift in shifts}

    def swap(self, upset):
        together(self.new, lambda changes: swaps.swap(leagues(self.old), changes, upset.to_move))

    def playing(self, division):
        league = self.new[division].league
        return {league.name(entry.id) for entry in league.competitors()}

    def invited(self, division):
        league = self.new[division].league
        return {league.people[person].label for person in eligibility.unanswered(league)}


def leagues(clubs):
    return [club.league for club in clubs]


@pytest.fixture
def series():
    return Series()


def test_a_change_away_from_the_lines_upsets_nothing(series):
    assert series.adjust(TOP, "Bob", 2) == ([], [], [], None)


def test_a_sign_up_and_an_invitation_both_move_and_an_undo_swaps_them_back(series):
    series.new[TOP].join("Dan")
    upset = series.adjust(LOW, "Eve", 2)
    assert series.named(upset.to_move) == {"Eve": TOP, "Dan": LOW}
    series.swap(upset)
    assert (series.playing(TOP), series.invited(TOP)) == (set(), {"Ann", "Bob", "Eve"})
    assert (series.playing(LOW), series.invited(LOW)) == ({"Dan"}, {"Cat", "Fay"})
    assert len(series.new[TOP].notices(notices.Invitation)) == 1
    with pytest.raises(Refusal, match="done already"):
        series.swap(upset)
    series.new[TOP].join("Eve")
    series.swap(series.adjust(LOW, "Eve", -2))
    assert (series.playing(TOP), series.playing(LOW)) == ({"Dan"}, {"Eve"})
    assert all(club.replayed().invitations == club.league.invitations for club in series.new)


def test_a_change_that_is_taken_back_before_any_swap_leaves_nothing_to_do(series):
    series.adjust(LOW, "Eve", 2)
    assert not series.adjust(LOW, "Eve", -2).misplaced


def test_after_a_swap_free_places_are_filled_by_the_corrected_table(series):
    series.swap(series.adjust(LOW, "Fay", 3))
    for division, names in ((TOP, "Ann Fay"), (LOW, "Eve Dan")):
        for name in names.split():
            series.new[division].join(name)
    together(series.new, invitations.close)
    assert series.playing(TOP) == {"Ann", "Fay", "Dan"}


def test_full_divisions_swap_without_anybody_waiting():
    series = Series(player_cap=3)
    series.new[LOW].join("Eve")
    series.swap(series.adjust(LOW, "Eve", 2))
    series.new[LOW].join("Dan")
    assert (series.playing(TOP), series.playing(LOW)) == ({"Eve"}, {"Dan"})


def test_a_guest_is_swapped_too():
    series = Series(guest="Eve")
    series.swap(series.adjust(LOW, "Eve", 2))
    assert (series.playing(TOP), series.invited(LOW)) == ({"Eve"}, {"Cat", "Dan", "Fay"})


@pytest.mark.parametrize(
    ("division", "name", "moves"),
    [(TOP, "Ann", {"Ann": LOW, "Cat": TOP}), (LOW, "Dan", {"Dan": LOW, "Eve": TOP})],
)
def test_the_disqualified_give_up_the_higher_place(series, division, name, moves):
    club = series.old[division]
    upset = series.change(club, leaving.disqualify, club.id(name), False)
    assert series.named(upset.to_move) == moves
    series.swap(upset)
    assert not series.new[LOW].notices(notices.Invitation)


def test_a_new_tie_is_told_and_moves_nobody(series):
    upset = series.adjust(LOW, "Eve", 1)
    assert (upset.misplaced, upset.level) == ([], [Seat(LOW, 1), Seat(LOW, 2)])


def test_nobody_goes_down_for_somebody_who_is_not_playing(series):
    series.new[LOW].do("Eve", invitations.decline)
    upset = series.adjust(LOW, "Eve", 2)
    assert (series.named(upset.misplaced), upset.to_move) == ({"Eve": TOP, "Dan": LOW}, [])


def test_a_move_that_the_moderator_made_is_left_alone():
    series = Series(Choices(moved=((Seat(LOW, 3), TOP),)))
    assert series.named(series.adjust(LOW, "Eve", 2).misplaced) == {"Eve": TOP, "Dan": LOW}


def test_round_1_ends_the_offer(series):
    upset = series.adjust(LOW, "Eve", 2)
    for name in ("Ann", "Bob", "Dan"):
        series.new[TOP].join(name)
    together(series.new, invitations.close)
    series.new[TOP].next_round()
    with pytest.raises(Refusal, match="Nobody was moved"):
        series.swap(upset)
    assert series.adjust(TOP, "Cat", 3).begun == series.new[TOP].league
