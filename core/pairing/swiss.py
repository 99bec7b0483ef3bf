"""The best next round by the Swiss rules."""

from collections.abc import Sequence

from core.pairing.boards import Pairing, count_rematches, seat, spell_rematches
from core.pairing.bye import best_bye, bye_queue
from core.pairing.candidates import Candidate, Pair
from core.pairing.costs import Costs
from core.pairing.draft import Fixed, start_draft
from core.pairing.matching import cheapest_pairs
from core.tournament import Tournament


def pair_round(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """Pair the next round around `fixed`: (first, second) for a game, (player, None) for the bye.

    The matching holds the GIL, for seconds in a large field: call this in a process of its own.
    """
    draft = start_draft(tournament, fixed)
    bye = draft.bye
    if len(draft.unpaired) % 2:
        # Only rematches outrank the choice of the bye, so it can be settled before the games.
        bye = best_bye(bye_queue(draft.tournament, draft.unpaired))
    pairs = _all_pairs([candidate for candidate in draft.unpaired if candidate is not bye])
    warnings = []
    if rematches := count_rematches(pairs):
        given = ", given what was set by hand" if fixed else ""
        warnings.append(f"{spell_rematches(rematches)} could not be avoided{given}.")
    return seat(draft, pairs, bye, warnings)


def _all_pairs(field: Sequence[Candidate]) -> list[Pair]:
    if not field:
        return []
    costs = Costs(field)
    return [(field[a], field[b]) for a, b in cheapest_pairs(len(field), costs.of, costs.ceiling)]
