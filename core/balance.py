"""Single players, dealt into teams of even strength."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import median_low

from core.errors import Refusal
from core.numbers import say_n

_TRIALS = 100_000  # exchanges weighed before the best so far is kept
_STARTS = 20


def deal(ratings: Sequence[int | None], boards: int, teams: int) -> list[list[int]]:
    """Indexes of the first `boards * teams` ratings, as teams in board order, one from each rating band.

    The unrated count as the median of the rest. Teams are in the order of their first boards.
    """
    if len(ratings) < boards * teams:
        raise Refusal(
            say_n(
                "It takes {needed} players to make {count} team of {size}, and there are {players}. Make "
                "fewer teams.",
                "It takes {needed} players to make {count} teams of {size}, and there are {players}. Make "
                "fewer teams.",
                teams,
                needed=boards * teams,
                size=boards,
                players=len(ratings),
            )
        )
    if not boards or not teams:
        return [[] for _ in range(teams)]
    dealt = ratings[: boards * teams]
    usual = median_low([rating for rating in dealt if rating is not None] or [0])
    strength = [usual if rating is None else rating for rating in dealt]
    ranked = sorted(range(len(dealt)), key=lambda player: -strength[player])
    bands = [ranked[start : start + teams] for start in range(0, len(ranked), teams)]
    return sorted(_Squads(strength, bands).best(), key=lambda players: (-strength[players[0]], players[0]))


class _Squads:
    def __init__(self, strength: list[int], bands: list[list[int]]) -> None:
        """The widest band is dealt first, and each band's best player goes to the weakest team so far."""
        self._strength, self._trials = strength, _TRIALS
        self._members = [[0] * len(bands) for _ in bands[0]]
        self._totals = [0] * len(self._members)
        for board, band in sorted(
            enumerate(bands), key=lambda pair: strength[pair[1][-1]] - strength[pair[1][0]]
        ):
            for team, player in zip(self._weakest_first(), band, strict=True):
                self._members[team][board] = player
                self._totals[team] += strength[player]

    def _weakest_first(self) -> list[int]:
        return sorted(range(len(self._totals)), key=self._totals.__getitem__)

    def best(self) -> list[list[int]]:
        """Exchanges between two teams can get stuck, so a band is shuffled and they go on from there."""
        chance, found = Random(0), []
        for start in range(_STARTS):
            # Every exchange brings two totals closer, so the range never grows and this ends.
            while any(self._exchange(*pair) for pair in self._uneven_pairs()):
                pass
            spread = max(self._totals) - min(self._totals)
            found.append((spread, start, [members.copy() for members in self._members]))
            if spread <= 1 or self._trials <= 0:
                break
            self._shuffle(start % len(self._members[0]), chance)
        return min(found)[-1]

    def _shuffle(self, board: int, chance: Random) -> None:
        band = chance.sample([members[board] for members in self._members], len(self._members))
        for team, player in enumerate(band):
            self._totals[team] += self._strength[player] - self._strength[self._members[team][board]]
            self._members[team][board] = player

    def _uneven_pairs(self) -> Iterator[tuple[int, int]]:
        """The weaker first. Those with the strongest or the weakest team lead, as they set the range."""
        order = self._weakest_first()
        while len(order) > 1:
            for at in range(len(order) - 1):
                for weak, strong in (order[at], order[-1]), (order[0], order[-1 - at]):
                    if self._trials <= 0:
                        return
                    if self._totals[strong] - self._totals[weak] > 1:
                        yield weak, strong
            order = order[1:-1]

    def _exchange(self, weak: int, strong: int) -> bool:
        """Swap the two teams' players on whichever boards leave them nearest, if any bring them nearer."""
        one, other = self._members[weak], self._members[strong]
        gains = [self._strength[theirs] - self._strength[own] for own, theirs in zip(one, other, strict=True)]
        gap, half = self._totals[strong] - self._totals[weak], len(gains) // 2
        # The best set of boards is a set from the top half, with the one from the rest that suits it best.
        upper, lower = _sums(gains, range(half)), sorted(_sums(gains, range(half, len(gains))))
        self._trials -= len(upper) + len(lower)
        best, moved = gap, 0
        chosen: tuple[int, ...] = ()
        for gain, boards in upper:
            at = bisect_left(lower, (gap // 2 - gain + 1,))
            for more, others in lower[max(at - 1, 0) : at + 1]:
                if (left := abs(gap - 2 * (gain + more))) < best:
                    best, moved, chosen = left, gain + more, boards + others
        for board in chosen:
            one[board], other[board] = other[board], one[board]
        self._totals[weak] += moved
        self._totals[strong] -= moved
        return bool(chosen)


def _sums(gains: list[int], boards: range) -> list[tuple[int, tuple[int, ...]]]:
    sets = (chosen for size in range(len(boards) + 1) for chosen in combinations(boards, size))
    return [(sum(map(gains.__getitem__, chosen)), chosen) for chosen in sets]
