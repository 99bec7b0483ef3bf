"""A quick, legal round without the matching library, for when the worker process has failed."""

from core.pairing.boards import Pairing, count_rematches, seat, spell_rematches
from core.pairing.bye import first_in_turn
from core.pairing.candidates import may_meet
from core.pairing.draft import Fixed, start_draft
from core.pairing.greedy import down_the_scores
from core.tournament import Tournament


def pair_in_order(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """Like `pair_round`, but straight down the scores, so a better round may exist."""
    draft = start_draft(tournament, fixed)
    bye = draft.bye
    if len(draft.unpaired) % 2:
        bye = first_in_turn(draft.tournament, draft.unpaired)
    pairs = down_the_scores([candidate for candidate in draft.unpaired if candidate is not bye])
    warnings = []
    # With one game and the bye to give, the bye might have saved a rematch.
    optimal = len(draft.unpaired) < 3 or (len(pairs) == 1 and may_meet(*pairs[0]))
    if not optimal:
        warnings.append("This round was paired straight down the scores, so a better pairing may exist.")
    if rematches := count_rematches(pairs):
        warnings.append(f"Pairing down the scores left {spell_rematches(rematches)}.")
    return seat(draft, pairs, bye, warnings, optimal)
