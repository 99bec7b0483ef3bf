"""A team match, from its boards."""

from collections.abc import Sequence
from fractions import Fraction

from core.tournament import Board, Game, Outcome, Points, Score

_PENDING = (Outcome.OPEN, Outcome.POSTPONED)


def score_of(boards: Sequence[Board], points: Points) -> Score:
    """The game points so far."""
    first = sum((points.of(it.first_outcome) for it in boards), Fraction())
    return Score(first, sum((points.of(it.second_outcome) for it in boards), Fraction()))


def match_of(number: int, first: int, second: int, boards: Sequence[Board], points: Points) -> Game:
    """Open while a board is. It was played if a game was or both sides scored, and 0-0 is a loss for both."""
    if waiting := {it.first_outcome for it in boards if it.first_outcome in _PENDING}:
        state = Outcome.OPEN if Outcome.OPEN in waiting else Outcome.POSTPONED
        return Game(number, first, second, state, state, None, tuple(boards))
    score = score_of(boards, points)
    played = any(it.first_outcome.played for it in boards) or bool(score.first and score.second)
    win, loss = (Outcome.WIN, Outcome.LOSS) if played else (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
    if score.first == score.second:
        outcomes = (Outcome.DRAW, Outcome.DRAW) if score.first else (loss, loss)
    else:
        outcomes = (win, loss) if score.first > score.second else (loss, win)
    return Game(number, first, second, *outcomes, score, tuple(boards))
