"""Changing or leaving a team while a round is running."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.results import Verdict
from core.league.rules.registration import byes, leaving
from core.league.rules.results import amendments, reports
from core.league.rules.rulings import decisions
from core.league.rules.teams import boards, rosters
from core.league.rules.teams.line_ups import Gap
from tests.core.league.rules.test_teams import calls, games, lined_up, table, teams


def move(club, name, team):
    club.mod(rosters.assign, team, None, club.id(name))


def taken_off(club):
    return club.names(notice.replaced for notice in club.notices(notices.BoardChanged) if notice.replaced)


def with_a_substitute(count=2):
    """Sub plays board 2 for A, in round 1."""
    club = teams(count, rounds=2)
    club.join("Sub")
    club.do("A2", byes.request, 1)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    return club.next_round()


@pytest.mark.parametrize(
    "step",
    [
        lambda club: move(club, "A2", "B"),
        lambda club: move(club, "A2", "New"),
        lambda club: club.mod(rosters.release, club.id("A"), club.id("A2")),
    ],
    ids=["to the opponents", "to a new team", "to none"],
)
def test_a_reserve_takes_over_the_board_and_an_undo_gives_it_back(step):
    club = teams(size=3, rounds=2).next_round()
    game = club.game("A2")
    step(club)
    assert (games(club), taken_off(club)) == (["A1 B1", "B2 A3"], ["A2"])
    with pytest.raises(Refusal):
        club.do("A2", reports.concede, game.id)
    club.undo()
    assert (games(club), taken_off(club)) == (["A1 B1", "B2 A2"], ["A2", "A3"])
    assert club.league.team_of[club.id("A2")] == club.id("A")
    assert club.replayed() == club.league


def test_without_a_reserve_the_board_is_offered_to_the_substitutes():
    club = teams().next_round()
    move(club, "A2", "B")
    assert (games(club), calls(club)) == (["A1 B1"], [Gap(club.id("A"), 1, 2)])


def test_a_reported_game_stays_with_the_old_team():
    club = teams(size=3).next_round()
    report = club.report("A1")
    move(club, "A1", "B")
    club.do("B1", reports.confirm, club.game("A1").id, report)
    club.play("A2")
    assert table(club)[0] == ("A", 2, 2)


def test_nobody_joins_the_team_against_which_they_have_a_postponed_game():
    club = teams(4, format="round-robin").next_round()
    club.mod(decisions.postpone, club.game("A1").id)
    for name in ("A2", "B1", "B2"):
        club.play(name)
    club.next_round()
    with pytest.raises(Refusal, match="game open against D"):
        move(club, "A1", "D")


def test_a_substitute_keeps_their_board_unless_they_join_its_opponents():
    club = with_a_substitute(4)
    move(club, "Sub", "B")
    assert lined_up(club, "A") == ["A1", "Sub"]
    move(club, "Sub", club.opponent("Sub")[0])
    assert lined_up(club, "A") == ["A1", None]


def test_a_captain_cannot_empty_the_other_teams_board_by_taking_in_its_substitute():
    club = with_a_substitute()
    club.do("Sub", rosters.ask_to_join, club.id("B"))
    with pytest.raises(Refusal, match="playing against B"):
        club.do("B1", rosters.answer, club.id("B"), club.id("Sub"), True)
    club.play("Sub")
    club.do("B1", rosters.answer, club.id("B"), club.id("Sub"), True)
    assert lined_up(club, "A") == ["A1", "Sub"]


def facing_an_empty_board():
    """A2 does, and A has a reserve."""
    club = teams(rounds=2)
    for name in ("A3", "Sub"):
        club.join(name)
    move(club, "A3", "A")
    club.do("B2", byes.request, 1)
    return club.next_round()


def test_whoever_faces_an_empty_board_cannot_walk_out_of_their_team():
    with pytest.raises(Refusal, match="only a moderator"):
        facing_an_empty_board().do("A2", rosters.leave)


@pytest.mark.parametrize("match_is_over", [False, True])
@pytest.mark.parametrize(
    "step", [lambda club: move(club, "A2", "B"), lambda club: club.do("A2", leaving.drop)]
)
def test_filling_an_empty_board_makes_no_game_against_somebody_who_has_gone(step, match_is_over):
    club = facing_an_empty_board()
    if match_is_over:
        club.play("A1")
    step(club)
    assert lined_up(club, "A") == ["A1", "A2" if match_is_over else "A3"]
    club.do("Sub", boards.volunteer, Gap(club.id("B"), 1, 2))
    assert games(club) == ["A1 B1", "Sub A3"]


def test_a_side_keeps_its_members_while_a_correction_is_open():
    club = teams(boards=1, rounds=2).next_round()
    game = club.do("A2", reports.report, None, Verdict.LOSS)
    club.do("B1", reports.confirm, game.id, game.reports[0].id)
    club.do("A2", amendments.propose, game.id, Verdict.WIN)
    with pytest.raises(Refusal, match="correction"):
        move(club, "A2", "B")


def test_a_player_is_told_that_their_transfer_is_undone():
    club = teams(size=3).next_round()
    move(club, "A3", "B")
    club.undo()
    assert club.notices(notices.TeamNews)[-1] == notices.TeamNews((club.id("A3"),), club.league.log_length)


def test_a_transfer_cannot_be_undone_under_a_board_for_the_new_team():
    club = teams(size=3).next_round()
    move(club, "A3", "B")
    transfer = club.log[-1].number
    club.mod(boards.choose, Gap(club.id("B"), 1, 2), club.id("A3"))
    with pytest.raises(Refusal, match="depend on it"):
        club.undo(transfer)


def test_undoing_a_new_board_calls_off_no_extra_game():
    club = teams(size=3).next_round()
    move(club, "A2", "B")
    club.undo()
    assert not club.notices(notices.GameOff)
