import random

import pytest

from core.calculators.sonneborn_berger import calculate
from core.errors import Refusal

# A win over 1, a draw with 3.5, a half-point bye and a win over 2: 3 points in 4 rounds.
ROUNDS = "1 W, 3.5 D, half bye, 2 W"


def test_each_contribution_is_shown_beside_the_buchholz_scores():
    player, _ = calculate("6.5 W, 5 D, bye, 4 +, 7 L")
    # 3.5 points. The bye is capped at 5 draws, and the forfeit counts the player's own score.
    assert player.table.rows == (
        ("1", "6.5", "1", "6.5"),
        ("2", "5", "0.5", "2.5"),
        ("3", "2.5", "1", "2.5"),
        ("4", "3.5", "1", "3.5"),
        ("5", "7", "0", "0"),
    )
    assert (player.title, player.lines) == ("SB 15", ("3.5 points, Buchholz 24.5, median Buchholz 15.",))


@pytest.mark.parametrize(
    ("unplayed", "whole", "after_a_drop"),
    [
        ("fide", "5.75", "4.75"),
        ("exclude", "4.75", "3.75"),
        ("zero", "4.75", "4.75"),
        ("average", "5.83", "4.83"),
        ("manual:3", "6.25", "5.25"),
    ],
)
def test_each_rule_for_unplayed_rounds(unplayed, whole, after_a_drop):
    assert calculate(ROUNDS, unplayed=unplayed)[0].title == f"SB {whole}"
    assert calculate(ROUNDS, unplayed=unplayed, drop="1")[0].title == f"SB {after_a_drop}"


def test_a_drop_takes_the_weakest_opponent_and_not_the_smallest_product():
    player, _ = calculate("2 W, 6 L, 3 D", drop="1")
    assert [row[-1] for row in player.table.rows] == ["(2)", "0", "1.5"]


def test_fixed_factors_can_reverse_the_order():
    group = "Ann: 4 W, 1 L, 1 L\nBob: 3 D, 3 D, 3 D"
    by_points, by_factors = (calculate(group, points="3/1/0", factors=it)[0] for it in (False, True))
    assert by_points.lines == ("Ann is above Bob on Sonneborn-Berger, 12 to 9.",)
    assert by_factors.lines == ("Bob is above Ann on Sonneborn-Berger, 4.5 to 4.",)


def test_a_group_is_ordered_with_the_key_that_decided():
    order = calculate("Ann: 2 W, 3 L; Bob: 2 W, 4 L; Cat: 3 L, 2 W; Dan: 0 W, 0 D")[0]
    assert order.table.names == ("Dan", "Bob", "Ann", "Cat")
    assert [row[0] for row in order.table.rows] == ["1", "2", "3", "3"]
    assert order.lines == (
        "Dan is above Bob on points, 1.5 to 1.",
        "Bob is above Ann on Buchholz, 6 to 5.",
        "Ann and Cat are level on everything.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "1w 3,5= ½ bye 2w",
        "```\n1 Win,3½ draw,Half-point bye,2 won,\n```",
        "1 W, 3.5 D, 0.5 bye, 2 W;",
        "1 W; 3.5 D; half bye; 2 W",
        "1 W,\n3.5 D\nhalf bye;\n2 W",
        "1 1, 3.5 0.5, half bye, 2 1",
        "1 1\n3,5 0,5\n½ bye\n2 1",
    ],
)
def test_other_spellings_give_the_same(text):
    assert calculate(text) == calculate(ROUNDS)


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (" ", {}, "1 to 32 players"),
        ("6.5 W, 5, 4 L", {}, "Round 2 reads “5”"),
        ("6.5 W, -5 D", {}, "Round 2 reads “-5 d”"),
        ("6.5 W, +", {}, "Round 2 reads"),
        ("6.5 W, 4 L; 5 D, 3 W", {}, "Line 1: .*name of their own"),
        ("6.5 W\n5\n4 L", {}, "Round 2 reads “5”"),
        ("6.5 1 5 0.5", {}, "Round 1 reads"),
        ("Ann: 1 W\nann: 1 L", {}, "Line 2: .*name of their own"),
        ("Ann: 1 W\nBob:", {}, "Line 2: .*1 to 128 rounds"),
        ("1 W " * 129, {}, "1 to 128 rounds"),
        ("1 W", {"unplayed": "manual"}, "manual:3"),
        ("1 W", {"drop": "some"}, "whole number"),
    ],
)
def test_what_cannot_be_read_is_refused_by_line_and_round(text, options, said):
    with pytest.raises(Refusal, match=said):
        calculate(text, **options)


def test_damaged_text_is_worked_out_or_refused():
    chance, whole, refused = random.Random(1), f"Ann: {ROUNDS}\nBob: 2 -, bye, absent, 1 +", 0
    for _ in range(500):
        at = chance.randrange(len(whole))
        text = whole[:at] + chance.choice(["", *"09 wl=+-.,;:|\n½²٣İ"]) + whole[at + chance.randint(0, 2) :]
        try:
            calculate(text, unplayed=chance.choice(["fide", "exclude", "average"]), drop=chance.choice("019"))
        except Refusal:
            refused += 1
    assert 0 < refused < 500


def test_rounds_a_line_each_belong_to_the_name_above():
    assert calculate("Ann:\n2 1\n3 0\nBob: 2 ½\n4 L") == calculate("Ann: 2 W, 3 L; Bob: 2 D, 4 L")
