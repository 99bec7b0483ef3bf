"""Pairing without a matching: quick at any size, but not the best."""

from collections import deque
from collections.abc import Sequence

from core.pairing.candidates import Candidate, Pair, may_meet
from core.pairing.groups import score_groups


def down_the_scores(field: Sequence[Candidate]) -> list[Pair]:
    waiting = deque(field[place] for group in score_groups(field) for place in group.ideal_order())
    pairs: list[Pair] = []
    while waiting:
        player = waiting.popleft()
        place = next((place for place, other in enumerate(waiting) if may_meet(player, other)), 0)
        pairs.append((player, waiting[place]))
        del waiting[place]
        trade_opponents(pairs, len(pairs) - 1)
    return pairs


def trade_opponents(pairs: list[Pair], board: int) -> None:
    """If this board is a rematch or forbidden, undo that with the nearest board that can."""
    one, other = pairs[board]
    if may_meet(one, other):
        return
    for near in sorted(range(len(pairs)), key=lambda near: abs(near - board))[1:]:
        for third, fourth in (pairs[near], pairs[near][::-1]):
            if may_meet(third, one) and may_meet(fourth, other):
                pairs[near], pairs[board] = (third, one), (fourth, other)
                return
