"""Who sits out in an odd field."""

from collections.abc import Sequence
from math import comb

from core.pairing.candidates import Candidate, is_forbidden, is_rematch, may_meet
from core.pairing.greedy import down_the_scores
from core.pairing.matching import Budget, cheapest_pairs
from core.scoring import standings
from core.tournament import Tournament


def first_in_turn(tournament: Tournament, field: Sequence[Candidate]) -> Candidate:
    """Fewest byes so far, then lowest in the standings. Tie-breaks are worked out only for a tie."""
    least = min((candidate.byes, candidate.score) for candidate in field)
    level = [candidate for candidate in field if (candidate.byes, candidate.score) == least]
    return level[0] if len(level) == 1 else _queue(tournament, level)[0]


def _queue(tournament: Tournament, field: Sequence[Candidate]) -> list[Candidate]:
    places = {row.number: place for place, row in enumerate(standings(tournament))}
    return sorted(field, key=lambda candidate: (candidate.byes, -places[candidate.number]))


def best_bye(tournament: Tournament, field: Sequence[Candidate], budget: Budget) -> tuple[Candidate, bool]:
    """The first in turn who leaves the fewest forbidden pairs and rematches, and whether that is proven."""
    first = first_in_turn(tournament, field)
    others = [candidate for candidate in field if candidate is not first]
    # Dirac's theorem: an even field can be paired afresh if everyone may meet half of it.
    if all(2 * candidate.avoids < len(others) for candidate in others):
        return first, True
    clashes = [pair for pair in down_the_scores(others) if not may_meet(*pair)]
    if not clashes:
        return first, True

    queue = _queue(tournament, field)
    bye = len(queue)  # one more opponent, dearer the further back in the queue
    ceiling = (bye + 1) ** 2
    if not budget.spend(bye + 1, comb(bye + 1, 2), ceiling):
        relieved = {
            one.number for pair in clashes for one, other in (pair, pair[::-1]) if may_meet(first, other)
        }
        return next((candidate for candidate in queue if candidate.number in relieved), first), False

    def cost(one: int, other: int) -> int:
        if other == bye:
            return one
        pair = queue[one], queue[other]
        return bye**2 * is_forbidden(*pair) + bye * is_rematch(*pair)

    matched = cheapest_pairs(
        range(bye + 1), lambda one, others: [cost(one, other) for other in others], ceiling
    )
    return next(queue[one] for one, other in matched if other == bye), True
