"""What is at stake, and what can still happen."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.scoring import Standings
from core.scoring.qualifying import Pool, queue, shares
from core.tournament import PENDING, Bye, Format, Game, Outcome, Score, Tournament

ANY = Outcome.OPEN  # in place of a player's own next result
GIVEN = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)

Question = tuple[int, Outcome]  # a start number, and one of GIVEN or ANY


class Verdict(Enum):
    IN = "in"
    OUT = "out"
    OPEN = "open"


class Ending(NamedTuple):
    first: Outcome
    second: Outcome
    score: Score | None = None


PLAYED = (
    Ending(Outcome.WIN, Outcome.LOSS),
    Ending(Outcome.DRAW, Outcome.DRAW),
    Ending(Outcome.LOSS, Outcome.WIN),
)
_FORFEITS = (
    Ending(Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Ending(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Ending(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
)


class Race(Struct, frozen=True):
    groups: tuple[Tournament, ...]  # with their planned rounds
    places: int
    eligible: frozenset[int]
    games_each: tuple[int, ...] = (1,)
    endings: tuple[Ending, ...] = (*PLAYED, *_FORFEITS)
    scores: tuple[Score | None, ...] | None = None  # all that a played game can have; None is without a bound
    bye_score: Score | None = None
    newcomers: Fraction | None = None  # the most that a latecomer could end on, if one may yet join
    returning: frozenset[int] = frozenset()  # who may come back, and then be eligible
    reopening: frozenset[Game] = frozenset()  # forfeited by leaving, and open again if that is undone
    claiming: frozenset[int] = frozenset()  # who may yet make the latest round's bye score
    free: tuple[tuple[int, Outcome], ...] = ()  # who may get a game, in place of that in the latest round

    @property
    def rivals(self) -> frozenset[int]:
        """All who may end up taking a place."""
        return self.eligible | self.returning

    def after(self, back: frozenset[int], claimed: frozenset[int]) -> "Race":
        """Once just those have come back, and just those have claimed their bye."""

        def game_then(game: Game) -> Game:
            reopens = game in self.reopening and back & {game.first, game.second}
            return Game(game.round, game.first, game.second) if reopens else game

        def group_then(group: Tournament) -> Tournament:
            players = (replace(own, withdrawn=False) if own.number in back else own for own in group.players)
            byes = (
                Bye(bye.round, bye.player, Outcome.PAIRING_BYE, self.bye_score)
                if bye.player in claimed and bye.round == group.rounds
                else bye
                for bye in group.byes
            )
            return replace(
                group, players=tuple(players), games=tuple(map(game_then, group.games)), byes=tuple(byes)
            )

        return replace(
            self,
            groups=tuple(map(group_then, self.groups)),
            eligible=self.eligible | back,
            returning=frozenset(),
            reopening=frozenset(),
            claiming=frozenset(),
        )

    def shares(self, tables: Sequence[Standings]) -> dict[int, Fraction]:
        pools = [Pool(*pair) for pair in zip(tables, self.games_each, strict=True)]
        return shares(queue(pools, self.eligible), self.places)

    @property
    def places_in_a_group(self) -> tuple[int, int]:
        """How many surely go through from each, and how many may."""
        sure, _ = self._share_out(self.rivals)
        if self.newcomers is not None:  # they can fill a group that is short of players
            sure = self.places // len(self.groups)
        each, left = self._share_out(self.eligible)
        return sure, each + 1 if left > 0 else each

    def _share_out(self, field: frozenset[int]) -> tuple[int, int]:
        """The places that every group has, and those left over."""
        sizes = [sum(player.number in field for player in group.players) for group in self.groups]
        sure, left = 0, self.places
        while sure < max(sizes):
            next_in_line = sum(size > sure for size in sizes)
            if next_in_line > left:
                break
            sure, left = sure + 1, left - next_in_line
        return sure, left


def counts_as(outcome: Outcome) -> Outcome:
    """A win by forfeit is a win, but nobody who asks about a loss means not turning up."""
    if outcome is Outcome.FORFEIT_WIN:
        return Outcome.WIN
    return outcome if outcome in GIVEN else ANY


def open_games(tournament: Tournament) -> list[Game]:
    return sorted(
        (game for game in tournament.games if game.first_outcome in PENDING), key=lambda game: game.round
    )


def next_games(games: Sequence[Game]) -> dict[int, Game]:
    return {side: game for game in reversed(games) for side in (game.first, game.second)}


def rounds_to_pair(tournament: Tournament) -> int:
    swiss = tournament.format is Format.SWISS
    return max((tournament.planned_rounds or 0) - tournament.rounds, 0) if swiss else 0


def without_open_games(tournament: Tournament) -> Tournament:
    """Ready for `with_results`. A round robin is then at its last round."""
    last = tournament.rounds
    if tournament.format is Format.ROUND_ROBIN:
        last = max([last, *(game.round for game in tournament.games)])
    games = tuple(game for game in tournament.games if game.first_outcome not in PENDING)
    return replace(tournament, games=games, rounds=last)


def with_results(tournament: Tournament, results: Iterable[tuple[Game, Ending]]) -> Tournament:
    games, byes = [], []
    for game, (first, second, score) in results:
        if Outcome.HALF_BYE in (first, second):  # points without play: the two have not met
            byes += [Bye(game.round, game.first, first), Bye(game.round, game.second, second)]
        else:
            games.append(Game(game.round, game.first, game.second, first, second, score))
    return replace(tournament, games=(*tournament.games, *games), byes=(*tournament.byes, *byes))
