import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.scoring import Table, explain, standings
from core.tournament import Format, HouseRules, Unplayed
from tests.support.events import FIVE, event, numbers, with_players

# Ann and Bob have 2 points and a Buchholz of 4. Sonneborn-Berger is 3 against 2.
FOUR = read_tournament(b"Ann - 1 0 1; Bob 0 - 1 1; Cat 1 0 - 0; Dan 0 0 1 -")


def why(tournament, codes, number, versus=None):
    return explain(standings(tournament, [codes]), number, versus)


def said(section):
    return " ".join(section.lines)


@pytest.mark.parametrize(
    ("kind", "code", "answer", "rule"),
    [
        (Format.SWISS, "DE", "shared with Player 1", "Forfeits do not count"),
        (Format.SWISS, "DE/P", "Player 2 2nd and Player 1 1st", "this event's rules say so"),
        (Format.ROUND_ROBIN, "DE", "Player 2 2nd and Player 1 1st", "as in any round robin"),
    ],
)
def test_level_players_of_whom_one_forfeited_to_the_other(kind, code, answer, rule):
    short, working = why(event(2, "1 +- 2", "2 F", format=kind), code, 2)
    assert "2 players are level on 1 point" in said(short)
    assert answer in said(short)
    assert rule in said(working)
    assert "Round 1, Player 2 against Player 1: lost by forfeit" in said(working)


def test_a_player_with_a_bye_ranks_below_one_without_on_buchholz():
    # Players 1 and 5 are on 1. Player 1 met players on 1 and 2; the bye counts for 1, and player 2 is on 1.
    tournament = event(5, "1 1-0 2, 3 1-0 4, 5 U", "1 0-1 3, 2 1-0 5, 4 U")
    short, buchholz, theirs = why(tournament, "BH", 5, versus=1)
    assert "4 players are level on 1 point" in said(short)
    assert "Below Player 1 on Buchholz: 2 against 3." in short.lines
    assert "Round 1 (bye): imaginary opponent on 1." in buchholz.lines
    assert "on the player's own score" in said(buchholz)
    rows = (("1", "bye", "1"), ("2", "lost", "1"), ("", "", "2"))
    assert buchholz.table == Table(("Rd", "Result", "Adds"), rows, ("bye", "Player 2", "total"))
    assert theirs.title == "Player 1's Buchholz (BH): 3"


def test_a_shared_rank_is_said_to_be_shared():
    short, *_ = why(event(4, "1 1-0 3, 2 1-0 4"), "BH,SB", 2)
    assert short.lines[0] == "Player 2 shares rank 1 of 4, on 1 point."
    assert "shared with Player 1, because no tie-break separates them" in said(short)
    assert "Above Player 3 on points: 1 against 0." in short.lines


def test_the_deciding_tiebreak_comes_first():
    sections = why(FIVE, "WIN,SB,BH", 5)
    assert "Below Player 4 on Buchholz: 5 against 8.5." in sections[0].lines
    assert [section.title.split()[0] for section in sections[1:]] == ["Buchholz", "Wins", "Sonneborn-Berger"]


def test_what_was_cut_and_why_an_opponent_counts_for_more():
    short, working = why(FIVE, "BH/C1", 2)
    assert "no tie-break was needed" in said(short)
    assert "Round 3 cut: a round missed by choice" in said(working)
    assert "Player 4 has 1 but counts for 1.5" in said(working)
    assert [row[-1] for row in working.table.rows] == ["1.5", "3.5", "(2)", "2", "7"]
    assert working.table.names[2] == "cut: half-point bye"


def test_house_rules_adjustments_and_open_games_are_named():
    tournament = event(
        3, "1 1-0 2, 3 U", "1 open 3, 2 U", house=HouseRules(unplayed=Unplayed.parse("manual:3"))
    )
    tournament = with_players(tournament, adjustment=numbers("-1 0 0"))
    assert "a moderator took 1 point" in said(why(tournament, "BH", 1)[0])
    short, working = why(tournament, "BH", 2)
    assert "still open" in said(short)
    assert "an opponent on 3, a score fixed in advance. That is the house rule “manual:3”" in said(working)
    assert "Player 1 has 0 but counts for 1" in said(working)


def test_a_smaller_group_has_a_mini_table_of_its_own():
    rounds = ("1 1-0 3, 2 1-0 4", "1 = 2, 3 = 4", "1 = 4, 3 1-0 2", "2 H, 3 H, 4 F")
    _, whole, pair = why(event(4, *rounds), "DE", 2)
    assert whole.table.rows == (("2",), ("1.5",), ("1.5",), ("1",))
    assert pair.table == Table(("Pts",), (("1",), ("0",)), ("Player 3", "Player 2"))


def test_a_large_tie_is_not_listed_in_full():
    short, working = why(event(500), "DE", 400)
    assert "Player 5 and 495 more" in said(short)
    assert len(working.table.rows) < 20
    assert "Player 400" in working.table.names


def test_namesakes_are_told_apart():
    short, *_ = why(with_players(event(2, "1 1-0 2"), name=["Sam", "Sam"]), "", 1)
    assert "Above Sam (2) on points" in said(short)


@pytest.mark.parametrize(("number", "versus"), [(9, None), (1, 9), (1, 1)])
def test_a_comparison_needs_two_players(number, versus):
    with pytest.raises(Refusal, match=r"start number 9|two different"):
        why(FIVE, "BH", number, versus)


def test_the_verdict_follows_the_rank():
    verdict = explain(standings(FOUR, ["BH", "SB"]), 2)[0]
    assert verdict.lines[:3] == (
        "Bob has rank 2 of 4, on 2 points.",
        "Below Ann on Sonneborn-Berger: 2 against 3.",
        "Above Cat on points: 2 against 1.",
    )


def test_both_deciding_tables_come_first_and_the_rest_in_order():
    _, own, theirs, *rest = explain(standings(FOUR, ["BH", "SB", "WIN"]), 2, versus=1)
    assert [section.title for section in (own, theirs, *rest)] == [
        "Bob's Sonneborn-Berger (SB): 2",
        "Ann's Sonneborn-Berger (SB): 3",
        "Buchholz (BH): 4",
        "Wins (WIN): 2",
    ]
    assert own.lines[0] not in theirs.lines


def test_a_place_is_put_in_words():
    verdict = explain(standings(FOUR, ["DE"]), 2, versus=1)[0]
    assert verdict.lines[1] == "Below Ann on Direct encounter, which puts Bob 2nd and Ann 1st."


def test_a_restart_is_named_in_the_verdict_and_both_tables_are_shown():
    grid = (
        b"Ann - 0 1 0 1 0.5;Bob 1 - 0.5 0 0 1;Cat 0 0.5 - 0.5 0.5 1;"
        b"Dan 1 1 0.5 - 0.5 1;Eve 0 1 0.5 0.5 - 0.5;Fay 0.5 0 0 0 0.5 -"
    )
    verdict, *working = explain(standings(read_tournament(grid), ["H2H/PTS"]), 5, versus=2)
    assert "1 against 0. That is in a second, smaller table of only Bob and Eve" in verdict.lines[1]
    assert [it.title[-9:] for it in working if "H2H" in it.title] == ["2 players", "4 players"]


def test_a_card_games_rule_is_said_once():
    answer = explain(standings(event(4, "1 1-0 2, 3 1-0 4"), ["MW", "OMW", "OOMW"]), 1)
    assert sum("never less than 33%" in line for section in answer for line in section.lines) == 1


def test_the_rule_for_unplayed_rounds_is_said_once_and_each_round_has_a_short_note():
    tournament = event(3, "1 1-0 2, 3 U", "3 +- 1, 2 U", "2 1-0 1, 3 Z")
    answer = explain(standings(tournament, ["BH/C1", "BH", "SB"]), 3, versus=2)
    assert sum("16.4" in line for section in answer for line in section.lines) == 1
    # Player 3 has 2 points. Three draws are 1.5, and player 1 has 1.
    assert {
        "Round 1 (bye): imaginary opponent on 1.5, the cap.",
        "Round 2 (won by forfeit): imaginary opponent on 1, the cap.",
    } <= set(answer[-1].lines)


def test_an_open_game_has_no_opponents_score():
    _, working = explain(standings(event(2, "1 = 2", "1 open 2"), ["SB"]), 1)
    assert [row[1] for row in working.table.rows[:2]] == ["0.5", "-"]
