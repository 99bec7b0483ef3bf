"""The best games for an even field: all pairs if it is small, else a reduced field, widened as needed."""

from collections.abc import Sequence
from functools import cache

from core.pairing import sections
from core.pairing.candidates import Candidate, Pair
from core.pairing.costs import Costs
from core.pairing.greedy import down_the_scores, trade_opponents
from core.pairing.groups import Group, Places, score_groups
from core.pairing.matching import Budget, cheapest_pairs
from core.pairing.shrinking import set_aside

SMALL_FIELD = 48
_FIRST_SPARE = 2  # one player paired up and one paired down


def best_games(field: Sequence[Candidate], budget: Budget) -> tuple[list[Pair], bool]:
    """The games for a ranked field, and whether they are proven optimal."""
    if len(field) <= SMALL_FIELD:
        return _all_pairs(field), True
    spares = dict.fromkeys(score_groups(field), _FIRST_SPARE)

    @cache
    def shrink(group: Group, spare: int) -> list[Places]:
        return set_aside(field, group, spare)

    @cache
    def match(*section: tuple[Group, int]) -> list[Places] | None:
        return sections.match(field, {group: shrink(group, spare) for group, spare in section}, budget)

    found: list[Places] = []
    while True:
        aside = {group: shrink(group, spare) for group, spare in spares.items()}
        games = [game for games in aside.values() for game in games]
        wider: dict[Group, int] = {}
        for section in sections.cut(aside):
            matched = match(*((group, spares[group]) for group in section))
            if matched is None:
                return _mend(_pairs(field, found) or down_the_scores(field)), False
            games += matched
            wider |= sections.to_widen(field, {group: aside[group] for group in section}, spares, matched)
        if not wider:
            return _pairs(field, games), True
        found = games
        spares |= wider


def _all_pairs(field: Sequence[Candidate]) -> list[Pair]:
    """Exact on every rule, but it takes seconds at 1,000 players and minutes at 2,000."""
    if not field:
        return []
    costs = Costs(field, list(score_groups(field)), len(field) // 2)
    return _pairs(field, cheapest_pairs(range(len(field)), costs.of, costs.ceiling))


def _pairs(field: Sequence[Candidate], games: Sequence[Places]) -> list[Pair]:
    return [(field[higher], field[lower]) for higher, lower in sorted(games)]


def _mend(pairs: list[Pair]) -> list[Pair]:
    """Trade rematches away, then pair afresh a small field of neighbouring boards at a time."""
    for board in range(len(pairs)):
        trade_opponents(pairs, board)
    pairs.sort(key=lambda pair: (-pair[0].score - pair[1].score, min(pair[0].rank, pair[1].rank)))
    boards = SMALL_FIELD // 2
    for top in range(0, len(pairs), boards // 2):
        players = [player for pair in pairs[top : top + boards] for player in pair]
        pairs[top : top + boards] = _all_pairs(sorted(players, key=lambda player: player.rank))
    return pairs
