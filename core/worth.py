"""What a game is worth to each side: its outcome, its own score and its bonuses."""

from collections.abc import Sequence
from functools import lru_cache

from core.bonuses import Bonus, quantities
from core.numbers import Number, plain
from core.tournament import PENDING, Board, Bye, Game, Outcome, Points, Score, Tally

_PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)


class Worth:
    """A point system, made ready to score many games. Whole numbers are ints, for speed."""

    def __init__(self, points: Points) -> None:
        self._points, self._per_score, self._vary = points, plain(points.per_score), points.vary
        self._unscored = {outcome: plain(points.of(outcome)) for outcome in Outcome}
        self._for_outcome = {outcome: plain(points.for_outcome(outcome)) for outcome in Outcome}
        self._bonuses = [
            (bonus, bonus.quantity.casefold(), bonus.at_least, plain(bonus.limit), plain(bonus.points))
            for bonus in points.bonuses
        ]

    def of_game(self, game: Game | Board) -> tuple[Number, Number]:
        first, second = game.first_outcome, game.second_outcome
        if not self._vary or first in PENDING or not (game.score or game.tallies):
            return self._unscored[first], self._unscored[second]
        one, other = self._for_outcome[first], self._for_outcome[second]
        if game.score and self._per_score:
            one += self._per_score * plain(game.score.first)
            other += self._per_score * plain(game.score.second)
        if self._bonuses and first in _PLAYED:
            own, theirs = _quantities(game.score, game.tallies)
            for _, quantity, at_least, limit, points in self._bonuses:
                one += points if _meets(own.get(quantity), at_least, limit) else 0
                other += points if _meets(theirs.get(quantity), at_least, limit) else 0
        return one, other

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
                for bonus, quantity, at_least, limit, _ in self._bonuses
                if _meets(side.get(quantity), at_least, limit)
            ]
            for side in _quantities(game.score, game.tallies)
        ]


@lru_cache(maxsize=64)
def worth_by(points: Points) -> Worth:
    return Worth(points)


def _quantities(score: Score | None, tallies: Sequence[Tally]) -> tuple[dict[str, Number], dict[str, Number]]:
    own: dict[str, Number] = {}
    theirs: dict[str, Number] = {}
    if score:
        first, second = plain(score.first), plain(score.second)
        own, theirs = quantities(first, second), quantities(second, first)
    for tally in tallies:
        name = tally.name.casefold()
        own[name], theirs[name] = plain(tally.first), plain(tally.second)
    return own, theirs


def _meets(value: Number | None, at_least: bool, limit: Number) -> bool:
    return value is not None and (value >= limit if at_least else value <= limit)
