"""No-show claims."""

from msgspec.structs import replace

from core.league.events.results import GameEvent
from core.league.model import Claim
from core.league.state import League


class Claimed(GameEvent, frozen=True):
    claim: Claim | None  # None closes it without a result

    def apply(self, league: League) -> None:
        league.update_game(self.game, claim=self.claim)


class Objected(GameEvent, frozen=True):
    note: int | None

    def apply(self, league: League) -> None:
        claim = league.games[self.game].claim
        assert claim
        league.update_game(self.game, claim=replace(claim, objected=True, note=self.note))
