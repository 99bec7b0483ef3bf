"""A tournament laid out for arithmetic: a row a player, a column a round, and points as whole numbers."""

from collections.abc import Callable
from fractions import Fraction
from math import lcm
from typing import Any, TypeVar, cast

from core.numbers import rounded
from core.tournament import Format, Outcome, Tournament

T = TypeVar("T")

NOBODY = -1
PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
PENDING = frozenset({Outcome.OPEN, Outcome.POSTPONED})


class Sheet:
    """Players and rounds are indexes from 0, players in order of start number. A point is `scale` units."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.house = tournament, tournament.house
        self.players = sorted(tournament.players, key=lambda player: player.number)
        self.index = {player.number: place for place, player in enumerate(self.players)}
        self.swiss = tournament.format is Format.SWISS
        self.rounds = tournament.rounds
        if not self.swiss:
            self.rounds = max([self.rounds, *(game.round for game in tournament.games)])
        self.opponents, self.outcomes = self._lay_out(tournament)

        points = {outcome: tournament.points.of(outcome) for outcome in Outcome}
        adjustments = [player.adjustment for player in self.players]
        self.scale = lcm(*{value.denominator for value in (*points.values(), *adjustments)})
        worth = {outcome: int(value * self.scale) for outcome, value in points.items()}
        self.win, self.draw = worth[Outcome.WIN], worth[Outcome.DRAW]
        self.taken = [[worth[outcome] for outcome in row] for row in self.outcomes]
        self.scores = list(map(sum, self.taken))  # from results alone, which is what tie-breaks read
        self.points = [
            score + int(adjustment * self.scale) if adjustment else score
            for score, adjustment in zip(self.scores, adjustments, strict=True)
        ]

        # Most players play every round, so the rules for the others are applied as patches.
        self.unplayed = {
            player: [round_ for round_, outcome in enumerate(row) if outcome not in PLAYED]
            for player, row in enumerate(self.outcomes)
            if not PLAYED.issuperset(row)
        }
        self._shared: dict[tuple[object, ...], object] = {}

    def _lay_out(self, tournament: Tournament) -> tuple[list[list[int]], list[list[Outcome]]]:
        index, rounds, absent = self.index, self.rounds, [Outcome.ZERO_BYE] * self.rounds
        opponents = [[NOBODY] * rounds for _ in index]
        outcomes = [absent.copy() for _ in index]
        for game in tournament.games:
            if (round_ := game.round - 1) < rounds:
                first, second = index[game.first], index[game.second]
                opponents[first][round_] = second
                opponents[second][round_] = first
                outcomes[first][round_] = game.first_outcome
                outcomes[second][round_] = game.second_outcome
        for bye in tournament.byes:
            if bye.round <= tournament.rounds:
                outcomes[index[bye.player]][bye.round - 1] = bye.outcome
        return opponents, outcomes

    def meetings(self, with_forfeits: bool) -> frozenset[Outcome]:
        """The outcomes that count as a game against the opponent. In a round robin forfeits do (15.2)."""
        return PLAYED | FORFEITS if with_forfeits or not self.swiss else PLAYED

    def show(self, units: int | Fraction) -> str:
        """Points, for the working."""
        return rounded(Fraction(units, self.scale))

    def shared(self, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(sheet, *arguments)`, worked out once however many tie-breaks need it."""
        key = (compute, *arguments)
        if key not in self._shared:
            self._shared[key] = compute(self, *arguments)
        return cast(T, self._shared[key])
