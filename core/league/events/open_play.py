"""Play without rounds: challenges, the games that come of them, its weeks and its end."""

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.games import GameEvent
from core.league.events.marks import GameMark, Mark
from core.league.model import Challenge, Game
from core.league.state import League


class ChallengeMade(Mark, frozen=True):
    challenge: Challenge

    def apply(self, league: League) -> None:
        league.challenges[self.challenge.id] = self.challenge
        league.last_game = max(league.last_game, self.challenge.id)


class AskedAgain(Mark, frozen=True):
    challenge: int

    def apply(self, league: League) -> None:
        own = league.challenges[self.challenge]
        league.challenges[self.challenge] = replace(own, reminded_at=league.logged_at)


class ChallengeClosed(Mark, frozen=True):
    challenge: int

    def apply(self, league: League) -> None:
        if league.challenges.pop(self.challenge).report:  # the final table may have waited for it
            league.revision += 1


class Arranged(Event, frozen=True):
    game: Game

    def apply(self, league: League) -> None:
        league.put_game(self.game)
        league.last_game = max(league.last_game, self.game.id)
        league.revision += 1


class Lapsed(GameEvent, frozen=True):
    """Nobody played it, and it counts for nothing."""

    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True, voided_at=league.logged_at)
        league.revision += 1


class Started(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, started=True)


class WeekEnded(Mark, frozen=True):
    table: int  # a checksum

    def apply(self, league: League) -> None:
        league.update_round(1, week_ended=league.logged_at, table_posted=self.table)


class Closed(Mark, frozen=True):
    """Open play takes no more games, unless its end is moved."""

    def apply(self, league: League) -> None:
        league.update_round(1, closed=league.rounds[1].deadline)
        league.revision += 1
