"""A quick, legal round without the matching library, for when the worker process has failed."""

from collections import deque
from collections.abc import Sequence

from core.pairing.boards import Pairing, count_rematches, seat, spell_rematches
from core.pairing.bye import bye_queue
from core.pairing.candidates import Candidate, Pair, may_meet
from core.pairing.draft import Fixed, start_draft
from core.pairing.groups import score_groups
from core.tournament import Tournament


def pair_in_order(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """Like `pair_round`, but straight down the scores, so a better round may exist."""
    draft = start_draft(tournament, fixed)
    bye = draft.bye
    if len(draft.unpaired) % 2:
        bye = bye_queue(draft.tournament, draft.unpaired)[0]
    pairs = _down_the_scores([candidate for candidate in draft.unpaired if candidate is not bye])
    warnings = []
    # With one game and the bye to give, the bye might have saved a rematch.
    optimal = len(draft.unpaired) < 3 or (len(pairs) == 1 and may_meet(*pairs[0]))
    if not optimal:
        warnings.append("This round was paired straight down the scores, so a better pairing may exist.")
    if rematches := count_rematches(pairs):
        warnings.append(f"Pairing down the scores left {spell_rematches(rematches)}.")
    return seat(draft, pairs, bye, warnings, optimal)


def _down_the_scores(field: Sequence[Candidate]) -> list[Pair]:
    waiting = deque(field[place] for group in score_groups(field) for place in group.ideal_order())
    pairs: list[Pair] = []
    while waiting:
        player = waiting.popleft()
        place = next((place for place, other in enumerate(waiting) if may_meet(player, other)), 0)
        pairs.append((player, waiting[place]))
        del waiting[place]
        if not may_meet(*pairs[-1]):
            _trade_opponents(pairs)
    return pairs


def _trade_opponents(pairs: list[Pair]) -> None:
    """Undo the last pair's rematch with the nearest pair above it that can."""
    one, other = pairs[-1]
    for above in reversed(range(len(pairs) - 1)):
        for third, fourth in (pairs[above], pairs[above][::-1]):
            if may_meet(third, one) and may_meet(fourth, other):
                pairs[above], pairs[-1] = (third, one), (fourth, other)
                return
