"""Teams, their line-ups and their matches."""

import pytest

from core.errors import Refusal
from core.league import notices, ranks
from core.league.crosstable import Crosstable
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.registration import byes, leaving
from core.league.rules.results import reports
from core.league.rules.teams import boards, line_ups, rosters
from core.league.rules.teams.line_ups import Gap
from core.league.settings import HOUR
from tests.support.rules import Club


def teams(count=2, size=2, **settings):
    """Team A has A1, A2 and so on, rated 2000, 1800 and so on down."""
    club = Club(0, **{"boards": 2, "colours": "on", **settings})
    for team in "ABCDEFGH"[:count]:
        for board in range(1, size + 1):
            club.join(f"{team}{board}", rating=2200 - 200 * board)
            club.mod(rosters.assign, team, None, club.id(f"{team}{board}"))
    return club


def lined_up(club, team, number=1):
    return [it and club.league.name(it) for it in line_ups.line_up(club.league, club.id(team), number)]


def games(club):
    return [" ".join(club.names(it.sides)) for it in club.league.games_in(club.league.round)]


def calls(club):
    return [Gap(it.team, it.round, it.board) for it in club.notices(notices.SubstituteCall)]


def table(club):
    return [(it.name, it.points, it.values["MPvGP"]) for it in Crosstable(club.league).standings]


def test_colours_alternate_down_the_boards_and_the_match_is_their_sum():
    club = teams(size=3, boards=3).next_round()
    assert games(club) == ["A1 B1", "B2 A2", "A3 B3"]
    club.play("B1")
    club.play("A2", Verdict.DRAW)
    club.play("B3")
    assert table(club) == [("B", 2, 2.5), ("A", 0, 0.5)]
    assert club.replayed() == club.league


def test_joining_takes_the_captains_consent():
    club = Club(3, boards=2)
    team = club.do("Ann", rosters.create, "Reds")
    club.do("Bob", rosters.ask_to_join, team)
    with pytest.raises(Refusal, match="captain"):
        club.do("Bob", rosters.answer, team, club.id("Bob"), True)
    club.do("Ann", rosters.answer, team, club.id("Bob"), True)
    club.do("Ann", rosters.leave)
    assert club.names([club.league.teams[team].captain]) == ["Bob"]
    with pytest.raises(Refusal, match="already a team"):
        club.do("Cat", rosters.create, "REDS")


def test_a_reserve_moves_the_others_up_and_without_one_the_gap_stays_on_its_board():
    club = teams(size=3)
    club.do("A1", byes.request, 1)
    assert lined_up(club, "A") == ["A2", "A3"]
    club.do("A3", byes.request, 1)
    assert lined_up(club, "A") == [None, "A2"]


def test_the_first_substitute_of_that_strength_plays_and_only_once():
    club = teams()
    for name, rating in (("Strong", 2050), ("Weak", 1700), ("Weaker", 1500)):
        club.join(name, rating=rating)
    for name in ("A2", "B2"):
        club.do(name, byes.request, 1)
    one, other = (Gap(club.id(it), 1, 2) for it in "AB")
    assert calls(club) == [one, other]
    club.do("Weak", boards.volunteer, one)
    for name, gap, why in (
        ("Strong", other, "its strength"),
        ("Weak", other, "no game"),
        ("Weaker", one, "no longer"),
    ):
        with pytest.raises(Refusal, match=why):
            club.do(name, boards.volunteer, gap)
    club.next_round().play("A1", Verdict.DRAW)
    assert table(club) == [("A", 2, 1.5), ("B", 0, 0.5)]  # B's second board is empty


def test_a_line_up_locks_for_captains_before_the_round():
    club = teams(starts="in 48 hours", lineup_deadline="12h")
    club.do("A1", boards.choose, Gap(club.id("A"), 1, 1), club.id("A2"))
    club.wait(37 * HOUR)
    with pytest.raises(Refusal, match="locked"):
        club.do("A1", boards.back_to_the_roster, club.id("A"))
    club.wait(12 * HOUR)
    assert games(club) == ["A2 B1", "B2 A1"]


def test_a_player_is_replaced_in_an_unplayed_game_and_that_can_be_undone():
    club = teams(size=3).next_round()
    club.report("A1")
    with pytest.raises(Refusal, match="report"):
        club.do("A1", boards.choose, Gap(club.id("A"), 1, 1), club.id("A3"))
    with pytest.raises(Refusal, match="cannot play"):
        club.do("A1", boards.choose, Gap(club.id("A"), 1, 2), club.id("A1"))
    club.do("A1", boards.choose, Gap(club.id("A"), 1, 2), club.id("A3"))
    assert games(club) == ["A1 B1", "B2 A3"]
    club.undo()
    assert (games(club), lined_up(club, "A")) == (["A1 B1", "B2 A2"], ["A1", "A2"])
    club.do("B2", leaving.drop)
    assert games(club) == ["A1 B1", "B3 A2"]


def test_a_past_game_stays_with_its_team_and_nobody_plays_twice():
    club = teams(rounds=2).next_round()
    club.play("A1")
    club.mod(rosters.assign, "B", None, club.id("A1"))
    with pytest.raises(Refusal, match="cannot play"):
        club.mod(boards.choose, Gap(club.id("B"), 1, 2), club.id("A1"))
    club.play("A2")
    assert table(club)[0] == ("A", 2, 2)


def test_the_odd_teams_bye_is_a_drawn_match():
    club = teams(3).next_round().finish_round()
    assert table(club)[1] == ("C", 1, 1)


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "knockout"])
def test_a_round_can_be_taken_back_and_a_leaving_team_forfeits(kind):
    club = teams(4, format=kind).next_round()
    club.undo()
    assert not (club.league.games or club.league.matches or club.league.rounds)
    club.next_round()
    club.mod(leaving.drop_player, club.id("A"))
    while not club.finish_round().league.played_out:
        club.next_round()
    assert club.names(ranks.winners(club.league)) == ["B"]
    assert club.replayed() == club.league


def test_a_level_knockout_match_goes_by_board_count_and_then_to_a_moderator():
    club = teams(4, format="knockout").next_round()
    club.play("D1")
    club.play("A2")
    for name in ("B1", "B2"):
        club.play(name, Verdict.DRAW)
    with pytest.raises(Refusal, match="level"):
        club.draft()
    [notice] = club.notices(notices.LevelMatch)
    club.mod(boards.settle, notice.match, club.id("C"))
    assert set(club.names(club.next_round().league.matches_in(2)[0].sides)) == {"C", "D"}
    with pytest.raises(Refusal, match="made from that winner"):
        club.rule("A1", Verdict.WIN, round=1)


@pytest.mark.parametrize("by_undo", [False, True])
def test_no_change_of_scoring_turns_a_match_that_the_bracket_was_built_on(by_undo):
    club = teams(4, format="knockout", points_per_score=1)
    club.set(points_per_score="off")
    turned_off = len(club.log)
    club.next_round()
    for name, score in (("A1", "2-1"), ("D2", "5-0"), ("B1", "1-0"), ("B2", "1-0")):
        club.play(name, score=score)
    club.next_round()
    with pytest.raises(Refusal, match="who won a knockout match"):
        club.undo(turned_off) if by_undo else club.set(points_per_score=1)
    club.set(points="3/1/0")


def test_groups_of_teams_lead_to_a_cut():
    club = teams(4, format="round-robin", groups=2).next_round().finish_round()
    club.mod(knockout.cut, 2)
    assert games(club) == ["A1 B1", "B2 A2"]


def test_any_member_speaks_for_a_team_that_plays_as_one():
    club = teams(boards=1).next_round()
    game = club.do("A2", reports.report, None, Verdict.WIN)
    with pytest.raises(Refusal):
        club.do("A1", reports.confirm, game.id, game.reports[0].id)
    club.do("B2", reports.confirm, game.id, game.reports[0].id)
    assert club.points() == {"A": 1, "B": 0}


@pytest.mark.parametrize("setting", ["check_in", "extra_games", "chances"])
def test_what_makes_no_sense_with_teams_is_refused_in_either_order(setting):
    for order in ({"boards": 4, setting: "on"}, {setting: "on", "boards": 4}):
        with pytest.raises(Refusal, match=setting):
            Club(0, **order)


def test_a_forfeited_match_keeps_its_played_games_and_takes_no_substitute():
    club = teams(size=3, boards=3, rounds=2)
    club.join("Sub")
    club.do("A3", byes.request, 1)
    club.next_round().play("A1")
    club.mod(leaving.forfeit_match, club.id("A"), 1, False)
    assert table(club) == [("B", 2, 2), ("A", 0, 1)]
    gap = Gap(club.id("A"), 1, 3)
    with pytest.raises(Refusal, match="no longer free"):
        club.do("Sub", boards.volunteer, gap)
    with pytest.raises(Refusal, match="no match"):
        club.mod(boards.choose, gap, club.id("Sub"))
    club.undo()
    club.do("Sub", boards.volunteer, gap)
    club.finish_round()
    with pytest.raises(Refusal, match="Every board"):
        club.mod(leaving.forfeit_match, club.id("A"), 1, False)


def test_a_board_is_offered_again_when_its_substitute_joins_another_team():
    club = teams()
    club.join("Sub")
    club.do("A2", byes.request, 1)
    club.do("Sub", boards.volunteer, gap := Gap(club.id("A"), 1, 2))
    club.mod(rosters.assign, "B", None, club.id("Sub"))
    assert calls(club) == [gap, gap]
    club.join("Late")
    club.join("Later")
    assert calls(club) == [gap, gap, gap]


def test_a_short_team_is_offered_a_board_only_as_each_round_comes_out():
    club = teams(rounds=3)
    club.do("A2", leaving.drop)
    club.next_round()
    assert calls(club) == [Gap(club.id("A"), 1, 2)]


@pytest.mark.parametrize("count", [1, 2])
def test_nobody_waits_for_a_team_whose_last_member_has_gone(count):
    club = teams(boards=count, rounds=2).next_round()
    for name in ("A1", "A2"):
        club.do(name, leaving.drop)
    assert club.entry("A").left and club.league.round_complete
    assert next(iter(club.points())) == "B"
    club.undo()
    assert club.entry("A").active and not club.league.round_complete


def test_nobody_changes_sides_to_confirm_their_own_report():
    club = teams(boards=1).next_round()
    club.do("A2", reports.report, None, Verdict.WIN)
    with pytest.raises(Refusal, match="report"):
        club.mod(rosters.assign, "B", None, club.id("A2"))
    with pytest.raises(Refusal, match="report"):
        club.mod(rosters.release, club.id("A"), club.id("A2"))


def test_a_team_is_given_up_only_by_leaving_it_and_its_requests_go_with_it():
    club = Club(2, boards=2)
    team = club.do("Ann", rosters.create, "Reds")
    club.do("Bob", rosters.ask_to_join, team)
    with pytest.raises(Refusal, match="/team leave"):
        club.do("Ann", rosters.create, "Blues")
    club.do("Ann", rosters.leave)
    assert not club.league.teams[team].asking
