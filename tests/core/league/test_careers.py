"""Ratings and careers over leagues that are played by the rules."""

import pytest
from msgspec.structs import replace

from core.formats import read_tournament
from core.league import archive
from core.league.careers.series import by_rating, replay
from core.league.careers.summary import summary_of
from core.league.careers.tables import career_of, head_to_head, tables
from core.league.results import Verdict
from core.league.rules import leagues, privacy
from core.league.rules.archive import bring_in
from core.league.rules.pods import results as pod_results
from core.league.rules.registration import leaving
from core.league.settings import DAY, Settings
from core.ratings import Rating, glicko2, idle
from tests.support.rules import ACCOUNTS, Club

WEEK = 7 * DAY
ANN, BOB, CAT = range(ACCOUNTS + 1, ACCOUNTS + 4)
EVERY = range(100)
NEW = Rating()
WON, LOST = glicko2(NEW, [(NEW, 1)]), glicko2(NEW, [(NEW, 0)])


def duel(verdict=Verdict.WIN, weeks_on=0):
    """An ended league of one game, with that result for Ann against Bob."""
    club = Club(2)
    club.now += weeks_on * WEEK
    club.next_round().rule("Ann", verdict)
    return ended(club)


def ended(club):
    if not club.league.ended:
        club.mod(leagues.end)
    return club


def digest(club, number, division=None):
    return summary_of(replace(club.league, id=number, home=replace(club.league.home, division=division)))


def series(*clubs):
    return replay([[digest(club, number)] for number, club in enumerate(clubs, 1)])


def imported(rows):
    club = Club(0)
    tournament = read_tournament(f"Round,White,Black,Result\n{rows}".encode())
    club.mod(bring_in, archive.from_tournament(tournament, Settings(), states_its_rules=False))
    return club


def names(ranked):
    return [(it.rank, it.career.name) for it in ranked]


def test_a_rating_carries_over_and_grows_unsure_in_the_weeks_between():
    both = series(duel(), duel(Verdict.DRAW, weeks_on=10))
    assert both.rating(ANN) == glicko2(idle(WON, 9), [(idle(LOST, 9), 0.5)])
    assert career_of(both, EVERY, ANN).tally == (1, 1, 0)


def test_whoever_stays_away_grows_unsure_as_the_series_goes_on():
    others = imported("1,Yan,Zed,1-0")
    assert series(duel(), others).rating(ANN) == idle(WON, 1)


def test_the_rounds_of_one_week_are_one_period_which_ends_on_sunday():
    club = Club(2, format="double-round-robin").next_round().finish_round()
    club.now += 4 * DAY - 1
    assert series(club.next_round().finish_round()).rating(ANN) == glicko2(NEW, [(NEW, 1)] * 2)
    club = Club(2, format="double-round-robin").next_round().finish_round()
    club.now += 4 * DAY
    assert series(club.next_round().finish_round()).rating(ANN) == glicko2(WON, [(LOST, 1)])


def test_a_late_correction_leaves_the_game_in_its_week():
    club = Club(2, format="double-round-robin").next_round().finish_round()
    club.now += WEEK
    club.next_round().finish_round()
    club.now += 30 * WEEK
    club.rule("Ann", Verdict.LOSS, round=1)
    assert series(club).rating(ANN) == glicko2(LOST, [(WON, 1)])


def test_a_fixture_played_early_goes_with_the_latest_round():
    club = Club(2, format="double-round-robin").next_round().finish_round()
    club.rule("Ann", Verdict.WIN, round=2)
    assert series(club).rating(ANN) == glicko2(NEW, [(NEW, 1)] * 2)


@pytest.mark.parametrize("verdict", [Verdict.FORFEIT_WIN, Verdict.DOUBLE_FORFEIT, Verdict.UNPLAYED_DRAW])
def test_games_that_were_not_played_are_not_rated(verdict):
    assert not tables(series(duel(verdict)), EVERY).leaderboard


def test_a_bye_is_not_rated():
    assert len(tables(series(Club(3).next_round().finish_round()), EVERY).leaderboard) == 2


def test_knockout_games_count_and_decide_the_title():
    club = Club(4, format="knockout").next_round().finish_round().next_round()
    club.rule("Bob", Verdict.WIN)
    bob = career_of(series(ended(club)), EVERY, BOB)
    assert (bob.tally, bob.titles, bob.spells[0].finish.rank) == ((2, 0, 0), 1, 1)


def test_imported_rounds_and_seasons_follow_one_another_and_guests_are_matched_by_name():
    whole = series(imported("1,Yan,Zed,1-0\n2,Zed,Yan,1-0"), imported("1,YAN,Zed,1-0"))
    yan, zed = glicko2(WON, [(LOST, 0)]), glicko2(LOST, [(WON, 1)])
    assert whole.rating("yan") == glicko2(yan, [(zed, 1)])


def test_a_guest_is_not_the_member_of_that_name():
    assert career_of(series(duel(), imported("1,Ann,Zed,1-0")), EVERY, ANN).tally.games == 1


@pytest.mark.parametrize(("given", "start"), [(2100, 2100), (7, 1500)])
def test_a_newcomer_starts_from_the_rating_that_they_gave_if_it_is_on_the_scale(given, start):
    club = Club(1)
    club.join("Bob", rating=given)
    assert series(club.next_round().finish_round()).rating(BOB) == glicko2(Rating(start), [(NEW, 0)])


def test_a_week_of_upsets_moves_a_rating_by_700_at_most():
    club = Club(0, format="double-round-robin")
    club.join("Ann", rating=400)
    club.join("Bob", rating=2400)
    whole = series(club.next_round().finish_round().next_round().finish_round())
    assert (whole.rating(ANN).rating, whole.rating(BOB).rating) == (1100, 1700)


def test_a_title_needs_an_ended_league_and_one_at_the_top_outranks_any_below():
    running = Club(2, rounds=2).next_round().finish_round()
    lower = [[digest(duel(), number, division=2)] for number in (1, 2)]
    whole = replay([*lower, [digest(duel(Verdict.LOSS), 3, division=1)], [digest(running, 4)]])
    found = [(it.name, it.titles, it.lower_titles) for _, it, _ in tables(whole, EVERY).all_time]
    assert found == [("Bob", 1, 0), ("Ann", 0, 2)]


def test_nobody_wins_a_league_in_which_nothing_was_decided_and_the_disqualified_win_none():
    assert not tables(series(ended(Club(2).next_round())), EVERY).all_time
    club = Club(2, rounds=2).next_round().finish_round()
    club.mod(leaving.disqualify, club.id("Ann"), False)
    assert career_of(series(ended(club)), EVERY, ANN).titles == 0


def test_equals_share_a_rank():
    whole = series(Club(4).next_round().finish_round())
    assert names(tables(whole, EVERY).leaderboard) == [(1, "Ann"), (1, "Bob"), (3, "Cat"), (3, "Dan")]


def test_the_erased_are_in_no_table_and_the_others_stay_where_they_were():
    clubs = duel(), duel(weeks_on=1)
    for club in clubs:
        club.do(None, privacy.erase, ANN, club.log, "alias")
    whole = series(*clubs)
    assert [names(it) for it in tables(whole, EVERY)] == [[(2, "Bob")]] * 2
    assert whole.rating(BOB) == glicko2(LOST, [(WON, 0)]) and "Ann" not in repr(whole)


def test_an_unknown_league_counts_for_the_rating_and_shows_nothing_else():
    whole = series(duel(), duel(weeks_on=1), imported("1,Yan,Zed,1-0"))
    assert names(tables(whole, {2}).leaderboard) == [(1, "Ann"), (2, "Bob")]
    bob = career_of(whole, {2}, BOB)
    assert (bob.rating, len(bob.spells), head_to_head(bob, ANN)) == (whole.rating(BOB), 1, (0, 0, 1))


def test_seeds_go_by_series_rating_with_newcomers_at_the_rating_that_they_gave_or_last():
    coming = Club(3)
    coming.join("Dan", rating=1500)
    coming.join("Eve", rating=1900)
    order = by_rating(series(duel(Verdict.LOSS)), coming.league)
    assert coming.names(order) == ["Eve", "Bob", "Dan", "Ann", "Cat"]


def test_whoever_has_only_sat_at_tables_has_a_career_and_no_place_on_the_leaderboard():
    club = Club(4, preset="commander").next_round()
    [pod] = club.league.pods.values()
    club.mod(pod_results.rule, pod.id, tuple((it,) for it in pod.sides))
    both = tables(replay([[digest(duel(), 1)], [digest(ended(club), 2)]]), EVERY)
    assert (len(both.leaderboard), len(both.all_time)) == (2, 4)
