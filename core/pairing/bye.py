"""Who sits out in an odd field."""

from collections.abc import Sequence

from core.pairing.candidates import Candidate, is_forbidden, is_rematch
from core.pairing.matching import cheapest_pairs
from core.scoring import standings
from core.tournament import Tournament


def bye_queue(tournament: Tournament, field: Sequence[Candidate]) -> list[Candidate]:
    """The field in order of turn: fewest byes so far, then lowest in the standings."""
    places = {row.number: place for place, row in enumerate(standings(tournament))}
    return sorted(field, key=lambda candidate: (candidate.byes, -places[candidate.number]))


def best_bye(queue: Sequence[Candidate]) -> Candidate:
    """The first in the queue who leaves the others the fewest rematches."""
    if _surely_without_rematch(queue[1:]):
        return queue[0]
    bye = len(queue)  # one more opponent, dearer the further back in the queue

    def cost(one: int, other: int) -> int:
        if other == bye:
            return one
        pair = queue[one], queue[other]
        return bye**2 * is_forbidden(*pair) + bye * is_rematch(*pair)

    pairs = cheapest_pairs(len(queue) + 1, cost, ceiling=(bye + 1) ** 2)
    return next(queue[one] for one, other in pairs if other == bye)


def _surely_without_rematch(field: Sequence[Candidate]) -> bool:
    """Dirac's theorem: an even field can be paired afresh if everyone is new to half of it."""
    return all(2 * (len(candidate.met) + len(candidate.forbidden)) < len(field) for candidate in field)
