import pytest
from msgspec.structs import replace

from core.matches import knockout_winner, match_of, players_event
from core.tournament import Board, Bye, Format, Game, Outcome, Points
from tests.support.team_events import RESULTS, match, team_event


@pytest.mark.parametrize(
    ("results", "winner"),
    [
        ("1==0", 1),
        ("0=1=", 2),
        ("1001", 1),  # board count 5 each, so the top board
        ("0110", 2),
        ("10=001=1", 2),  # 20 against 16, though the first team won the top board
        ("+-", 1),
        ("====", None),
        ("xx", None),
        ("10?", None),
        ("110", None),
    ],
)
def test_a_level_knockout_match_goes_by_board_count_and_then_top_boards(results, winner):
    assert knockout_winner(match(1, 1, 2, results), Points()) == winner


def test_the_players_colours_alternate_and_an_empty_board_is_a_bye():
    boards = [Board(11, 21, *RESULTS["1"]), Board(12, 22, *RESULTS["1"]), Board(None, 23, *RESULTS["-"])]
    event = replace(team_event(2, (1, 1, 2, "111")), games=(match_of(1, 1, 2, boards, Points()),))
    people = players_event(event)
    assert people.games == (Game(1, 11, 21, *RESULTS["1"]), Game(1, 22, 12, *RESULTS["0"]))
    assert people.byes == (Bye(1, 23, Outcome.FULL_BYE),)
    assert (people.teams, people.points, len(people.players)) == (None, Points(), 6)


def test_the_players_event_reaches_as_far_as_any_game_was_played():
    event = team_event(
        2, (1, 1, 2, "11"), (2, 2, 1, "1?"), (3, 1, 2, "??"), format=Format.ROUND_ROBIN, rounds=1
    )
    assert (players_event(event).rounds, len(players_event(event).games)) == (2, 4)
    assert len(players_event(event, fixtures=True).games) == 6
