"""No-show claims."""

from msgspec.structs import replace

from core.league.events.marks import GameMark
from core.league.events.results import GameEvent
from core.league.model import Claim, EarlyClaim, Talk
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


class ClaimNoted(GameMark, frozen=True):
    claim: EarlyClaim

    def apply(self, league: League) -> None:
        others = (it for it in league.games[self.game].early_claims if it.by != self.claim.by)
        league.update_game(self.game, early_claims=(*others, self.claim))


class ThreadRead(GameMark, frozen=True):
    talk: Talk

    def apply(self, league: League) -> None:
        league.update_game(self.game, talk=self.talk)
