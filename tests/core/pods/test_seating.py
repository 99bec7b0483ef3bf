"""Seating, against a search through every way to split a field."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from core.errors import Refusal
from core.pods.seating import Field, seat
from core.pods.sizes import PodSize

FOUR = PodSize.parse("4")


@pytest.mark.parametrize(
    ("size", "field", "tables"),
    [
        ("3-4", 21, [4, 4, 4, 3, 3, 3]),
        ("4", 62, [4] * 14 + [3, 3]),
        ("4", 5, [4]),
        ("4", 2, [2]),
        ("3-5", 5, [5]),
        ("3-5", 9, [5, 4]),
        ("3-5", 22, [4, 4, 4, 4, 3, 3]),
        ("5", 12, [5, 4, 3]),
        ("6-8", 17, [8, 8]),
        ("32", 20, [20]),
    ],
)
def test_a_field_is_split_into_as_many_of_the_usual_size_as_can_be(size, field, tables):
    assert PodSize.parse(size).split(field) == tables


@pytest.mark.parametrize("typed", ["2", "33", "5-3", "1-4", "four", ""])
def test_a_size_that_is_no_table_is_refused(typed):
    with pytest.raises(Refusal, match="from 3 to 32"):
        PodSize.parse(typed)


def every_seating(players, sizes):
    if not players:
        yield []
        return
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(players[1:], size - 1):
            left = [it for it in players[1:] if it not in others]
            yield from ([(players[0], *others), *tables] for tables in every_seating(left, rest))


def faults(field, tables):
    """The aims, in their order of importance."""
    met = Counter(pair for table in field.earlier for pair in combinations(sorted(table), 2))
    shorts = Counter(it for table in field.earlier if len(table) < field.size.usual for it in table)
    at_short = [it for table in tables if len(table) < field.size.usual for it in table]
    return (
        sum(met[pair] for table in tables for pair in combinations(sorted(table), 2)),
        sum(shorts[it] for it in at_short),
        sum(max(map(field.scores.get, table)) - min(map(field.scores.get, table)) for table in tables),
        sum(map(field.scores.get, at_short)),
    )


def season(players, rounds, size, chance):
    """Each round's field and its seating."""
    scores, earlier, byes = dict.fromkeys(range(1, players + 1), Fraction(0)), [], []
    for _ in range(rounds):
        field = Field(dict(scores), size, list(earlier), list(byes))
        seating = seat(field)
        yield field, seating
        earlier += seating.pods
        byes += seating.byes
        for table in seating.pods:
            for place, player in enumerate(chance.sample(table, len(table))):
                scores[player] += Fraction(max(7 - 2 * place, 0), 2)


@pytest.mark.parametrize("players", range(3, 13))
def test_up_to_twelve_get_the_best_seating(players):
    chance = Random(players)
    for size in ("4", "3-5") if players < 12 else ("4",):
        for field, seating in season(players, 4 if players < 11 else 3, PodSize.parse(size), chance):
            seated = sorted(it for table in seating.pods for it in table)
            assert sorted([*seated, *seating.byes]) == sorted(field.scores) and seating.proven
            best = min(faults(field, it) for it in every_seating(seated, list(map(len, seating.pods))))
            assert faults(field, seating.pods) == best


def test_sixty_two_play_seven_rounds_with_no_repeat_and_nobody_twice_at_a_short_table():
    for field, seating in season(62, 7, FOUR, Random(0)):
        assert faults(field, seating.pods)[:2] == (0, 0) and seating.repeats == 0
        assert [len(it) for it in seating.pods[-3:]] == [4, 3, 3]


def test_the_bye_and_the_first_seat_go_round():
    seatings = [seating for _, seating in season(5, 5, FOUR, Random(0))]
    assert sorted(it.byes[0] for it in seatings) == [1, 2, 3, 4, 5]
    assert len({it.pods[0][0] for it in seatings[:4]}) == 4


def test_two_who_are_kept_apart_are():
    scores = dict.fromkeys(range(1, 21), Fraction(0))
    assert not any({1, 2} <= {*it} for it in seat(Field(scores, FOUR, apart=[(1, 2)])).pods)
