"""A tournament laid out for arithmetic: a row a player, a column a round, and points as whole numbers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby, repeat
from math import lcm
from operator import attrgetter
from typing import Any, Literal, TypeVar, cast

from core.errors import Refusal
from core.language import Saying, say
from core.matches import game_points_in, unplayed_points
from core.numbers import exact, local
from core.tournament import PENDING, Bye, Format, Outcome, Primary, Teams, Tournament
from core.worth import worth_by

T = TypeVar("T")

NOBODY = -1
PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
DECIDED = PLAYED | FORFEITS
POINTS = Saying("points", "what a table ranks by, inside a sentence")
SCORE_NAMES = {
    Primary.MATCH_POINTS: Saying("match points", "a team's kind of points, inside a sentence"),
    Primary.GAME_POINTS: Saying("game points", "a team's kind of points, inside a sentence"),
}
Unit = Literal["point", "match point", "game point"]
_UNITS: dict[Primary, Unit] = {Primary.MATCH_POINTS: "match point", Primary.GAME_POINTS: "game point"}


class ByPlayer(Sequence[Sequence[T]]):
    """A table that is kept by round and read by player, without making a list for each player."""

    def __init__(self, by_round: Sequence[Sequence[T]], players: int) -> None:
        self._by_round, self._players = by_round, players

    def __getitem__(self, player: Any) -> Any:
        return [column[player] for column in self._by_round]

    def __iter__(self) -> Iterator[Sequence[T]]:
        return zip(*self._by_round, strict=True) if self._by_round else repeat((), self._players)

    def __len__(self) -> int:
        return self._players


class Sheet:
    """Players and rounds are indexes from 0, players in order of start number. A point is `scale` units.

    The tables are kept by round, since a few long loops are much faster than many short ones.
    `opponents`, `outcomes` and `taken` are the same tables by player, made on first use.
    A sheet of teams holds one of their two scores: the primary, unless `score` says otherwise.
    """

    def __init__(
        self, tournament: Tournament, score: Primary | None = None, like: "Sheet | None" = None
    ) -> None:
        self.tournament, self.house, self.teams = tournament, tournament.house, tournament.teams
        primary = self.teams.primary if self.teams else None
        self.score, self.boards = score or primary, self.teams.boards if self.teams else 1
        self.unit: Unit = _UNITS[self.score] if self.score else "point"
        self.kind_of_points = SCORE_NAMES[self.score] if self.score else POINTS
        self.players = sorted(tournament.players, key=attrgetter("number"))
        self.index = {player.number: place for place, player in enumerate(self.players)}
        self.swiss = tournament.format is Format.SWISS
        self.rounds = tournament.rounds
        if not self.swiss:
            self.rounds = max([self.rounds, *(game.round for game in tournament.games)])
        if like:  # the same tournament, already laid out
            self.opponents_by_round: list[list[int]] = like.opponents_by_round
            self.outcomes_by_round: list[list[Outcome]] = like.outcomes_by_round
            self.unplayed: list[list[int]] = like.unplayed
        else:
            self._lay_out(tournament)
        self._count_points(tournament, with_adjustments=self.score is primary)
        self._shared: dict[tuple[object, ...], object] = {}

    def _count_points(self, tournament: Tournament, with_adjustments: bool) -> None:
        teams = self.teams if self.score is Primary.GAME_POINTS else None
        system = teams.game_points if teams else tournament.points
        self.varies = system.vary  # two wins need not be worth the same
        points = {
            outcome: unplayed_points(teams, outcome) if teams else system.of(outcome) for outcome in Outcome
        }
        win = points[Outcome.FULL_BYE if self.varies else Outcome.WIN]
        draw = points[Outcome.HALF_BYE if self.varies else Outcome.DRAW]
        draw = win / 2 if self.house.drawless else draw
        adjusted = [player for player in self.players if player.adjustment and with_adjustments]
        fractions = [*points.values(), draw, *(player.adjustment for player in adjusted)]
        if teams:
            fractions += map(system.of, Outcome)
        own = self._own_points(teams) if teams or self.varies else []
        parts = {denominator for column in own for _, denominator in column.values()}
        self.scale = scale = lcm(*parts, *(value.denominator for value in fractions))
        worth = {outcome: int(value * scale) for outcome, value in points.items()}
        self.taken_by_round = [[worth[outcome] for outcome in column] for column in self.outcomes_by_round]
        for column, patches in zip(self.taken_by_round, own, strict=False):
            for place, (numerator, denominator) in patches.items():
                column[place] = numerator * scale // denominator
        self.win = int(win * scale)  # the most that a round is taken to bring
        if self.varies:
            self.win = max([self.win, 1, *(max(column, default=0) for column in self.taken_by_round)])
        self.notional_draw = int(draw * scale)  # what the rules for unplayed rounds call a draw
        # From results alone, which is what tie-breaks read.
        self.scores: list[int] = list(map(sum, self.by_player(self.taken_by_round)))
        self.points = self.scores.copy()
        for player in adjusted:
            self.points[self.index[player.number]] += int(player.adjustment * self.scale)

    def _lay_out(self, tournament: Tournament) -> None:
        index, rounds = self.index, range(self.rounds)
        self.opponents_by_round = [[NOBODY] * len(index) for _ in rounds]
        self.outcomes_by_round = [[Outcome.ZERO_BYE] * len(index) for _ in rounds]
        laid_out = 0
        for number, run in groupby(tournament.games, attrgetter("round")):
            if number <= self.rounds:
                games = list(run)
                laid_out += len(games)
                opponents, outcomes = self.opponents_by_round[number - 1], self.outcomes_by_round[number - 1]
                for game in games:
                    first, second = index[game.first], index[game.second]
                    opponents[first], opponents[second] = second, first
                    outcomes[first], outcomes[second] = game.first_outcome, game.second_outcome
        byes = [bye for bye in tournament.byes if bye.round <= tournament.rounds]
        for bye in byes:
            self.outcomes_by_round[bye.round - 1][index[bye.player]] = bye.outcome
        self._require_one_a_round(2 * laid_out, byes)
        # By round, who did not play. Most did, so the rules for the others are applied as patches.
        everyone = list(index.values())
        self.unplayed = [
            [player for player in everyone if outcomes[player] not in PLAYED]
            for outcomes in self.outcomes_by_round
        ]

    def _own_points(self, teams: Teams | None) -> list[dict[int, tuple[int, int]]]:
        """By round and player, points that do not follow from the outcome. A Fraction would be slow."""
        tournament, index, worth = self.tournament, self.index, worth_by(self.tournament.points)
        points_in = partial(game_points_in, teams) if teams else worth.of_game
        own: list[dict[int, tuple[int, int]]] = [{} for _ in range(self.rounds)]
        for game in tournament.games:
            if game.round <= self.rounds:
                column, (first, second) = own[game.round - 1], points_in(game)
                column[index[game.first]] = first.as_integer_ratio()
                column[index[game.second]] = second.as_integer_ratio()
        for bye in () if teams else tournament.byes:
            if bye.round <= tournament.rounds:
                own[bye.round - 1][index[bye.player]] = worth.of_bye(bye).as_integer_ratio()
        return own

    def scored_by(self, score: Primary | None) -> "Sheet":
        return self if score in (None, self.score) else self.other

    @cached_property
    def other(self) -> "Sheet":
        """The same teams by their other score."""
        other = Sheet(self.tournament, next(score for score in Primary if score is not self.score), like=self)
        other.other = self
        return other

    def _require_one_a_round(self, sides: int, byes: Sequence[Bye]) -> None:
        """A second game or bye has overwritten the first. Counting cells finds that at little cost."""
        opponents = self.opponents_by_round
        filled = sum(len(column) - column.count(NOBODY) for column in opponents)
        resting = {
            (bye.round, bye.player)
            for bye in byes
            if opponents[bye.round - 1][self.index[bye.player]] == NOBODY
        }
        if filled + len(resting) == sides + len(byes):
            return
        games = (game for game in self.tournament.games if game.round <= self.rounds)
        places = Counter((game.round, side) for game in games for side in (game.first, game.second))
        places.update((bye.round, bye.player) for bye in byes)
        [((number, player), _)] = places.most_common(1)
        raise Refusal(
            say(
                "{name} has more than one game or bye in round {number}. Give each a round of its own.",
                name=self.names[self.index[player]],
                number=number,
            )
        )

    def by_player(self, by_round: Sequence[Sequence[T]]) -> ByPlayer[T]:
        return ByPlayer(by_round, len(self.players))

    @cached_property
    def opponents(self) -> list[Sequence[int]]:
        return list(self.by_player(self.opponents_by_round))

    @cached_property
    def outcomes(self) -> list[Sequence[Outcome]]:
        return list(self.by_player(self.outcomes_by_round))

    @cached_property
    def taken(self) -> list[Sequence[int]]:
        return list(self.by_player(self.taken_by_round))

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
    def games_had(self) -> list[int]:
        """By player: the rounds that were decided and could bring points."""
        idle = (*PENDING, Outcome.ZERO_BYE)
        return [len(row) - sum(map(row.count, idle)) for row in self.outcomes]

    @cached_property
    def names(self) -> list[str]:
        """The names as the working shows them. Namesakes are told apart by start number."""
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
        return local(exact(Fraction(units, self.scale)))

    def shared(self, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(sheet, *arguments)`, worked out once however many tie-breaks need it."""
        key = (compute, *arguments)
        if key not in self._shared:
            self._shared[key] = compute(self, *arguments)
        return cast(T, self._shared[key])
