"""Moving a deadline, and answering the last call."""

from core.league.events.base import Event
from core.league.events.marks import GameMark
from core.league.events.results import GameEvent
from core.league.state import League


class GameExtended(GameEvent, frozen=True):
    deadline: int
    at: int
    by_its_players: bool = False

    def apply(self, league: League) -> None:
        stretched = self.by_its_players or league.games[self.game].stretched
        league.update_game(
            self.game, deadline=self.deadline, restarted=self.at, manual=False, stretched=stretched
        )


class RoundExtended(Event, frozen=True):
    """Or brought forward."""

    round: int
    deadline: int | None
    holds_next: bool = False

    def apply(self, league: League) -> None:
        league.update_round(self.round, deadline=self.deadline, holds_next=self.holds_next)


class Paused(Event, frozen=True):
    until: int

    def apply(self, league: League) -> None:
        league.paused_until = self.until


class CarriedOver(GameEvent, frozen=True):
    """The next round goes out without waiting for this game."""

    def apply(self, league: League) -> None:
        deadline = league.deadline_of(league.games[self.game])
        league.update_game(self.game, postponed=True, carried=True, deadline=deadline)
        league.revision += 1


class SaidPlayed(GameMark, frozen=True):
    entry: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, said_played=(*league.games[self.game].said_played, self.entry))


class TimeWanted(GameMark, frozen=True):
    entry: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, want_time=(*league.games[self.game].want_time, self.entry))
