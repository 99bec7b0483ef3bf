"""A tournament laid out for arithmetic: a row a player, a column a round, and points as whole numbers."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, TypeVar, cast

from core.numbers import exact
from core.tournament import Format, Outcome, Tournament

T = TypeVar("T")

NOBODY = -1
PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
DECIDED = PLAYED | FORFEITS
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
        draw = tournament.points.win / 2 if self.house.drawless else points[Outcome.DRAW]
        adjusted = [player for player in self.players if player.adjustment]
        fractions = (*points.values(), draw, *(player.adjustment for player in adjusted))
        self.scale = lcm(*(value.denominator for value in fractions))
        worth = {outcome: int(value * self.scale) for outcome, value in points.items()}
        self.win, self.draw = worth[Outcome.WIN], worth[Outcome.DRAW]
        self.notional_draw = int(draw * self.scale)  # what the rules for unplayed rounds call a draw
        self.taken = [[worth[outcome] for outcome in row] for row in self.outcomes]
        self.scores = list(map(sum, self.taken))  # from results alone, which is what tie-breaks read
        self.points = self.scores.copy()
        for player in adjusted:
            self.points[self.index[player.number]] += int(player.adjustment * self.scale)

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

    @cached_property
    def reached(self) -> int:
        """The rounds so far, without a round robin's fixtures in rounds that nobody has played in yet."""
        decided = (game.round for game in self.tournament.games if game.first_outcome not in PENDING)
        return min(self.rounds, max([self.tournament.rounds, *decided]))

    @cached_property
    def games_played(self) -> list[dict[int, int]]:
        """By player: the opponent in each round that was really played."""
        return [
            {round_: opponents[round_] for round_, outcome in enumerate(outcomes) if outcome in PLAYED}
            for opponents, outcomes in zip(self.opponents, self.outcomes, strict=True)
        ]

    @cached_property
    def names(self) -> list[str]:
        """For the working. Namesakes are told apart by start number."""
        bearers = Counter(player.name for player in self.players)
        return [
            player.name if bearers[player.name] == 1 else f"{player.name} ({player.number})"
            for player in self.players
        ]

    def meetings(self, with_forfeits: bool) -> frozenset[Outcome]:
        """The outcomes that count as a game against the opponent. In a round robin forfeits do (15.2)."""
        return DECIDED if with_forfeits or not self.swiss else PLAYED

    def show(self, units: int | Fraction) -> str:
        """Points, for the working."""
        return exact(Fraction(units, self.scale))

    def shared(self, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(sheet, *arguments)`, worked out once however many tie-breaks need it."""
        key = (compute, *arguments)
        if key not in self._shared:
            self._shared[key] = compute(self, *arguments)
        return cast(T, self._shared[key])
