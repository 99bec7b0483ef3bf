"""Results."""

from core.league.events.base import Event
from core.league.model import Decision, Dispute, Game, Report
from core.league.state import League


class GameEvent(Event, frozen=True):
    game: int


class Reported(GameEvent, frozen=True):
    report: Report

    def apply(self, league: League) -> None:
        league.update_game(self.game, reports=(*league.games[self.game].reports, self.report))


class Disputed(GameEvent, frozen=True):
    dispute: Dispute

    def apply(self, league: League) -> None:
        league.update_game(self.game, dispute=self.dispute)


class Decided(GameEvent, frozen=True):
    decision: Decision

    def apply(self, league: League) -> None:
        league.update_game(self.game, decision=self.decision)
        league.revision += 1


class Reopened(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, decision=None)
        league.revision += 1


class Voided(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True)
        league.revision += 1


class GameRestored(GameEvent, frozen=True):
    """An undo puts the game back as it was."""

    state: Game

    def apply(self, league: League) -> None:
        league.put_game(self.state)
        league.revision += 1
