"""Getting a game played: times, no-shows and calls for a moderator."""

from msgspec.structs import replace

from core.league.events.games import GameEvent
from core.league.model import Arrival, Call, Claim, Offer
from core.league.state import League


class TimeOffered(GameEvent, frozen=True):
    offer: Offer

    def apply(self, league: League) -> None:
        league.update_game(self.game, offers=(*league.games[self.game].offers, self.offer))


class TimeAccepted(GameEvent, frozen=True):
    offer: int
    at: int

    def apply(self, league: League) -> None:
        offers = league.games[self.game].offers
        league.update_game(
            self.game,
            offers=tuple(replace(it, accepted=self.at) if it.id == self.offer else it for it in offers),
        )


class Arrived(GameEvent, frozen=True):
    arrival: Arrival

    def apply(self, league: League) -> None:
        league.update_game(self.game, arrivals=(*league.games[self.game].arrivals, self.arrival))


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


class Called(GameEvent, frozen=True):
    call: Call | None  # None: it has been dealt with

    def apply(self, league: League) -> None:
        league.update_game(self.game, call=self.call)


class GameExtended(GameEvent, frozen=True):
    deadline: int
    at: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, deadline=self.deadline, restarted=self.at, manual=False)
