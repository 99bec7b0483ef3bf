"""Calling a moderator, and postponing."""

from core.league.events.marks import GameMark
from core.league.events.results import GameEvent
from core.league.model import Call
from core.league.state import League


class Called(GameEvent, frozen=True):
    call: Call | None  # None: it has been dealt with

    def apply(self, league: League) -> None:
        league.update_game(self.game, call=self.call)


class Postponed(GameEvent, frozen=True):
    at: int
    note: int | None = None

    def apply(self, league: League) -> None:
        league.update_game(self.game, postponed=True, carried=False, deadline=None, restarted=self.at)
        league.revision += 1


class EvidenceAsked(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, evidence_asked=league.logged_at)
