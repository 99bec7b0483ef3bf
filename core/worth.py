"""What a game is worth to each side: its outcome, its own score and its bonuses."""

from collections.abc import Mapping
from functools import lru_cache
from operator import ge, le

from core.bonuses import CONCEDED, LOST_BY, SCORE, WON_BY, Bonus
from core.numbers import Number, plain
from core.tournament import PENDING, Board, Bye, Game, Outcome, Points

_PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)


class Worth:
    """A point system, made ready to score many games. Whole numbers are ints, for speed."""

    def __init__(self, points: Points) -> None:
        self._points, self._per_score, self._vary = points, plain(points.per_score), points.vary
        self._unscored = {outcome: plain(points.of(outcome)) for outcome in Outcome}
        self._for_outcome = {outcome: plain(points.for_outcome(outcome)) for outcome in Outcome}
        self._bonuses = [
            (
                bonus,
                bonus.quantity.casefold(),
                ge if bonus.at_least else le,
                plain(bonus.limit),
                plain(bonus.points),
            )
            for bonus in points.bonuses
        ]

    def of_game(self, game: Game | Board) -> tuple[Number, Number]:
        first, second = game.first_outcome, game.second_outcome
        if not self._vary or first in PENDING or not (game.score or game.tallies):
            return self._unscored[first], self._unscored[second]
        own, theirs = _quantities(game)
        return self._of_side(first, own), self._of_side(second, theirs)

    def _of_side(self, outcome: Outcome, numbers: Mapping[str, Number]) -> Number:
        total = self._for_outcome[outcome] + self._per_score * numbers.get(SCORE, 0)
        if outcome in _PLAYED:
            for _, quantity, compare, limit, points in self._bonuses:
                if quantity in numbers and compare(numbers[quantity], limit):
                    total += points
        return total

    def of_bye(self, bye: Bye) -> Number:
        """Points that are named for the odd player's bye are all that it brings."""
        if not bye.score or (bye.outcome is Outcome.PAIRING_BYE and self._points.bye is not None):
            return self._unscored[bye.outcome]
        return self._for_outcome[bye.outcome] + self._per_score * plain(bye.score.first)

    def bonuses_in(self, game: Game | Board) -> list[list[Bonus]]:
        """Those that each side has earned. A game that was not played earns none."""
        if game.first_outcome not in _PLAYED:
            return [[], []]
        return [
            [
                bonus
                for bonus, quantity, compare, limit, _ in self._bonuses
                if quantity in numbers and compare(numbers[quantity], limit)
            ]
            for numbers in _quantities(game)
        ]


@lru_cache(maxsize=64)
def worth_by(points: Points) -> Worth:
    return Worth(points)


def _quantities(game: Game | Board) -> tuple[dict[str, Number], dict[str, Number]]:
    """What each side's bonuses go by. Only a winner has won by anything, and a loser lost."""
    own: dict[str, Number] = {}
    theirs: dict[str, Number] = {}
    if score := game.score:
        first = own[SCORE] = theirs[CONCEDED] = plain(score.first)
        second = own[CONCEDED] = theirs[SCORE] = plain(score.second)
        if first > second:
            own[WON_BY] = theirs[LOST_BY] = first - second
        elif second > first:
            own[LOST_BY] = theirs[WON_BY] = second - first
    for tally in game.tallies:
        name = tally.name.casefold()
        own[name], theirs[name] = plain(tally.first), plain(tally.second)
    return own, theirs
