"""Who goes up and down, who fills a free place, and which division a sign-up belongs in."""

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.league.results import Verdict
from core.league.rules import leagues
from core.league.rules.registration import entries, leaving
from core.league.rules.seasons import divisions, invitations, promotion
from core.league.rules.seasons.promotion import Choices, Seat
from core.league.rules.teams import rosters
from core.league.settings import WEEK
from tests.support.rules import START, Club, together


def clubs(*settings):
    """Leagues of one server. None stands for one that is yet to be created."""
    made = [Club(0, created=own is not None, **own or {}) for own in settings]
    for number, club in enumerate(made, 1):
        club.members = made[0].members
        club.league = replace(club.league, id=number, home=replace(club.league.home, name=f"League {number}"))
    return made


def play_out(club):
    """Whoever joined first wins."""
    while not club.league.played_out:
        if not club.league.round or club.league.round_complete:
            club.next_round()
        for game in club.league.games_in(club.league.round):
            if not game.decision:
                club.rule(club.league.name(min(game.sides)), Verdict.WIN)


class Series:
    def __init__(self, top="Ann Bob Cat", low="Dan Eve Fay", promote=1, **settings):
        usual = {"format": "round-robin", "tiebreaks": "off", "series": "Club", **settings}
        made = clubs(usual, usual | {"promote": promote}, None, None)
        self.old, self.new = made[:2], made[2:]
        for club, names in zip(self.old, (top, low), strict=True):
            for name in names.split():
                team, _, player = name.rpartition(":")
                if team:
                    club.mod(rosters.assign, team, club.member(player), None)
                else:
                    club.join(player)

    def play(self):
        for club in self.old:
            play_out(club)
        return self

    def plan(self, choices=None):
        return promotion.plan([club.league for club in self.old], choices or Choices())

    def next_season(self, choices=None):
        """The names that each division would invite."""
        invited = [[], []]
        for seat, target in self.plan(choices).targets.items():
            if target != promotion.NOWHERE:
                invited[target].append(self.old[seat.division].league.name(seat.entry))
        return [" ".join(sorted(names)) for names in invited]

    def open(self, answering=""):
        def rule(changes):
            invitations.open_season(changes[:2], changes[2:], "Club", Choices(), START + WEEK, False)

        together([*self.old, *self.new], rule)
        for name in answering.split():
            account = self.old[0].member(name).account
            next(club for club in self.new if account in club.league.accounts).join(name)
        together(self.new, invitations.close)
        return [
            " ".join(sorted(club.names(own.id for own in club.league.competitors()))) for club in self.new
        ]


@pytest.mark.parametrize(
    ("promote", "expected"),
    [
        ("off", ["Ann Bob Cat", "Dan Eve Fay"]),
        (1, ["Ann Bob Dan", "Cat Eve Fay"]),
        (2, ["Ann Dan Eve", "Bob Cat Fay"]),
    ],
)
def test_as_many_go_down_as_come_up(promote, expected):
    assert Series(promote=promote).play().next_season() == expected


@pytest.mark.parametrize(
    ("division", "name", "expected"),
    [
        (0, "Ann", ["Bob Cat Dan", "Eve Fay"]),  # she takes the place of whoever would have gone down
        (1, "Dan", ["Ann Bob Eve", "Cat Fay"]),
    ],
)
def test_the_disqualified_are_not_invited(division, name, expected):
    series = Series().play()
    club = series.old[division]
    club.mod(leaving.disqualify, club.id(name), False, None)
    assert series.next_season() == expected


def test_a_leaver_counts_as_relegated():
    series = Series()
    series.old[0].next_round().do("Ann", leaving.drop)
    assert series.play().next_season() == ["Bob Cat Dan", "Ann Eve Fay"]


def test_somebody_who_changed_division_has_one_place():
    series = Series(low="")
    top, low = series.old
    top.next_round().do("Ann", leaving.drop)
    for name in ("Ann", "Dan"):
        low.join(name)
    assert series.play().next_season() == ["Ann Bob Cat", "Dan"]


def test_a_tie_across_the_line_is_the_moderators():
    series = Series(low="Dan Eve")
    top, low = series.old
    play_out(top)
    low.next_round().play("Dan", Verdict.DRAW)
    tie = series.plan().tie
    assert (low.names(sorted(seat.entry for seat in tie.seats)), tie.places) == (["Dan", "Eve"], 1)
    with pytest.raises(Refusal, match="tie across a line"):
        series.open()
    assert series.next_season(Choices(ahead=(Seat(1, low.id("Eve")),))) == ["Ann Bob Eve", "Cat Dan"]


def test_nobody_goes_anywhere_until_every_division_is_over():
    series = Series()
    top, low = series.old
    play_out(top)
    with pytest.raises(Refusal, match="still being played"):
        series.plan()
    low.mod(leagues.end)
    with pytest.raises(Refusal, match="never played"):
        series.plan()


@pytest.mark.parametrize(
    ("promote", "answering", "expected"),
    [
        (1, "Ann Bob Cat Dan Eve Fay", ["Ann Bob Dan", "Cat Eve Fay"]),
        (1, "Bob Cat Dan Eve Fay", ["Bob Cat Dan", "Eve Fay"]),
        (1, "Cat Dan Eve Fay", ["Cat Dan Eve", "Fay"]),
        (1, "Ann Bob Eve Fay", ["Ann Bob Eve", "Fay"]),
        ("off", "Dan Eve", ["", "Dan Eve"]),
    ],
)
def test_free_places_go_to_the_relegated_and_then_to_the_next_from_below(promote, answering, expected):
    assert Series(promote=promote).play().open(answering) == expected


def test_teams_go_up_and_down_with_their_players_and_are_refilled():
    series = Series("A:A1 A:A2 B:B1 B:B2", "C:C1 C:C2 D:D1 D:D2", boards=2).play()
    assert series.open("C2 C1 B1 B2 D1") == ["B C", "D"]
    top = series.new[0]
    team = top.league.teams[top.id("C")]
    assert (top.names(team.members), top.league.name(team.captain)) == (["C1", "C2"], "C1")


def test_two_teams_of_one_name_can_end_up_in_one_division():
    series = Series("A:Ann B:Bob", "A:Cat B:Dan", boards=1).play()
    assert series.open("Ann Bob Cat Dan") == ["A A (2)", "B B (2)"]


@pytest.mark.parametrize(
    ("here", "rating", "expected"),
    [(0, 2200, 0), (2, 2200, 0), (0, 1700, 1), (0, 1300, 2), (1, 1300, 1), (2, 1400, 1), (0, 1800, 0)],
)
def test_a_sign_up_stays_where_it_fits_or_else_goes_to_the_narrowest_limits(here, rating, expected):
    season = [club.league for club in clubs({"min_rating": 1800}, {"max_rating": 1799}, {"max_rating": 1399})]
    assert divisions.division_for(season, season[here], 7, rating) is season[expected]


@pytest.mark.parametrize(
    ("top", "low", "expected"),
    [
        ({}, {}, ["Cat Dan Eve", "Ann Bob"]),
        ({"player_cap": 5}, {}, ["Ann Bob Cat Dan Eve", ""]),
        ({}, {"max_rating": 1100}, ["Bob Cat Dan Eve", "Ann"]),
    ],
)
def test_filling_by_rating_shares_the_field_within_the_limits(top, low, expected):
    season = clubs(top, low)
    for rating, name in zip(range(1100, 1600, 100), ("Ann", "Bob", "Cat", "Dan", "Eve"), strict=True):
        season[0].do(name, entries.register, entries.Details(rating=rating))
    moves = divisions.by_rating([club.league for club in season])
    together(season, lambda changes: divisions.fill(changes, moves))
    assert [
        " ".join(sorted(club.names(own.id for own in club.league.competitors()))) for club in season
    ] == expected
