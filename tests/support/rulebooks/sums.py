"""A league's table, worked out on paper. Nothing of the product's is imported here."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

HALF = Fraction(1, 2)


class Line(NamedTuple):
    """One side's part in a game, or in a round without one."""

    round: int
    opponent: str | None
    verdict: str  # win, draw or loss; "nothing" if it earns nothing; at a table, the place
    score: tuple = (0, 0)
    tally: tuple = (0, 0)
    played: bool = True
    points: Fraction = Fraction(0)

    def seen_by_opponent_of(self, name):
        verdict = {"win": "loss", "loss": "win"}.get(self.verdict, self.verdict)
        return self._replace(opponent=name, verdict=verdict, score=self.score[::-1], tally=self.tally[::-1])


def verdict_of(score):
    return "draw" if score[0] == score[1] else "win" if score[0] > score[1] else "loss"


# What a line is worth


def by_result(win, draw):
    return lambda line: {"win": win, "draw": draw}.get(line.verdict, 0)


def by_score(line):
    return line.score[0]


def by_place(line):
    return 5 - line.verdict


def with_bonuses_for_three(line):
    bonuses = (line.score[0] >= 3) + (line.tally[0] >= 3) if line.played else 0
    return by_result(2, 1)(line) + bonuses


# Tie-breaks. A sheet is everybody's lines, by name.


def total(of: Callable[[Line], Fraction]):
    return lambda sheet, name: sum(map(of, sheet[name]))


points = total(lambda line: line.points)
wins = total(lambda line: line.verdict == "win")
scored = total(lambda line: line.score[0])
difference = total(lambda line: line.score[0] - line.score[1])
tallied = total(lambda line: line.tally[0])
tally_difference = total(lambda line: line.tally[0] - line.tally[1])
both_differences = total(lambda line: line.score[0] - line.score[1] + line.tally[0] - line.tally[1])
first_places = total(lambda line: line.verdict == 1)


def _rounds(sheet):
    return range(1, max(line.round for lines in sheet.values() for line in lines) + 1)


def _opposition(sheet, name):
    """US Chess 34E1: their unplayed rounds are draws, and one's own are opponents on 0. Lowest first."""
    rounds, scores = len(_rounds(sheet)), []
    for opponent in (line.opponent for line in sheet[name] if line.played):
        games = [line.points for line in sheet[opponent] if line.played]
        scores.append(sum(games) + HALF * (rounds - len(games)))
    return [0] * (rounds - len(scores)) + sorted(scores)


def solkoff(sheet, name):
    return sum(_opposition(sheet, name))


def modified_median(sheet, name):
    scores = _opposition(sheet, name)
    cut, above_even = 2 if len(scores) >= 9 else 1, points(sheet, name) - HALF * len(scores)
    return sum(scores[cut if above_even >= 0 else 0 : -cut if above_even <= 0 else None])


def cumulative(sheet, name):
    each = (sum(line.points for line in sheet[name] if line.round == number) for number in _rounds(sheet))
    return sum(accumulate(each)) - sum(line.points for line in sheet[name] if not line.played)


def cumulative_of_opposition(sheet, name):
    return sum(cumulative(sheet, line.opponent) for line in sheet[name] if line.played)


def _split(names, key):
    return [list(level) for _, level in groupby(sorted(names, key=key, reverse=True), key)]


# The last resorts split those who are still level, and have no figure of their own.


def head_to_head(sheet, level):
    parts = _split(level, lambda name: sum(line.points for line in sheet[name] if line.opponent in level))
    return parts if len(parts) == 1 else [rest for part in parts for rest in head_to_head(sheet, part)]


def count_back(sheet, level):
    return _split(level, lambda name: [sum(it.verdict == place for it in sheet[name]) for place in (2, 3, 4)])


def table(sheet, names, tiebreaks, last_resort=None):
    """{name: (rank, points, each tie-break)}"""
    figures = {name: tuple(of(sheet, name) for of in (points, *tiebreaks)) for name in names}
    rows = {}
    for level in _split(names, figures.get):
        for sharing in last_resort(sheet, level) if last_resort else [level]:
            rows |= {name: (len(rows) + 1, *figures[name]) for name in sharing}
    return rows


def match(boards):
    """A team's line from those of its boards: 2 for more points than the others, 1 for as many."""
    own, theirs = (sum(board[side].points for board in boards) for side in (0, 1))
    verdict = verdict_of((own, theirs)) if own or theirs else "nothing"
    line = boards[0][0]._replace(
        verdict=verdict, score=tuple(sum(board[0].score[side] for board in boards) for side in (0, 1))
    )
    return line._replace(points=by_result(2, 1)(line))
