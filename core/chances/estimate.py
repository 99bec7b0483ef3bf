"""Playing the rest out at random, with our own pairer and tie-breaks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from core.chances.race import (
    ANY,
    PLAYED,
    Ending,
    Question,
    Race,
    open_games,
    rounds_to_pair,
    with_results,
    without_open_games,
)
from core.pairing import pair_round
from core.scoring import standings
from core.tournament import Bye, Game, Outcome, Score, Tournament

_MOST_FINISHES = 1000
_FEWEST, _FEWEST_GIVEN = 100, 20  # finishes, below which a figure would be noise
_WORK = 15_000_000  # in microseconds, as measured by the benchmark
_REPLAYS = 2  # finishes from each pairing of the last round, as pairing is most of the work
_WIN, _DRAW, _LOSS = PLAYED


class Model(Struct, frozen=True):
    """Every game is played. Of those not drawn, Elo's curve shares out the wins if both sides are rated."""

    finishes: int
    draws: float  # their share so far, leaning on one in six at first
    wins: tuple[Score, ...]  # scores are drawn from those so far
    ties: tuple[Score, ...]

    @classmethod
    def of(cls, race: Race, wanted: bool) -> "Model":
        played = [game for group in race.groups for game in group.games if game.first_outcome.played]
        drawn = sum(game.first_outcome is Outcome.DRAW for game in played)
        scores = [
            max(game.score, game.score.flipped(), key=lambda score: score.first)
            for game in played
            if game.score
        ]
        finishes = min(_MOST_FINISHES, _WORK // sum(map(_cost, race.groups)))
        return cls(
            finishes if wanted and finishes >= _FEWEST else 0,
            0
            if race.groups[0].house.drawless or _DRAW not in race.endings
            else (drawn + 1) / (len(played) + 6),
            tuple(score for score in scores if score.first > score.second),
            tuple(score for score in scores if score.first == score.second),
        )


def _cost(group: Tournament) -> int:
    """The cost of one finish, in microseconds."""
    players = len(group.players)
    return 200 + players * (2 * (group.planned_rounds or group.rounds) + 50 * rounds_to_pair(group))


def estimate(race: Race, model: Model) -> dict[Question, Fraction]:
    chance = Random(0)
    groups = [_Finisher(race, tournament, model, chance).finishes() for tournament in race.groups]
    tried, made = Counter[Question](), Counter[Question]()
    scale = 10**6  # adding fractions is slow
    for _ in range(model.finishes):
        finished = [next(group) for group in groups]
        shares = race.shares([standings(event) for event, _ in finished])
        firsts = {number: first for _, own in finished for number, first in own.items()}
        tried.update(firsts.items())
        for number, share in shares.items():
            for given in {ANY, firsts.get(number, ANY)}:
                made[number, given] += scale * share.numerator // share.denominator
    tried.update({(number, ANY): model.finishes for number in race.eligible})
    return {
        case: Fraction(made[case], scale * count) for case, count in tried.items() if count >= _FEWEST_GIVEN
    }


class _Finisher:
    def __init__(self, race: Race, group: Tournament, model: Model, chance: Random) -> None:
        self._bye_score, self._model, self._chance = race.bye_score, model, chance
        self._open, self._bare = open_games(group), without_open_games(group)
        self._to_pair = rounds_to_pair(group)
        self._ratings = {player.number: player.rating for player in group.players}

    def finishes(self) -> Iterator[tuple[Tournament, dict[int, Outcome]]]:
        """Each with every player's next result."""
        while True:
            firsts: dict[int, Outcome] = {}
            event, games = self._bare, self._open
            for later in range(self._to_pair):
                event = self._played(event, games, firsts)
                event, games = self._paired(event) if later or self._open else self._next_round
            for _ in range(_REPLAYS):
                own = dict(firsts)
                yield self._played(event, games, own), own

    @cached_property
    def _next_round(self) -> tuple[Tournament, list[Game]]:
        """With no game open, it is the same every time."""
        return self._paired(self._bare)

    def _paired(self, event: Tournament) -> tuple[Tournament, list[Game]]:
        number = event.rounds + 1
        away = {other.player for other in event.byes if other.round == number}
        if all(player.withdrawn or player.number in away for player in event.players):
            return replace(event, rounds=number), []
        pairing = pair_round(event)
        bye = [Bye(number, pairing.bye, Outcome.PAIRING_BYE, self._bye_score)] if pairing.bye else []
        games = [Game(number, *pair) for pair in pairing.games]
        return replace(event, rounds=number, byes=(*event.byes, *bye)), games

    def _played(self, event: Tournament, games: Iterable[Game], firsts: dict[int, Outcome]) -> Tournament:
        results = [(game, self._ending(game)) for game in games]
        for game, ending in results:
            firsts.setdefault(game.first, ending.first)
            firsts.setdefault(game.second, ending.second)
        return with_results(event, results)

    def _ending(self, game: Game) -> Ending:
        model, chance = self._model, self._chance
        if chance.random() < model.draws:
            return _DRAW._replace(score=chance.choice(model.ties)) if model.ties else _DRAW
        own, other = self._ratings[game.first], self._ratings[game.second]
        gap = max(-800, min(other - own, 800)) if own and other else 0
        won = chance.random() * (1 + 10 ** (gap / 400)) < 1
        if not model.wins:
            return _WIN if won else _LOSS
        score = chance.choice(model.wins)
        return _WIN._replace(score=score) if won else _LOSS._replace(score=score.flipped())
