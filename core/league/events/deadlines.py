"""Moving a deadline."""

from core.league.events.base import Event
from core.league.events.results import GameEvent
from core.league.state import League


class GameExtended(GameEvent, frozen=True):
    deadline: int
    at: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, deadline=self.deadline, restarted=self.at, manual=False)


class RoundExtended(Event, frozen=True):
    round: int
    deadline: int | None

    def apply(self, league: League) -> None:
        league.update_round(self.round, deadline=self.deadline)
