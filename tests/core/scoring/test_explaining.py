from core.formats import read_tournament
from core.scoring import explain, standings
from tests.support.events import event

# Ann and Bob have 2 points and a Buchholz of 4. Sonneborn-Berger is 3 against 2.
FOUR = read_tournament(b"Ann - 1 0 1; Bob 0 - 1 1; Cat 1 0 - 0; Dan 0 0 1 -")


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
    assert "1 against 0 in a second, smaller table of only Bob and Eve" in verdict.lines[1]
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
