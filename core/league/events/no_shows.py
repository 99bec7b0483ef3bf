"""No-show claims, and what is looked up before a forfeit."""

from msgspec.structs import replace

from core.league.events.marks import GameMark, Mark
from core.league.events.results import GameEvent
from core.league.model import Barred, Claim, EarlyClaim, Halt, Talk
from core.league.state import League


class Claimed(GameEvent, frozen=True):
    claim: Claim | None  # None closes it without a result

    def apply(self, league: League) -> None:
        league.update_game(self.game, claim=self.claim, held_in=0, released=False)


class Objected(GameEvent, frozen=True):
    note: int | None

    def apply(self, league: League) -> None:
        claim = league.games[self.game].claim
        assert claim
        league.update_game(self.game, claim=replace(claim, objected=True, note=self.note))


class ClaimDoubted(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        claim = league.games[self.game].claim
        assert claim
        league.update_game(self.game, claim=replace(claim, doubted=True))


class ClaimNoted(GameMark, frozen=True):
    claim: EarlyClaim

    def apply(self, league: League) -> None:
        others = (it for it in league.games[self.game].early_claims if it.by != self.claim.by)
        league.update_game(self.game, early_claims=(*others, self.claim))


class ThreadRead(GameMark, frozen=True):
    talk: Talk

    def apply(self, league: League) -> None:
        league.update_game(self.game, talk=self.talk)


class BarriersChanged(Mark, frozen=True):
    barriers: dict[int, tuple[Barred, ...]]  # by entry

    def apply(self, league: League) -> None:
        league.barriers.update(self.barriers)


class Checked(Mark, frozen=True):
    """The barriers of these games' players are up to date, and these are the outages not yet noted."""

    games: tuple[int, ...]
    outages: tuple[tuple[int, int], ...] = ()

    def apply(self, league: League) -> None:
        for since, until in self.outages:
            league.put_stoppage(Halt.OUTAGE, since, until)
        for game in self.games:
            league.update_game(game, checked_at=league.logged_at)
