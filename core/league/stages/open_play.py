"""Stages without rounds. All their games belong to round 1, which players never hear of."""

from collections.abc import Iterator
from functools import cached_property

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league.model import Game, Pair
from core.league.stages.base import PointsStage
from core.league.stages.round_robin import RoundRobin
from core.numbers import say_n, thousands
from core.tournament import Format, RankBy

_RANKINGS = {
    RankBy.POINTS: Saying("The table goes by points."),
    RankBy.AVERAGE: Saying("The table goes by points a game."),
    RankBy.RATING: Saying("The table goes by rating."),
}


class _Roundless(PointsStage):
    has_rounds = has_postponements = False
    has_fixtures = True

    @property
    def rounds(self) -> int:
        return 1

    @property
    def settled_rounds(self) -> int | None:
        return 1

    def round_name(self, number: int) -> str:
        return self.round_title(number)

    def short_round_name(self, number: int) -> str:
        return ""

    def without_a_game(self, number: int) -> dict[int, str]:
        return {}

    def why_no_game(self, entry: int) -> str:
        return say("You have no game open.")


class OpenPlay(_Roundless):
    """Players make their own games."""

    scored_as = Format.ROUND_ROBIN  # in which a round without a game is no bye

    @property
    def name(self) -> str:
        return self.round_title(1)

    def rounds_for(self, field: int) -> int:
        return 1

    @property
    def takes_newcomers(self) -> bool:
        own = self.league.rounds.get(1)
        return not (self.league.cut or (own and own.closed and own.closed == own.deadline))

    @property
    def is_over(self) -> bool:
        league = self.league
        return bool(league.cut) or not (self.takes_newcomers or league.undecided or league.challenges)

    @property
    def has_winner(self) -> bool:
        return any(game.decision for game in self.league.games_in(1))

    def fixtures(self) -> list[tuple[Pair, ...]]:
        return [()]

    def round_title(self, number: int) -> str:
        return say("Open play")

    def round_words(self, number: int) -> str:
        return say("open play")

    def game_title(self, game: Game) -> str:
        return say("Game", "one game between two players")

    def description(self) -> Iterator[str]:
        settings = self.league.settings
        yield say("Open play: you find your own opponents, and can join at any time.")
        if settings.max_games:
            yield say_n("You can play {count} game.", "You can play {count} games.", settings.max_games)
        if settings.max_meetings:
            yield say_n(
                "You can meet each opponent once.",
                "You can meet each opponent {count} times.",
                settings.max_meetings,
            )
        yield _RANKINGS[settings.rank_by]()
        if settings.games_for_a_place:
            yield say_n(
                "A place takes {count} game.", "A place takes {count} games.", settings.games_for_a_place
            )


class AnyOrder(_Roundless, RoundRobin):
    """A round robin whose fixtures are all open from the start."""

    def rounds_of(self, group: int) -> int:
        return 1

    def fixtures(self) -> list[tuple[Pair, ...]]:
        pairs = tuple(pair for pairs in super().fixtures() for pair in pairs)
        if len(pairs) > limits.GAMES:
            raise Refusal(
                say(
                    "In any order, a round robin holds {most} games. Set more groups.",
                    most=thousands(limits.GAMES),
                )
            )
        return [pairs]

    def round_title(self, number: int) -> str:
        return say("Round robin")

    def round_words(self, number: int) -> str:
        return say("the round robin")

    def game_title(self, game: Game) -> str:
        if self._cycles == 1:
            return say("Game", "one game between two players")
        return (
            say("First game")
            if self._by_sides.get((game.second, game.first), game.id) >= game.id
            else say("Second game")
        )

    @cached_property
    def _by_sides(self) -> dict[Pair, int]:
        return {game.sides: game.id for game in self.league.games.values() if game.round == 1}

    def description(self) -> Iterator[str]:
        yield next(super().description())
        yield say("You play your games in any order.")
